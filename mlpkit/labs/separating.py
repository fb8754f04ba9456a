"""Lesson 06: no line separates XOR, but one more feature lets a plane do it."""

from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from .._checks import Array
from .._formatting import short
from ..datasets.toy import xor
from ..features import polynomial
from ..linear.discriminants import Discriminant
from ..linear.novikoff import novikoff
from ..plots.linear_classifiers import half_planes
from ..plots.regions import decision_regions, points
from ..plots.style import BLUE, GREEN, GREY, INK, ORANGE
from ._old_frame import Lab, Scene, choice, slider

CORNERS, XOR = xor()
TABLES = {"XOR": XOR, "AND": [0, 0, 0, 1], "OR": [0, 1, 1, 1], "NAND": [1, 1, 1, 0]}
SUMS = ("w₀", "w₂ + w₀", "w₁ + w₀", "w₁ + w₂ + w₀")
FEATURES = {  # the weights of x₁, x₂, x₁², x₁x₂ and x₂² in each
    "x₁x₂": [0, 0, 0, 1, 0],
    "(x₁ − x₂)²": [0, 0, 1, -2, 1],
    "x₁²": [0, 0, 1, 0, 0],
    "(x₁ + x₂)/2": [0.5, 0.5, 0, 0, 0],
}


def _unit_square(ax: Axes) -> None:
    ax.set(xlim=(-0.5, 1.5), ylim=(-0.5, 1.5), xticks=[0, 1], yticks=[0, 1], aspect="equal")
    ax.set(xlabel="x₁", ylabel="x₂")


@dataclass
class Inequalities(Scene):
    """A line across the unit square, and the score that it gives each corner."""

    function: str = "XOR"
    w0: float = -0.5
    w1: float = 1.0
    w2: float = 1.0

    @property
    def scores(self) -> Array:
        scores: Array = CORNERS @ [self.w1, self.w2] + self.w0
        return scores.round(9)  # 0.1 + 0.2 − 0.3 is a tie

    @property
    def holds(self) -> Array:
        return np.asarray((self.scores > 0) == TABLES[self.function])

    def setup(self, figure: Figure) -> None:
        self.square, self.bars = figure.subplots(1, 2, width_ratios=[1, 1.15])
        _unit_square(self.square)
        names = [f"({x1:.0f}, {x2:.0f})\n{total}" for (x1, x2), total in zip(CORNERS, SUMS)]
        self.bars.set(
            xlim=(-6.4, 6.4), ylim=(3.5, -0.5), xlabel="score (green is where it must be)"
        )
        self.bars.set_yticks(range(4), names)
        self.bars.axvline(0, color=INK, linewidth=1)

    def draw(self) -> None:
        r = np.array(TABLES[self.function])
        half_planes(Discriminant(np.array([self.w1, self.w2]), self.w0 - 1e-9), ax=self.square)
        points(CORNERS, r, legend=False, size=12, ax=self.square)
        self.square.plot(*CORNERS[~self.holds].T, "x", color=INK, ms=18)
        self.square.set_title(f"{self.function}: ▲ is 1 and ● is 0")
        self.bars.barh(range(4), np.where(r, 7, -7), 0.8, color=GREEN, alpha=0.15)
        for row, (score, target) in enumerate(zip(self.scores, r)):
            self.bars.plot(score, row, "o^"[target], color=(BLUE, ORANGE)[target], ms=11)
        self.bars.plot(self.scores[~self.holds], np.flatnonzero(~self.holds), "x", c=INK, ms=17)
        self.bars.set_title(f"Inequalities that hold: {self.holds.sum()} of 4")

    def caption(self) -> str:
        o00, o01, o10, o11 = map(short, self.scores)
        total = short(self.scores[0] + self.scores[3])
        return (
            f"The corners (0, 0) and (1, 1) score {o00} and {o11}, which add up to {total}.\n"
            f"The corners (0, 1) and (1, 0) score {o01} and {o10}, which add up to {total}."
        )


