"""Lesson 15: cascade correlation adds one unit at a time."""

from dataclasses import dataclass

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import datasets
from .._checks import Array
from ..activations import sigmoid
from ..growth import cascade_correlation
from ..plots.style import BLUE, INK, ORANGE, SIGNED
from ..propagation import forward
from ._old_frame import Lab, Notice, Scene, button, choice, slider

REACH, PIXELS, LIMIT = 7.0, 90, 30
GRID = np.stack(np.meshgrid(*[np.linspace(-REACH, REACH, PIXELS)] * 2), axis=-1).reshape(-1, 2)


def problems() -> dict[str, tuple[Array, Array]]:
    rings, ring = datasets.circles(194, noise=0.05)
    moons, moon = datasets.moons(194, noise=0.25)
    return {
        "two spirals": datasets.spirals(),
        "two rings": (5.5 * rings, ring),
        "noisy moons": (6.5 * moons / np.abs(moons).max(), moon),
    }


@dataclass
class Growing(Scene):
    """The newest unit of a cascade, the whole network's answer, and its mistakes at each size."""

    problem: str = "two spirals"
    candidates: int = 8
    seed: int = 0

    size = (9.0, 3.3)
    pace = 0.7

    def reset(self) -> None:
        self.X, self.y = problems()[self.problem]
        self.growth = cascade_correlation(
            self.X, self.y, candidates=self.candidates, limit=LIMIT, seed=self.seed
        )
        self.stages, self.units = [next(self.growth)], 0
        self.wrong = [self._mistakes()]
        self._grow()

    def _mistakes(self) -> int:
        return int(np.sum(self.stages[-1].classify(self.X) != self.y))

    def _grow(self) -> None:
        self.units += 1
        if self.units == len(self.stages):
            self.stages.append(next(self.growth))
            self.wrong.append(self._mistakes())

    @property
    def finished(self) -> bool:
        return self.stages[self.units].solved or self.units == LIMIT

    def step(self) -> None:
        if self.finished:
            raise Notice("This network has stopped growing. Press Reset, or change a setting.")
        self._grow()
        self.playing = self.playing and not self.finished

    def back(self) -> None:
        self.playing, self.units = False, max(1, self.units - 1)

    def setup(self, figure: Figure) -> None:
        self.unit_ax, self.net_ax, self.curve_ax = figure.subplots(1, 3, width_ratios=[5, 5, 4])
        for ax in self.unit_ax, self.net_ax:
            ax.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), xticks=[], yticks=[])
            ax.set(xlabel="x₁", ylabel="x₂", aspect="equal")
        self.curve_ax.set(xlim=(-1, LIMIT + 1), ylim=(-3, 110))
        self.curve_ax.set(xlabel="hidden units", ylabel="points misclassified")

    def draw(self) -> None:
        before, stage = self.stages[self.units - 1 : self.units + 1]
        *_, below, scores = forward(stage.net, stage.w, GRID).values
        residuals = np.abs(sigmoid(before.scores(self.X)[:, 0]) - self.y)
        sizes = np.minimum(3 + 10 * residuals**2 / np.mean(residuals**2), 90)
        self._shade(self.unit_ax, colormaps["Greys"](0.17 * (1 + below[:, -1])), sizes)
        self.unit_ax.set_title(f"what unit {self.units} computes", size=11)
        self._shade(self.net_ax, SIGNED(0.3 + 0.4 * sigmoid(scores)), np.full(len(self.X), 16))
        self.net_ax.set_title(f"the network, with {stage.net.size} weights", size=11)
        self.curve_ax.plot(self.wrong[: self.units + 1], "o-", color=INK, ms=3, lw=1)
        self.curve_ax.set_title(f"{self.wrong[self.units]} of {len(self.X)} wrong", size=11)

    def _shade(self, ax: Axes, picture: Array, sizes: Array) -> None:
        extent = (-REACH, REACH, -REACH, REACH)
        ax.imshow(
            picture.reshape(PIXELS, PIXELS, 4),
            origin="lower",
            extent=extent,
            interpolation="nearest",
        )
        for label, (colour, marker) in enumerate([(BLUE, "o"), (ORANGE, "^")]):
            x1, x2 = self.X[self.y == label].T
            ax.scatter(x1, x2, sizes[self.y == label], colour, marker=marker, linewidths=0)

    def caption(self) -> str:
        text = (
            "On the left the new unit gives −1 where it is white and +1 where it is grey, and the "
            "larger a point, the larger its share of the error that was left for the unit to mend."
        )
        if self.stages[self.units].solved:
            return f"{text}\nEvery point is right, with {self.units} hidden units."
        if self.finished:
            return f"{text}\nGrowth has reached its limit of {LIMIT} units without success."
        return text


def growing_cascade() -> Lab:
    """Grow a cascade on the two spirals, a unit at a time. Lesson 15."""
    return Lab(
        Growing(),
        problem=choice("problem", problems()),
        candidates=slider("candidates", 1, 16),
        seed=slider("seed", 0, 19),
        back=button("Back"),
    )
