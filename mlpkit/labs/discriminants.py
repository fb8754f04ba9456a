"""Lesson 01: a line to drag, and three ways to divide the plane among three classes."""

from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from .._checks import Array
from ..datasets import blobs
from ..linear.committees import Committee, one_vs_one, one_vs_rest
from ..linear.discriminants import Discriminant, KClassDiscriminant
from ..plots.linear_classifiers import half_planes, voting_regions
from ..plots.style import BLUE, COLOURS, GREEN, INK, MARKERS, ORANGE
from ._old_frame import Lab, Pointer, Scene, button, choice, slider, toggle

EDGE, LARGEST_WEIGHT, LARGEST_BIAS, LARGEST_SCORE = 5, 3, 24, 20


def _plain(text: str) -> str:
    return text.replace("-", "−")


@dataclass
class Line(Scene):
    """A line with its normal w, two classes to separate, and a star whose distance is measured."""

    w1: float = 1.5
    w2: float = -1.0
    bias: float = 1.5

    size = (8.0, 4.2)

    def reset(self) -> None:
        X, y = blobs(30, noise=0.2, seed=1)
        self.X, self.y = 3 * X, 2 * y - 1
        self.star, self.pivot = np.array([-2.0, 3.0]), np.array([-1.0, 0.0])
        self.held, self.grip = "line", np.zeros(2)

    def changed(self, name: str) -> None:
        """The line follows from the three settings, and the star stays where it is."""

    @property
    def line(self) -> Discriminant:
        return Discriminant(np.array([self.w1, self.w2]), self.bias)

    def foot(self, x: Array) -> Array:
        """The point of the line that is nearest to x."""
        w = self.line.w
        return np.asarray(x - self.line.scores([x]) * w / (w @ w or 1))

    def flip(self) -> None:
        self.w1, self.w2, self.bias = 0 - self.w1, 0 - self.w2, 0 - self.bias

    def point(self, pointer: Pointer) -> None:
        if pointer.ax is not self.plane:
            return
        at = np.array([pointer.x, pointer.y])
        if pointer.kind == "down":
            self.pivot = self.foot(self.pivot)
            handles = {"star": self.star, "arrow": self.pivot + self.line.w}
            near = [name for name, place in handles.items() if np.linalg.norm(place - at) < 0.6]
            self.held, self.grip = (near or ["line"])[0], self.pivot - at
        elif self.held == "star":
            self.star = np.clip(at, 0.2 - EDGE, EDGE - 0.2).round(1) + 0
        else:
            if self.held == "arrow":
                w = np.clip(at - self.pivot, -LARGEST_WEIGHT, LARGEST_WEIGHT)
                self.w1, self.w2 = (w.round(1) + 0).tolist()
            else:
                self.pivot = np.clip(at + self.grip, 1 - EDGE, EDGE - 1)
            bias = np.clip(-self.line.w @ self.pivot, -LARGEST_BIAS, LARGEST_BIAS)
            self.bias = float(bias.round(1) + 0)

    def setup(self, figure: Figure) -> None:
        self.plane, self.strip = figure.subplots(1, 2, width_ratios=[1, 0.9])
        self.plane.set(xlim=(-EDGE, EDGE), ylim=(-EDGE, EDGE), xlabel="x₁", ylabel="x₂")
        self.plane.set_aspect("equal")
        self.plane.grid(alpha=0.3)
        self.plane.plot(0, 0, "+", color=INK)
        self.strip.set(xlim=(-LARGEST_SCORE - 1, LARGEST_SCORE + 1), ylim=(-0.5, 2.5))
        self.strip.set_xlabel("score o = wᵀx + w₀")
        self.strip.set_yticks(range(3), ["class −1", "class +1", "star"])
        self.strip.axvline(0, color=INK, linewidth=1.2)
        self.strip.axvspan(-LARGEST_SCORE - 1, 0, color=BLUE, alpha=0.14, linewidth=0)
        self.strip.axvspan(0, LARGEST_SCORE + 1, color=ORANGE, alpha=0.14, linewidth=0)

    def draw(self) -> None:
        line, plane = self.line, self.plane
        wrong = line.classify(self.X) != self.y
        scores = np.clip(line.scores([*self.X, self.star]), -LARGEST_SCORE, LARGEST_SCORE)
        heights = np.append((self.y > 0) + np.linspace(-0.3, 0.3, len(self.y)), 2)
        half_planes(line, ax=plane)
        for ax, places in (plane, [*self.X, self.star]), (self.strip, np.c_[scores, heights]):
            examples, star = np.array(places[:-1]), places[-1]
            for label, marker, colour in zip((-1, 1), MARKERS, COLOURS):
                ax.plot(*examples[self.y == label].T, marker, color=colour, ms=5)
            ax.plot(*examples[wrong].T, "o", ms=11, mfc="none", mec=INK)
            ax.plot(*star, "*", color=GREEN, ms=17, mec="white", zorder=4)
        self.strip.set_title(f"{wrong.sum()} of {len(wrong)} examples on the wrong side")
        if not line.w.any():
            plane.set_title("w = 0, so there is no line")
            return
        tail = self.foot(self.pivot)
        plane.arrow(
            *tail, *line.w, color=INK, width=0.04, head_width=0.3, length_includes_head=True
        )
        plane.plot(*(tail + line.w), "o", color=INK, ms=18, alpha=0.15)
        plane.plot(*np.c_[self.star, self.foot(self.star)], "--", color=GREEN, linewidth=2)
        distance = line.signed_distance([self.star])[0]
        plane.set_title(_plain(f"The star's signed distance is {distance:.2f}"))

    def caption(self) -> str:
        (x1, x2), line = self.star, self.line
        score, length = line.scores([self.star])[0], np.linalg.norm(line.w)
        working = (
            f"At the star, o = ({self.w1:.1f})({x1:.1f}) + ({self.w2:.1f})({x2:.1f}) + "
            f"({self.bias:.1f}) = {score:.2f}, and ‖w‖ = {length:.2f}."
        )
        if length:
            working += f" So its signed distance is o/‖w‖ = {score / length:.2f}."
        return _plain(
            f"{working}\nDrag the line to move it, the tip of the arrow w to turn or stretch it, "
            "or the star. Mistakes are ringed."
        )