@dataclass
class Lifted(Scene):
    """XOR's corners lifted by a third feature, the plane between them, and its trace below."""

    feature: str = "x₁x₂"
    lift: float = 1.0
    turn: int = -65

    size = (8.0, 3.8)

    def raised(self, X: Array) -> Array:
        """Each row (x₁, x₂) with its height x₃ added."""
        height = polynomial(X) @ FEATURES[self.feature]
        return np.column_stack([X, self.lift * height])

    def reset(self) -> None:
        """The plane is a little off the middle of the gap, where x₁x₂ would give a bare cross."""
        figures = novikoff(self.raised(CORNERS), XOR)
        self.plane = figures.widest
        if self.plane is not None:
            self.plane = replace(self.plane, bias=self.plane.bias - figures.margin / 4)

    def seen(self, places: Array) -> Array:
        """Where points in space fall on the page, seen from a little above."""
        cos, sin = np.cos(np.radians(self.turn)), np.sin(np.radians(self.turn))
        camera = np.array([[cos, 0.3 * sin], [-sin, 0.3 * cos], [0, 0.95]])
        return np.asarray((places - [0.5, 0.5, 0]) @ camera)

    def setup(self, figure: Figure) -> None:
        self.space, self.floor = figure.subplots(1, 2)
        self.space.set(xlim=(-0.95, 0.95), ylim=(-0.55, 1.25), aspect="equal")
        self.space.set_axis_off()
        _unit_square(self.floor)

    def draw(self) -> None:
        self.draw_space()
        if (plane := self.plane) is None:
            self.floor.set_title("There is no boundary to draw")
        else:
            decision_regions(lambda X: plane.scores(self.raised(X)), resolution=60, ax=self.floor)
            self.floor.set_title("The same boundary, from above")
        points(CORNERS, XOR, legend=False, size=12, ax=self.floor)

    def draw_space(self) -> None:
        ax, around = self.space, CORNERS[[0, 1, 3, 2, 0]]
        ax.plot(*self.seen(np.insert(around, 2, 0, axis=1)).T, color=INK, linewidth=0.8)
        for name, place in ("x₁", [1.0, -0.15, 0]), ("x₂", [-0.17, 0.5, 0]):
            ax.annotate(name, tuple(self.seen(np.array(place))), ha="center", va="center")
        grid = np.dstack(np.meshgrid(*[np.linspace(0, 1, 9)] * 2))
        sheet = self.seen(self.raised(grid.reshape(-1, 2))).reshape(grid.shape)
        wires = [*sheet, *sheet.swapaxes(0, 1)]
        ax.add_collection(LineCollection(wires, colors=GREY, linewidths=0.5), autolim=False)
        if self.plane is not None:
            heights = -(around @ self.plane.w[:2] + self.plane.bias) / self.plane.w[2]
            outline = self.seen(np.column_stack([around, heights]))
            ax.fill(*outline.T, facecolor=(GREEN, 0.3), edgecolor=GREEN)
        tops, feet = self.seen(self.raised(CORNERS)), self.seen(np.insert(CORNERS, 2, 0, axis=1))
        ax.vlines(tops[:, 0], feet[:, 1], tops[:, 1], color=INK, linestyles=":", linewidth=1)
        points(tops, XOR, legend=False, size=12, ax=ax)
        verdict = "no plane will do" if self.plane is None else "a plane separates them"
        ax.set_title(f"x₃ = {self.feature}: {verdict}")

    def caption(self) -> str:
        if self.plane is None:
            return "The four corners still lie in one plane, so XOR is as hard as it was."
        return (
            "Each point of the square is raised to its height x₃, which makes the grey sheet. The "
            "green plane is flat, and the boundary on the right is where it cuts that sheet."
        )


def xor_inequalities() -> Lab:
    """Try to satisfy the four inequalities of XOR, or of an easier function. Lesson 06."""
    return Lab(
        Inequalities(),
        w1=slider("w₁", -2, 2, 0.1),
        w2=slider("w₂", -2, 2, 0.1),
        w0=slider("w₀", -2, 2, 0.1),
        function=choice("function", TABLES),
    )


def xor_lifted() -> Lab:
    """Lift XOR into a third dimension, where a plane can separate it. Lesson 06."""
    return Lab(
        Lifted(),
        feature=choice("feature x₃", FEATURES),
        lift=slider("lift", 0, 1, 0.05),
        turn=slider("turn (degrees)", -90, 90, 5),
    )
