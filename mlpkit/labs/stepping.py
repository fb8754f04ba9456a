"""Lesson 08: one update of backpropagation, a formula at a time."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..plots import networks as diagrams
from ..plots.style import GREEN, INK, PINK
from ._old_frame import Lab, Scene, button, choice, slider
from ._working import NOTATIONS, PHASES, Line, Update, number

Known = set[tuple[str, int, int] | None]  # what the lines so far have found
OUTWARDS = 1, -1  # up from a layer's upper unit, and down from its lower one


@dataclass
class Stepping(Scene):
    """A 2-2-2 network, with the part that the present formula works on picked out."""

    notation: str = "B"
    outputs: str = "sigmoid"
    rate: float = 0.5

    size = (8.0, 3.2)
    pace = 1.5

    def reset(self) -> None:
        self.starts = [Update.mazur(self.outputs, self.rate)]
        self.line = 0

    def changed(self, name: str) -> None:
        if name != "notation":  # the same first update, at the same line, with other numbers
            self.starts = [Update.mazur(self.outputs, self.rate)]

    def step(self) -> None:
        self.line += 1
        if self.line == len(self.update.lines(self.notation)):
            self.starts.append(self.update.next())
            self.line = 0

    def back(self) -> None:
        self.playing = False
        if self.line > 0:
            self.line -= 1
        elif len(self.starts) > 1:
            self.starts.pop()
            self.line = len(self.update.lines(self.notation)) - 1

    @property
    def update(self) -> Update:
        return self.starts[-1]

    def setup(self, figure: Figure) -> None:
        self.ax = figure.subplots()
        self.ax.set(xlim=(-0.15, 2.6), ylim=(-0.08, 1.02))
        self.ax.set_axis_off()
        self.places = diagrams.unit_places([2, 2, 2])
        for below, above in zip(self.places, self.places[1:]):
            diagrams.draw_links(self.ax, below, above, None)
        diagrams.draw_units(self.ax, np.vstack(self.places), None, 38)
        # Letters are slow to draw, so all those that never change are drawn here, once.
        for (x, y), name, value in zip(self.places[0], ("x₁", "x₂"), self.update.x):
            self.write(x, y, f"{name}\n{value}")
        for places in self.places[1:]:
            for (x, y), outwards in zip(places, OUTWARDS):
                self.write(x - 0.01, y - 0.16 * outwards, "bias ", size=8, ha="right")
        for (x, y), target in zip(self.places[-1], self.update.r):
            self.write(x + 0.3, y, "target ", ha="right")
            self.write(x + 0.355, y, f"= {target}", ha="left")

    def draw(self) -> None:
        lines = self.update.lines(self.notation)
        now, known = lines[self.line], {line.finds for line in lines[: self.line + 1]}
        self.ax.set_title(f"Update {len(self.starts)}, line {self.line + 1} of {len(lines)}")
        self.pick_out(now)
        self.write_weights(now, known)
        if now.phase == "after":  # the values are new, and the old deltas no longer hold
            values = {line.finds for line in lines if line.phase == "forward"}
            self.write_units(self.update.next(), values)
        else:
            self.write_units(self.update, known)

    def pick_out(self, now: Line) -> None:
        """Arrows on the links that this line uses, and a ring round the unit that it is about."""
        colour = GREEN if now.phase == "forward" else PINK
        for start, end in now.routes:
            tail, head = self.places[start[0]][start[1]], self.places[end[0]][end[1]]
            arrow = {"arrowstyle": "-|>", "color": colour, "lw": 3, "shrinkA": 24, "shrinkB": 24}
            self.ax.annotate("", head, tail, arrowprops=arrow, zorder=1.5)
        if now.finds:
            _, layer, i = now.finds
            self.ax.plot(*self.places[layer][i], "o", ms=39, mfc="none", mec=colour, mew=3)

    def write_weights(self, now: Line, known: Known) -> None:
        """Every weight and bias as it now stands. The weights in use are named as well."""
        update, in_use = self.update, [set(route) for route in now.routes]
        for layer, (old, new) in enumerate(zip(update.weights, update.new_weights), 1):
            M = np.array([(new if ("weights", layer, i) in known else old)[i] for i in range(2)])
            texts = [[number(weight, 4) for weight in row[1:]] for row in M]
            for i, j in np.ndindex(2, 2):
                if {(layer, i), (layer - 1, j)} in in_use:
                    letter = NOTATIONS[self.notation].weights[layer - 1]
                    texts[i][j] = f"{letter}{'₁₂'[i]}{'₁₂'[j]} = {texts[i][j]}"
            below, above = self.places[layer - 1 : layer + 1]
            diagrams.write_weights(self.ax, below, above, texts)
            for (x, y), outwards, bias in zip(above, OUTWARDS, M[:, 0]):
                self.write(x - 0.01, y - 0.16 * outwards, number(bias, 4), size=8, ha="left")

    def write_units(self, update: Update, known: Known) -> None:
        """The values and deltas that are known so far, and the targets' names."""
        symbols = NOTATIONS[self.notation]
        for layer, letter in (1, symbols.hidden), (2, symbols.output):
            for i, ((x, y), outwards) in enumerate(zip(self.places[layer], OUTWARDS)):
                name, found = letter + "₁₂"[i], ("value", layer, i) in known
                self.write(x, y, f"{name}\n{number(update.values[layer][i], 3) if found else '?'}")
                if ("delta", layer, i) in known:
                    delta = number(update.deltas[layer - 1][i])
                    self.write(x, y + 0.17 * outwards, f"δ = {delta}", weight="bold")
        for i, (x, y) in enumerate(self.places[-1]):
            self.write(x + 0.3, y, symbols.target + "₁₂"[i], ha="left")

    def write(self, x: float, y: float, text: str, **style: Any) -> None:
        usual: dict[str, Any] = {"ha": "center", "va": "center", "size": 9, "color": INK}
        self.ax.text(x, y, text, **usual | style)

    def caption_html(self) -> str:
        line = self.update.lines(self.notation)[self.line]
        formulas = "".join(f"<div>{formula}</div>" for formula in line.formulas)
        return (
            f'<div style="min-height: 10em"><b>{PHASES[line.phase]}.</b> {line.words}'
            f'<div style="font: 1.2em/1.6 serif; margin: 4px 0 0 1.5em">{formulas}</div></div>'
        )


def backpropagation() -> Lab:
    """Step through backpropagation, with the numbers put into each formula. Lesson 08."""
    return Lab(
        Stepping(),
        notation=choice("notation", [("B (Alpaydin)", "B"), ("A (AIN311)", "A")]),
        outputs=choice("outputs", ["sigmoid", "linear"]),
        rate=slider("rate η", 0.1, 5, 0.1),
        back=button("Back"),
    )
