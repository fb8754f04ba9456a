"""Lesson 04: LMS fits a line, and its two weights trace a path over the error surface."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .._checks import Array
from .._formatting import short
from ..linear.lms import lms_steps
from ..plots.style import BLUE, GREEN, GREY, INK, ORANGE
from ._old_frame import Lab, Notice, Scene, choice, log_slider, toggle

COUNT = 16
UPDATES = 160
FAR = 1e4  # weights beyond this have left for good


@dataclass
class ErrorSurface(Scene):
    """A line through noisy points, beside the path of its weights over the error's contours."""

    rate: float = 0.2
    batch_size: int = 1
    ahead: bool = False

    size = (8.0, 3.8)
    pace = 0.08

    def __post_init__(self) -> None:
        self.x = np.linspace(-0.5, 2, COUNT)
        self.r = 3 - self.x + np.random.default_rng(0).normal(0, 0.7, COUNT)
        inputs = np.column_stack([np.ones(COUNT), self.x])
        self.best = np.linalg.lstsq(inputs, self.r)[0]
        self.stable_rate = 2 / np.linalg.eigvalsh(inputs.T @ inputs / COUNT).max()

    def reset(self) -> None:
        """Work out the whole path, as rows (w₀, w₁), and stand at its start."""
        steps = lms_steps(
            self.x[:, None], self.r, rate=self.rate, epochs=UPDATES, batch_size=self.batch_size
        )
        path = [np.zeros(2)]
        for unit in islice(steps, UPDATES):
            path.append(np.diff(unit.scores([[0], [1]]), prepend=0))  # the height, and the slope
            if np.abs(path[-1]).max() > FAR:
                break
        self.path, self.at = np.array(path), 0

    def changed(self, name: str) -> None:
        if name != "ahead":
            self.reset()

    def step(self) -> None:
        if self.at == len(self.path) - 1:
            raise Notice("That is the end of this path. Press Reset, or change a setting.")
        self.at += 1
        self.playing = self.playing and self.at < len(self.path) - 1

    def error(self, w: Array) -> Array:
        """The mean of ½(r − y)² for the weights (w₀, w₁) along the last axis."""
        return np.asarray(np.mean((self.r - w[..., :1] - w[..., 1:] * self.x) ** 2, axis=-1) / 2)

    def setup(self, figure: Figure) -> None:
        self.surface, self.fit = figure.subplots(1, 2)
        w0, w1 = np.meshgrid(np.linspace(-0.5, 4.0, 60), np.linspace(-2.2, 2.0, 60))
        levels = self.error(self.best) + 0.04 * np.arange(1, 16) ** 2
        self.surface.contour(w0, w1, self.error(np.dstack([w0, w1])), levels, colors="#cccccc")
        self.surface.set(xlabel="bias w₀", ylabel="weight w₁", xlim=(-0.5, 4.0), ylim=(-2.2, 2.0))
        self.surface.set_aspect("equal")
        self.fit.plot(self.x, self.r, "o", color=BLUE)
        self.fit.axline((0, self.best[0]), slope=self.best[1], color=GREEN, ls="--")
        self.fit.set(xlabel="input x", ylabel="target r", xlim=(-0.7, 2.2), ylim=(-1, 5))
        keys = {
            "LMS so far": Line2D([], [], color=ORANGE, lw=2),
            "the path ahead": Line2D([], [], color=INK, lw=0.6, marker=".", ms=3),
            "least squares": Line2D([], [], color=GREEN, ls="--", marker="*", ms=11),
            "misses r − y": Line2D([], [], color=GREY, ls=":"),
        }
        figure.legend(keys.values(), keys, loc="outside lower center", ncols=4, frameon=False)

    def draw(self) -> None:
        w = self.path[self.at]
        if self.ahead:
            self.surface.plot(*self.path[self.at :].T, ".-", color=INK, lw=0.6, ms=3, alpha=0.6)
        self.surface.plot(*self.path[: self.at + 1].T, color=ORANGE, lw=2)
        self.surface.plot(*self.best, "*", color=GREEN, ms=14, mec="white")
        self.surface.plot(*w, "o", color=ORANGE, ms=8, mec="white")
        self.surface.set_title(f"Update {self.at}: error {self.error(w):.3g}")
        self.fit.vlines(self.x, self.r, w[0] + w[1] * self.x, color=GREY, linestyles=":")
        self.fit.axline((0, w[0]), slope=w[1], color=ORANGE, lw=2)
        self.fit.set_title(f"y = {short(w[1])} x {'−' if w[0] < 0 else '+'} {short(abs(w[0]))}")

    def caption(self) -> str:
        least = f"The least possible error is {self.error(self.best):.3g}."
        if not self.ahead and self.at < len(self.path) - 1:
            return least
        end = f"After {UPDATES} updates the error is {self.error(self.path[-1]):.3g}."
        if np.abs(self.path[-1]).max() > FAR:
            end = f"This path diverges: a weight passes {FAR:,.0f} at update {len(self.path) - 1}."
        return (
            f"{least} {end}\n"
            f"On these points, batch learning is stable for rates below {self.stable_rate:.2f}."
        )


def lms_path() -> Lab:
    """Follow LMS over the error surface, online or in batches. Lesson 04."""
    sizes = [("one (online)", 1), ("four", 4), (f"all {COUNT} (batch)", COUNT)]
    return Lab(
        ErrorSurface(),
        rate=log_slider("rate η", 0.01, 10**0.3),
        batch_size=choice("examples in each update", sizes),
        ahead=toggle("show the path ahead"),
    )
