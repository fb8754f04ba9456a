"""Lesson 02: turn a direction, and watch two classes' shadows part and merge."""

from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from .._checks import Array
from ..linear.fisher import fisher, fisher_criterion
from ..plots.linear_classifiers import class_histograms
from ..plots.regions import points
from ..plots.style import COLOURS, GREEN, GREY, INK, MARKERS, PINK
from ._old_frame import Lab, Pointer, Scene, button, slider

EDGE, GAP, COUNT = 5, 2.4, 60  # the picture's limit, the distance between means, a class's size


def _unit(degrees: Array | float) -> Array:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def _angle(w: Array) -> int:
    """From −90° up to 90°, which covers every direction since w and −w are as good."""
    return int(np.round(np.degrees(np.arctan2(w[1], w[0])) + 90) % 180 - 90)


@dataclass
class Projecting(Scene):
    """Two classes, the histograms of their projections on one direction, and J at every angle."""

    angle: int = 0
    stretch: float = 4.0
    tilt: int = 40

    size = (9.0, 3.3)
    touched = False  # until then the curve of J is hidden, since it would spoil the prediction

    def reset(self) -> None:
        cloud = np.random.default_rng(0).normal(size=(COUNT, 2))
        cloud = np.linalg.qr(cloud - cloud.mean(axis=0))[0] * np.sqrt(COUNT)  # exactly round
        cloud = 1.4 * cloud * [1, 1 / self.stretch] @ _unit(np.array([0, 90]) + self.tilt)
        half_gap = np.array([GAP / 2, 0])
        self.X, self.y = np.vstack([cloud - half_gap, half_gap - cloud]), np.repeat([0, 1], COUNT)

    def changed(self, name: str) -> None:
        self.touched = True
        self.reset()

    def to_means(self) -> None:
        self.angle = 0

    def to_fisher(self) -> None:
        self.angle, self.touched = _angle(fisher(self.X, self.y).w), True

    def point(self, pointer: Pointer) -> None:
        self.touched |= pointer.ax is not self.shadows
        if pointer.ax is self.plane:
            self.angle = _angle(np.array([pointer.x, pointer.y]))
        elif pointer.ax is self.curve:
            self.angle = round(min(max(pointer.x, -90), 90))

    def setup(self, figure: Figure) -> None:
        self.plane, self.shadows, self.curve = figure.subplots(1, 3)
        self.plane.set(xlim=(-EDGE, EDGE), ylim=(-EDGE, EDGE), xlabel="x₁", ylabel="x₂")
        self.plane.set_aspect("equal")
        self.shadows.set(xlim=(-EDGE, EDGE), ylim=(0, 32), xlabel="projection wᵀx")
        self.curve.set(xlim=(-90, 90), ylim=(0, 1.1), xticks=range(-90, 91, 45))
        self.curve.set(xlabel="angle of w (degrees)", ylabel="J, as a share of the best")
        self.curve.axvline(0, color=PINK, linestyle=":", label="difference of means")
        self.curve.plot([], [], "*", color=GREEN, ms=11, label="Fisher's direction")
        figure.legend(loc="outside lower right", ncols=2, fontsize="small", frameon=False)

    def draw(self) -> None:
        X, y, w = self.X, self.y, _unit(self.angle)
        shadows = np.outer(X @ w, w)
        rays = np.stack([X, shadows, np.full_like(X, np.nan)], axis=1).reshape(-1, 2)
        self.plane.plot(*rays.T, color=GREY, linewidth=0.3)
        self.plane.axline((0, 0), tuple(w), color=INK, linewidth=1)
        points(X, y, legend=False, size=4.5, ax=self.plane)
        self.plane.arrow(*4 * w, *0.3 * w, color=INK, head_width=0.35)
        self.plane.set_title(f"w at {self.angle}°".replace("-", "−"))

        bins = np.linspace(-EDGE, EDGE, 41)
        class_histograms(X @ w, y, bins=bins, legend=False, ax=self.shadows)
        for k in range(2):
            self.shadows.plot(np.mean(X[y == k] @ w), 30, MARKERS[k], color=COLOURS[k])
        self.shadows.axvline(0, color=INK, linestyle="--", linewidth=1)
        self.shadows.set_title(f"{np.sum((X @ w >= 0) != y)} of {len(y)} on the wrong side")

        angles, best = np.arange(-90, 91), fisher(X, y).w
        J, J_best = fisher_criterion(X, y, _unit(angles)), fisher_criterion(X, y, best)
        if not self.touched:
            self.curve.text(0, 0.55, "Turn w to\nsee the curve", ha="center", backgroundcolor="w")
            self.curve.set_title(f"J = {J[self.angle + 90]:.2f}")
            return
        self.curve.plot(angles, J / J_best, color=GREY)
        self.curve.plot(_angle(best), 1, "*", color=GREEN, ms=15)
        self.curve.plot(self.angle, J[self.angle + 90] / J_best, "o", color=INK, clip_on=False)
        self.curve.set_title(f"J = {J[self.angle + 90]:.2f} (best {J_best:.2f})")

    def caption(self) -> str:
        projected = self.X @ _unit(self.angle)
        first, second = projected[self.y == 0], projected[self.y == 1]
        return (
            f"The projected means, marked above the histograms, are "
            f"{second.mean() - first.mean():.2f} apart, and each class has a standard deviation "
            f"of {first.std():.2f}. Drag in the left or the right panel to turn w."
        )


def fisher_direction() -> Lab:
    """Turn the direction of projection, and watch the histograms and J. Lesson 02."""
    return Lab(
        Projecting(),
        angle=slider("angle of w", -90, 90),
        stretch=slider("stretch of the classes", 1, 5, 0.5),
        tilt=slider("tilt of the classes", 0, 90, 5),
        to_means=button("Difference of means"),
        to_fisher=button("Fisher's direction"),
    )
