"""Lesson 17: a time-delay network listens to a spoken digit, one window at a time."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from .. import datasets, series
from .._checks import Array
from ..decisions import probabilities
from ..losses import softmax_loss
from ..objectives import error
from ..plots.style import GREEN, GREY, INK, SIGNED
from ..propagation import forward
from ..training import train
from ._old_frame import Lab, Pointer, Scene, slider, toggle

FRAMES, SPAN = 16, 5  # two windows of 3, one on the other, cover 5 frames
PLACES = FRAMES - SPAN + 1
NET = series.time_delay([13, 24, 10], windows=[3, 3])


@cache
def _trained() -> tuple[Array, Array, Array]:
    """The network's weights, and the recordings and digits that it was not trained on."""
    sounds, digits, test_sounds, test_digits = datasets.spoken_digits()
    raw, raw_test = (series.resample(part, steps=FRAMES) for part in (sounds, test_sounds))
    E = error(NET, datasets.standardize(raw).astype(np.float32), digits, softmax_loss)
    start = NET.initial_weights().astype(np.float32)
    run = train(E, start, rate=0.1, momentum=0.9, batch_size=32, epochs=6)
    return run.w, datasets.standardize(raw_test, like=raw), test_digits


@dataclass
class Listening(Scene):
    """A window on a spoken digit, its hidden units and scores, and the vote so far."""

    digit: int = 7
    recording: int = 1
    backwards: bool = False
    place: int = 6

    size = (8.0, 4.6)
    pace = 0.5

    def reset(self) -> None:
        self.place = Listening.place
        self.changed("place")

    def changed(self, name: str) -> None:
        w, X, digits = _trained()
        x = X[digits == self.digit][self.recording - 1]
        trace = forward(NET, w, [x[::-1] if self.backwards else x])
        self.frames, self.hidden, self.scores, _ = (values[0] for values in trace.values)

    def step(self) -> None:
        self.place = self.place % PLACES + 1
        self.playing = self.playing and self.place < PLACES

    def point(self, pointer: Pointer) -> None:
        if pointer.ax is not self.vote_ax:
            self.playing = False
            self.place = int(np.clip(round(pointer.x) - SPAN // 2, 1, PLACES))

    @property
    def vote(self) -> Array:
        """The probability of each digit, from the mean of the scores up to the window."""
        return probabilities(self.scores[: self.place].mean(axis=0))

    def setup(self, figure: Figure) -> None:
        grid = figure.add_gridspec(3, 2, width_ratios=[2.6, 1], height_ratios=[1.5, 1, 1])
        self.layers = [figure.add_subplot(grid[row, 0]) for row in (2, 1, 0)]
        for ax, name, rows in zip(self.layers, ["sound", "hidden units", "scores"], [13, 24, 10]):
            ax.set(xlim=(0.5, FRAMES + 0.5), ylim=(-0.5, rows - 0.5), xticks=[], yticks=[])
            ax.set_ylabel(name)
        self.layers[0].set(xticks=range(1, FRAMES + 1), xlabel="frame")
        self.layers[2].set_yticks(range(10), map(str, range(10)), fontsize=8)
        self.vote_ax = figure.add_subplot(grid[:, 1])
        self.vote_ax.set(xlim=(0, 1), ylim=(-0.6, 9.6), yticks=range(10))
        self.vote_ax.set(xlabel="probability", ylabel="digit")

    def draw(self) -> None:
        pictures = self.frames / 3, self.hidden, self.scores / np.abs(self.scores).max()
        for level, (ax, values) in enumerate(zip(self.layers, pictures)):
            width, rows = SPAN - 2 * level, values.shape[1]
            colours = np.array(SIGNED(0.5 + 0.5 * values.T, bytes=True))
            colours[:, self.place - 1 + width :, 3] = 45  # not reached yet
            extent = (0.5 + level, FRAMES + 0.5 - level, -0.5, rows - 0.5)
            ax.imshow(
                colours, extent=extent, origin="lower", aspect="auto", interpolation="nearest"
            )
            corner = (self.place + level - 0.5, -0.5)
            ax.add_artist(Rectangle(corner, width, rows, fill=False, ec=INK, lw=2.5))
        heard = self.scores[self.place - 1].argmax()
        self.layers[2].set_title(
            f"Frames {self.place} to {self.place + SPAN - 1} sound like {heard}"
        )
        colours = np.where(np.arange(10) == self.digit, GREEN, GREY)
        self.vote_ax.hlines(np.arange(10), 0, self.vote, colors=list(colours), linewidth=16)
        self.vote_ax.set_title(f"So far: {self.vote.argmax()}, at {self.vote.max():.0%}")

    def caption(self) -> str:
        votes = " ".join(map(str, self.scores[: self.place].argmax(axis=1)))
        return (
            f"The speaker says {self.digit}. The windows so far favour {votes}.\n"
            "Drag the box along. Orange is positive and blue is negative."
        )


def sliding_window() -> Lab:
    """Slide a time-delay network's window over a spoken digit. Lesson 17."""
    return Lab(
        Listening(),
        digit=slider("digit", 0, 9),
        recording=slider("recording", 1, 20),
        place=slider("window from frame", 1, PLACES),
        backwards=toggle("play it backwards"),
    )
