"""Lesson 03: the perceptron, one mistake at a time, on points that the student adds to."""

from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from .._checks import Array
from .._formatting import short
from ..linear.novikoff import novikoff
from ..linear.perceptron import Perceptron, perceptron_steps
from ..plots.linear_classifiers import _boundary, half_planes
from ..plots.regions import points
from ..plots.style import GREEN, GREY, INK
from ._frame import Lab, Notice, Pointer, Scene, button, choice, slider

COUNT = 20  # points in a fresh sample
PATIENCE = 500  # updates after which it gives up, until the points change
RING: dict[str, Any] = {"marker": "o", "ms": 15, "mfc": "none", "mec": GREEN, "mew": 2, "ls": ""}
CROSS: dict[str, Any] = {"marker": "x", "ms": 9, "color": INK, "mew": 1, "ls": ""}


@dataclass
class Mistakes(Scene):
    """Two classes of points, the perceptron's line, and how many points each update left wrong."""

    gap: float = 0.3
    adds: int = 1

    size = (8.0, 4.0)

    def __post_init__(self) -> None:
        self.seed = 0
        self.sample()

    def sample(self) -> None:
        """Points on either side of an empty strip, as wide as `gap`, that misses the origin."""
        along, depth = np.random.default_rng(self.seed).uniform([-1.1, 0], [1.1, 0.5], (COUNT, 2)).T
        depth[:4], along[:4] = 0, [-0.7, -0.3, 0.7, 0.3]  # so that the strip can be no wider
        self.r = np.resize([1, -1], COUNT)
        across = 0.5 + self.r * (self.gap / 2 + depth)
        self.X = np.outer(across, [0.8, 0.6]) + np.outer(along, [-0.6, 0.8])

    def reset(self) -> None:
        self.history: list[Perceptron] = []
        self.take_in()
        self.step()

    def changed(self, name: str) -> None:
        if name == "gap":
            self.sample()
            self.reset()

    def new_points(self) -> None:
        self.seed += 1
        self.changed("gap")

    def take_in(self) -> None:
        """Go on from the present weights, with the points as they are now."""
        self.figures = novikoff(self.X, self.r)
        self.began = len(self.history)
        start = self.history[-1] if self.history else None
        self.steps = perceptron_steps(self.X, self.r, limit=PATIENCE, start=start)

    @property
    def wrong(self) -> Array:
        """The points that the line gets wrong now, including any that were only just added."""
        return np.flatnonzero(self.r * self.history[-1].scores(self.X) <= 0)

    def step(self) -> None:
        if len(self.history) - self.began == PATIENCE and self.wrong.size:
            raise Notice(
                f"Stopped after {PATIENCE} updates with points still wrong. "
                "Shift-click a point to take it away, or press New points."
            )
        if (update := next(self.steps, None)) is None:
            raise Notice("Every point is right, so nothing is left to learn. Click to add one.")
        self.history.append(update)
        self.playing = self.playing and not update.converged
        self.pace = 0.35 if len(self.history) - self.began < 12 else 0.0

    def point(self, pointer: Pointer) -> None:
        if pointer.kind != "down" or pointer.ax is not self.plane:
            return
        if pointer.shift:
            self.remove(int(np.linalg.norm(self.X - [pointer.x, pointer.y], axis=1).argmin()))
        else:
            self.X = np.vstack([self.X, [pointer.x, pointer.y]])
            self.r = np.append(self.r, self.adds)
            self.take_in()
            self.playing = self.wrong.size > 0

    def remove(self, row: int) -> None:
        """The weights may hold copies of this point, so learning starts again without it."""
        if np.sum(self.r == self.r[row]) == 1:
            raise Notice("That is the last point of its class. Add another before you remove it.")
        self.X, self.r = np.delete(self.X, row, axis=0), np.delete(self.r, row)
        self.reset()

    def setup(self, figure: Figure) -> None:
        self.plane, self.chart = figure.subplots(1, 2)
        self.plane.set(xlim=(-1.5, 2.1), ylim=(-1.3, 1.9), xlabel="x₁", ylabel="x₂", aspect="equal")
        self.chart.set(xlabel="update", ylabel="points wrong (%)", ylim=(-3, 100))
        self.chart.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        keys = {
            "the line now": Line2D([], [], color=INK),
            "before this update": Line2D([], [], color=INK, ls=":"),
            "just learned from": Line2D([], [], **RING),
            "wrong now": Line2D([], [], **CROSS),
        }
        figure.legend(keys.values(), keys, loc="outside lower center", ncols=4, frameon=False)

    def draw(self) -> None:
        now, plane = self.history[-1], self.plane
        half_planes(now, ax=plane)
        for before in self.history[-2:-1]:
            _boundary(plane, before, ":")
        points(self.X, self.r, legend=False, size=7, ax=plane)
        plane.plot(*self.X[now.row], **RING)
        plane.plot(*self.X[self.wrong].T, **CROSS)
        plane.set_title(f"Update {now.updates}: {len(self.wrong)} of {len(self.X)} points wrong")
        plane.text(2.0, 1.8, f"a click adds {'▲' if self.adds > 0 else '●'}", ha="right", va="top")

        shares = [100 * len(update.wrong) / len(update.counts) for update in self.history]
        self.chart.plot(range(1, len(shares) + 1), shares, color=GREY)
        self.chart.plot(len(shares), shares[-1], "o", color=INK)
        self.chart.set_xlim(0, next(20 * 3**k for k in count() if 20 * 3**k > len(shares)))
        bound = self.figures.bound
        self.chart.set_title(
            f"Novikoff: at most {int(bound):,} updates"
            if bound < np.inf
            else "No line separates them"
        )

    def caption(self) -> str:
        now, figures = self.history[-1], self.figures
        x, verb = self.X[now.row], "added to" if self.r[now.row] > 0 else "taken from"
        margin = f"the margin γ = {figures.margin:.3f}" if figures.separable else "no margin"
        return (
            f"The point ({short(x[0])}, {short(x[1])}) was {verb} the weights, which are now "
            f"w = ({short(now.w[0])}, {short(now.w[1])}) and w₀ = {short(now.bias)}.\n"
            f"These points have the radius R = {figures.radius:.2f} and {margin}. "
            "Click to add a point, and shift-click to remove one."
        )


def perceptron_updates() -> Lab:
    """Step through the perceptron's updates, and click in points for it to learn. Lesson 03."""
    return Lab(
        Mistakes(),
        gap=slider("gap", 0.04, 0.8, 0.02),
        adds=choice("a click adds", [("● −1", -1), ("▲ +1", 1)]),
        new_points=button("New points"),
    )