def discriminant_line() -> Lab:
    """Drag a line, its normal and a point, and watch the scores and the distance. Lesson 01."""
    return Lab(
        Line(),
        w1=slider("w₁", -LARGEST_WEIGHT, LARGEST_WEIGHT, 0.1),
        w2=slider("w₂", -LARGEST_WEIGHT, LARGEST_WEIGHT, 0.1),
        bias=slider("bias w₀", -LARGEST_BIAS, LARGEST_BIAS, 0.1),
        flip=button("Flip all signs"),
    )


LAYOUTS = {
    "triangle": [[-2.4, -1.6], [2.4, -1.6], [0, 2.4]],
    "row": [[-3.2, -0.4], [0, 0.4], [3.2, -0.4]],
}
SNAP = 0.2  # a class dropped this near to another lands exactly on it
TILTS = np.radians([165, 105, 45])  # like the blades of a windmill, which one-vs-one finds hard


@dataclass
class Schemes(Scene):
    """Three classes under one-vs-rest, one-vs-one and the K-class rule, ambiguity in grey."""

    layout: str = "triangle"
    alike: bool = False

    size = (8.4, 3.5)

    def reset(self) -> None:
        self.centres, self.held = np.array(LAYOUTS[self.layout], dtype=float), 0
        angles = np.linspace(0, 2 * np.pi, 36, endpoint=False)
        self.cloud = np.c_[1.5 * np.cos(angles), 0.6 * np.sin(angles)]
        self.y = np.repeat(range(3), len(angles))

    def changed(self, name: str) -> None:
        if name == "layout":
            self.reset()

    @property
    def X(self) -> Array:
        tilts = TILTS[[0, 0, 0]] if self.alike else TILTS
        turns = np.array([[np.cos(tilts), np.sin(tilts)], [-np.sin(tilts), np.cos(tilts)]])
        clouds = self.cloud @ turns.transpose(2, 0, 1) + self.centres[:, None]
        return np.asarray(clouds.reshape(-1, 2))

    def point(self, pointer: Pointer) -> None:
        at = np.clip([pointer.x, pointer.y], 1 - EDGE, EDGE - 1)
        if pointer.kind == "down":
            self.held = int(np.linalg.norm(self.centres - at, axis=1).argmin())
        others = np.delete(self.centres, self.held, axis=0)
        near = others[np.linalg.norm(others - at, axis=1) < SNAP]
        self.centres[self.held] = near[0] if len(near) else at

    def setup(self, figure: Figure) -> None:
        self.axes = figure.subplots(1, 3, sharey=True)
        for ax in self.axes:
            ax.set(xlim=(-EDGE, EDGE), ylim=(-EDGE, EDGE), xlabel="x₁", aspect="equal")
        self.axes[0].set_ylabel("x₂")

    def draw(self) -> None:
        X, ticks = self.X, np.linspace(-EDGE, EDGE, 60)
        grid = np.dstack(np.meshgrid(ticks, ticks)).reshape(-1, 2)
        rest, pairs = one_vs_rest(X, self.y), one_vs_one(X, self.y)
        W, b = np.array([m.w for m in rest.members]), np.array([m.bias for m in rest.members])
        twins = len(np.unique(self.centres, axis=0)) < 3  # the same mean gives the same scores
        titles = (
            f"One-vs-rest: {rest.ambiguous(grid).mean():.1%} ambiguous",
            f"One-vs-one: {pairs.ambiguous(grid).mean():.1%} ambiguous",
            "K-class: twin classes tie" if twins else "K-class: no ambiguous region",
        )
        schemes: list[Committee | KClassDiscriminant] = [rest, pairs, KClassDiscriminant(W, b)]
        for ax, scheme, title in zip(self.axes, schemes, titles):
            voting_regions(scheme, ax=ax).set_title(title, size=10)
            for k, centre in enumerate(self.centres):
                rim = X[self.y == k]
                path = np.vstack([centre, [np.nan, np.nan], rim, rim[0]])  # one line is quicker
                ax.plot(*path.T, marker=MARKERS[k], markevery=[0], color=COLOURS[k], ms=8)

    def caption(self) -> str:
        return (
            "Each oval is a class: drag it in any panel. Grey is ambiguous. The right panel uses "
            "the same three scores as the left, but compares them with one another."
        )


def multiclass_schemes() -> Lab:
    """Move three classes about, and see where each way of combining lines fails. Lesson 01."""
    return Lab(
        Schemes(),
        layout=choice("classes in a", LAYOUTS),
        alike=toggle("tilt all classes the same way"),
    )
