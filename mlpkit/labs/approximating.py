"""Lesson 07: one hidden layer builds a curve out of bumps."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .._checks import Array
from ..activations import sigmoid
from ..network import mlp
from ..plots.style import BLUE, INK, ORANGE, SKY
from ..propagation import forward
from ._old_frame import Lab, Pointer, Scene, button, choice, log_slider, slider

JUMP = 0.5  # where two of any even number of bumps meet, so that the least gap is in reach
TARGETS: dict[str, Callable[[Array], Array]] = {
    "a wave": lambda x: np.sin(6 * x),
    "a chirp": lambda x: np.sin(20 * x**2),
    "a jump": lambda x: np.where(x < JUMP, -0.5, 0.5),
}
# A little more than the interval from 0 to 1, with a point on each brink of the jump.
GRID = np.union1d(np.arange(-100, 601) / 500, [JUMP - 1e-9, JUMP])
INSIDE = (GRID >= 0) & (GRID <= 1)
HIGHEST = 1.4


@dataclass
class Bumps(Scene):
    """A target curve, and a sum of bumps that are each made of two sigmoid units."""

    target: str = "a wave"
    count: int = 6
    steepness: float = 100.0

    size = (8.0, 3.6)

    def reset(self) -> None:
        self.centres = np.linspace(0, 1, self.count)
        self.match()

    def changed(self, name: str) -> None:
        if name != "steepness":  # which keeps the heights that the student has set
            self.reset()

    def match(self) -> None:
        self.heights = TARGETS[self.target](self.centres)

    def flatten(self) -> None:
        self.heights = np.zeros(self.count)

    def point(self, pointer: Pointer) -> None:
        nearest = np.abs(self.centres - pointer.x).argmin()
        self.heights[nearest] = np.clip(pointer.y, -HIGHEST, HIGHEST)

    def curves(self) -> tuple[Array, Array]:
        """Along the grid: each bump, in a column of its own, and the network's output."""
        half = 0.5 / (self.count - 1)
        edges = np.concatenate([self.centres - half, self.centres + half])
        W, b = np.full((len(edges), 1), self.steepness), -self.steepness * edges
        v = np.concatenate([self.heights, -self.heights])
        net = mlp([1, len(edges), 1], hidden=sigmoid)
        _, z, y = forward(net, net.pack([(W, b), ([v], [0])]), GRID[:, None]).values
        ups, downs = np.hsplit(z * v, 2)
        return ups + downs, y[:, 0]

    def largest_gap(self) -> float:
        return float(np.abs(self.curves()[1] - TARGETS[self.target](GRID))[INSIDE].max())

    def setup(self, figure: Figure) -> None:
        self.ax = figure.subplots()
        self.ax.set(xlim=(GRID[0], GRID[-1]), ylim=(-1.5, 1.5), xlabel="input x", ylabel="output y")
        for outside in (GRID[0], 0), (1, GRID[-1]):
            self.ax.axvspan(*outside, color="#eeeeee")
        key = [
            Line2D([], [], color=INK, ls="--", label="target"),
            Line2D([], [], color=SKY, lw=1, label="one bump"),
            Line2D([], [], color=BLUE, marker="o", ls="", label="its height"),
            Line2D([], [], color=ORANGE, lw=2.5, label="network"),
        ]
        figure.legend(handles=key, loc="outside right center", frameon=False)

    def draw(self) -> None:
        each, total = self.curves()
        lines = [np.column_stack([GRID, bump]) for bump in each.T]
        self.ax.add_collection(LineCollection(lines, colors=SKY, linewidths=1), autolim=False)
        self.ax.plot(GRID, TARGETS[self.target](GRID), "--", color=INK)
        self.ax.plot(GRID, total, color=ORANGE, lw=2.5)
        self.ax.plot(self.centres, self.heights, "o", color=BLUE, ms=5)
        self.ax.set_title(
            f"{2 * self.count} hidden units: the largest gap between 0 and 1 is "
            f"{self.largest_gap():.2f}"
        )

    def caption(self) -> str:
        return "Click or drag in the picture to set the heights of the bumps."


def bumps() -> Lab:
    """Build a function from bumps, as in the proof that one hidden layer is enough. Lesson 07."""
    steepness = log_slider("steepness", 10, 1000)
    steepness.readout_format = ".0f"
    return Lab(
        Bumps(),
        target=choice("target", TARGETS),
        count=slider("bumps", 2, 40),
        steepness=steepness,
        flatten=button("Flatten"),
        match=button("Match the target"),
    )
