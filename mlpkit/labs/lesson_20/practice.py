"""A desk that reads from the top down: the topic, the question, your answer, the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...exercises._drills import DRILLS, TOPICS, drill
from .._frame import Control, Notice, Panel, Picture, Scene, button, choice, number_box, text_box
from .._frame.drawing import boxes
from .sketches import ACROSS, SKETCHES, UP

FIRST_TIME, IN_THE_END, UNSOLVED = "right first time", "right in the end", "not solved"
MARKS = {FIRST_TIME: ("o", "green"), IN_THE_END: ("^", "blue"), UNSOLVED: ("X", "orange")}
LATEST = 8  # how many problems of each topic the record shows
LAST_PROBLEM = 999_999_999


@dataclass
class ExamPractice(Scene):
    """Fresh problems to do by hand, marked at once and worked line by line. Lesson 20.

    A sketch of the problem, beside your record in each topic.
    """

    topic: str = "backpropagation"
    problem: int = 1
    answer: str = ""

    size = (860, 350)
    below = (("answer", "check", "working", "another"),)

    def __post_init__(self) -> None:
        self.record: dict[tuple[str, int], str] = {}
        self.seen_working: set[tuple[str, int]] = set()

    def controls(self) -> dict[str, Control]:
        return {
            "topic": choice(
                "topic", [(each.title, kind) for kind, each in TOPICS.items()], width=320
            ),
            "problem": number_box("problem", 0, LAST_PROBLEM),
            "answer": text_box("your answer", enter="check", width=440),
            "check": button("Check"),
            "working": button("Show working"),
            "another": button("Another"),
        }

    def start(self) -> None:
        self.drill = drill(self.topic, seed=self.problem)
        self.verdict, self.shows_working = "", False

    def changed(self, name: str) -> None:
        if name != "answer":
            self.answer = ""
            self.start()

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
        self.changed("problem")

    def draw(self) -> Picture:
        right = list(self.record.values()).count(FIRST_TIME)
        score = f"{right} of {len(self.record)} right first time" if self.record else "Your record"
        if self.topic not in SKETCHES:  # its picture is part of the question
            half = (len(DRILLS) + 1) // 2
            return [
                self.tally("record", score, DRILLS[:half]),
                self.tally("rest", "", DRILLS[half:]),
            ]
        sketch = Panel(
            "sketch", f"{self.drill.title}, problem {self.problem}", x=(-ACROSS, ACROSS),
            y=(-UP, UP), equal=True, axes=False, width=2.4,
        )  # fmt: skip
        SKETCHES[self.topic](sketch, **self.drill.given)
        return [sketch, self.tally("record", score, DRILLS)]

    def tally(self, name: str, title: str, topics: Sequence[str]) -> Panel:
        panel = Panel(
            name, title, x=(-0.6, LATEST - 0.4), y=(len(topics) - 0.5, -0.5), xticks=[],
            yticks={row: TOPICS[topic].title for row, topic in enumerate(topics)},
        )  # fmt: skip
        if self.topic in topics:
            row = topics.index(self.topic)
            boxes(panel, *panel.x, row - 0.5, row + 0.5, "wash")
        rows = [[s for (kind, _), s in self.record.items() if kind == topic] for topic in topics]
        marks = [(x, y, s) for y, own in enumerate(rows) for x, s in enumerate(own[-LATEST:])]
        for outcome, (shape, colour) in MARKS.items():
            x, y = ([mark[k] for mark in marks if mark[2] == outcome] for k in (0, 1))
            panel.markers(x, y, colour, shape=shape, size=10, label=outcome)
        return panel

    def caption_html(self) -> str:
        return self.drill.question._repr_html_()

    def details_html(self) -> str:
        """The verdict on the last answer, and the working once it has been asked for."""
        if not self.shows_working:
            return self.verdict
        heading = f"<b>Working</b> (the method is in lesson {self.drill.lesson})"
        return self.verdict + heading + self.drill.working._repr_html_()
