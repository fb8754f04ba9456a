"""Lesson 20: pick a topic, do a problem on paper, and have it marked."""

from dataclasses import dataclass, field

import ipywidgets as widgets
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..exercises._drills import DRILLS, TOPICS, drill
from ..plots.style import BLUE, GREEN, ORANGE
from ._old_frame import Lab, Notice, Scene, button, choice
from ._old_frame.controls import _look
from ._sketches import ACROSS, SKETCHES, UP

FIRST_TIME, IN_THE_END, UNSOLVED = "right first time", "right in the end", "not solved"
MARKS = {FIRST_TIME: ("o", GREEN), IN_THE_END: ("^", BLUE), UNSOLVED: ("X", ORANGE)}
LATEST = 8  # how many problems of each topic the record shows
LAST_PROBLEM = 999_999_999


@dataclass
class Practice(Scene):
    """A sketch of the problem, beside your record in each topic."""

    topic: str = "backpropagation"
    problem: int = 1
    answer: str = ""
    record: dict[tuple[str, int], str] = field(default_factory=dict)
    seen_working: set[tuple[str, int]] = field(default_factory=set)

    size = (8.0, 3.1)

    def reset(self) -> None:
        self.drill = drill(self.topic, seed=self.problem)
        self.answer, self.verdict, self.shows_working = "", "", False

    def changed(self, name: str) -> None:
        if name != "answer":
            self.reset()
        elif self.answer.strip():
            self.check()

    def check(self) -> None:
        if not self.answer.strip():
            raise Notice("Type your answer in the box first, such as 0.25, or 1/4, -3 for two.")
        result, this = self.drill.check(self.answer), (self.topic, self.problem)
        self.verdict = result._repr_html_()
        if result.attempted and this not in self.record:
            self.record[this] = FIRST_TIME if result.passed else UNSOLVED
        elif result.passed and self.record[this] == UNSOLVED and this not in self.seen_working:
            self.record[this] = IN_THE_END

    def working(self) -> None:
        self.shows_working = True
        self.seen_working.add((self.topic, self.problem))
        self.record.setdefault((self.topic, self.problem), UNSOLVED)

    def another(self) -> None:
        self.problem = (self.problem + 1) % (LAST_PROBLEM + 1)
        while (self.topic, self.problem) in self.record:
            self.problem = (self.problem + 1) % (LAST_PROBLEM + 1)
        self.reset()

    def setup(self, figure: Figure) -> None:
        self.sketch, self.tally = figure.subplots(1, 2, width_ratios=[2, 1])
        self.sketch.set(xlim=(-ACROSS, ACROSS), ylim=(-UP, UP), aspect="equal")
        self.sketch.set_axis_off()
        self.tally.set(xlim=(-0.6, LATEST - 0.4), ylim=(len(DRILLS) - 0.5, -0.5), xticks=[])
        self.tally.set_yticks(range(len(DRILLS)), [t.title for t in TOPICS.values()], size=8)
        keys = [Line2D([], [], ls="", marker=m, color=c, label=s) for s, (m, c) in MARKS.items()]
        figure.legend(handles=keys, loc="outside lower right", ncols=3, fontsize=8, frameon=False)

    def draw(self) -> None:
        if self.topic in SKETCHES:
            SKETCHES[self.topic](self.sketch, **self.drill.given)
        self.sketch.set_title(f"{self.drill.title}, problem {self.problem}", size=10)
        row = DRILLS.index(self.topic)
        self.tally.axhspan(row - 0.5, row + 0.5, color="#EEEEEE", zorder=0)
        rows = [[s for (kind, _), s in self.record.items() if kind == topic] for topic in DRILLS]
        marks = [(x, y, s) for y, own in enumerate(rows) for x, s in enumerate(own[-LATEST:])]
        for outcome, (marker, colour) in MARKS.items():
            if places := [(x, y) for x, y, s in marks if s == outcome]:
                self.tally.plot(*zip(*places), marker, color=colour)
        right = list(self.record.values()).count(FIRST_TIME)
        score = f"{right} of {len(self.record)} right first time"
        self.tally.set_title(score if self.record else "Your record", size=10)

    def caption_html(self) -> str:
        return self.drill.question._repr_html_()

    def feedback_html(self) -> str:
        """The verdict on the last answer, and the working once it has been asked for."""
        lesson = f"<b>Working</b> (the method is in lesson {TOPICS[self.topic].lesson})"
        working = lesson + self.drill.working._repr_html_() if self.shows_working else ""
        return f'<div style="line-height: 1.5; max-width: 800px">{self.verdict}{working}</div>'


class Desk(Lab):
    """A lab that reads from the top down: the topic, the question, your answer, the verdict."""

    _scene: Practice

    def __init__(self, scene: Practice, **controls: widgets.Widget) -> None:
        self._feedback = widgets.HTML()
        super().__init__(scene, **controls)

    def _arrange(self) -> list[widgets.Widget]:
        controls = list(self.controls.values())
        choosing, answering = (
            widgets.HBox(row, layout={"flex_flow": "row wrap"})
            for row in (controls[:2], controls[2:])
        )
        return [choosing, self._picture, self._caption, answering, self._alert, self._feedback]

    def _show(self) -> None:
        super()._show()
        self._feedback.value = self._scene.feedback_html()


def exam_practice() -> Lab:
    """Fresh problems to do by hand, marked at once and worked line by line. Lesson 20."""
    return Desk(
        Practice(),
        topic=choice("topic", [(topic.title, kind) for kind, topic in TOPICS.items()]),
        problem=widgets.BoundedIntText(max=LAST_PROBLEM, **_look("problem", "170px")),
        answer=widgets.Text(continuous_update=False, **_look("your answer", "380px")),
        check=button("Check"),
        working=button("Show working"),
        another=button("Another"),
    )
