"""Lesson 10: three forms of gradient descent in a long, narrow valley."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .._checks import Array
from ..convergence import adaptive_rate
from ..objectives import Objective
from ..plots.style import COLOURS, GREY, INK, MARKERS
from ..training import descend
from ._old_frame import Lab, Pointer, Scene, log_slider, slider

STEPS, FINISH = 100, 1e-3
EDGES = np.array([5.0, 2.0])
LOOKS: dict[str, dict[str, Any]] = {
    name: {"color": colour, "marker": marker, "ls": dash, "ms": 3.5, "lw": 1}
    for name, colour, marker, dash in zip(
        ["plain", "momentum", "adaptive rate"], COLOURS, MARKERS, ["-", "--", ":"]
    )
}


@dataclass
class Race(Scene):
    """Plain descent, momentum and an adaptive rate, on their way down E = ½(w₁² + c w₂²)."""

    rate: float = 0.063
    momentum: float = 0.7
    increase: float = 0.01
    steepness: int = 25
    start: tuple[float, float] = (-4.5, 1.0)

    pace = 0.08

    def reset(self) -> None:
        self.shown = 0
        self.changed("start")

    def changed(self, name: str) -> None:
        curvatures = np.array([1, self.steepness])
        E = Objective(lambda w, rows: (0.5 * w**2 @ curvatures, curvatures * w))
        adaptive = adaptive_rate(self.rate, increase=self.increase)
        descents = [
            descend(E, self.start, rate=self.rate, epochs=STEPS),
            descend(E, self.start, rate=self.rate, momentum=self.momentum, epochs=STEPS),
            descend(E, self.start, rate=adaptive, epochs=STEPS),
        ]
        self.paths = np.array([[self.start, *(epoch.w for epoch in run)] for run in descents])
        self.errors = E(self.paths.reshape(-1, 2))[0].reshape(len(descents), -1)

    def step(self) -> None:
        self.shown = self.shown % STEPS + 1
        self.playing &= self.shown < STEPS

    def point(self, pointer: Pointer) -> None:
        if pointer.ax is self.ground:
            self.start = tuple(np.clip([pointer.x, pointer.y], -EDGES, EDGES))
            self.changed("start")

    def setup(self, figure: Figure) -> None:
        self.ground, self.curves = figure.subplots(1, 2, width_ratios=[3, 2])
        self.ground.set(xlim=(-EDGES[0], EDGES[0]), ylim=(-EDGES[1], EDGES[1]))
        self.ground.set(xlabel="w₁, along the ravine", ylabel="w₂, across it")
        self.curves.set(xlim=(0, STEPS), ylim=(-6, 4), xlabel="step", ylabel="error E")
        self.curves.set_yticks([-6, -3, 0, 3], ["0.000001", "0.001", "1", "1000"])
        self.curves.axhline(np.log10(FINISH), color=GREY, lw=0.8)
        marks = [Line2D([], [], **look) for look in LOOKS.values()]
        figure.legend(marks, list(LOOKS), loc="outside lower center", ncols=3, frameon=False)
        self.shown = 30  # open in the middle of a race

    def draw(self) -> None:
        angles = np.linspace(0, 2 * np.pi, 100)[:, None]
        radii = np.geomspace(0.5, 16, 11)
        along, across = radii * np.cos(angles), radii * np.sin(angles) / np.sqrt(self.steepness)
        self.ground.plot(along, across, color=GREY, lw=0.5)
        self.ground.plot(0, 0, "+", color=INK, ms=10)
        for path, errors, look in zip(self.paths, self.errors, LOOKS.values()):
            nearby = np.where(np.abs(path) < 3 * EDGES, path, np.nan)
            self.ground.plot(*nearby[: self.shown + 1].T, **look)
            heights = np.log10(np.maximum(errors[: self.shown + 1], 1e-12))
            self.curves.plot(heights, **look | {"lw": 1.5, "markevery": [-1], "ms": 6})
        self.ground.set_title(f"η = {self.rate:.2g}; the limit 2/c is {2 / self.steepness:.2g}")
        self.curves.set_title(f"Step {self.shown}")

    def caption(self) -> str:
        standings = (
            f"{name}: {_standing(e[: self.shown + 1])}" for name, e in zip(LOOKS, self.errors)
        )
        return (
            f"{'; '.join(standings).capitalize()}.\n"
            f"The finishing line is an error of {FINISH}. Click in the ravine to start from there."
        )


def _standing(errors: Array) -> str:
    if errors[-1] < FINISH:
        return f"reached the line at step {np.argmax(errors < FINISH)}"
    return "thrown out" if errors[-1] > 100 * errors[0] else f"error {errors[-1]:.2g}"


def ravine_race() -> Lab:
    """Race plain descent, momentum and an adaptive rate down a ravine. Lesson 10."""
    return Lab(
        Race(),
        rate=log_slider("rate η", 0.001, 10**-0.7),
        momentum=slider("momentum α", 0, 0.98, 0.02),
        increase=slider("increase a", 0, 0.05, 0.01),
        steepness=slider("steepness c", 1, 50),
    )
