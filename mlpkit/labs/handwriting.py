"""Lesson 19: draw a digit, and let templates and an MLP read it side by side."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .._checks import Array
from ..decisions import probabilities
from ..plots.style import BLUE, GREY, INK, ORANGE
from ..propagation import forward
from ._old_frame import Lab, Pointer, Scene, button, toggle
from ._readers import SIDE, inked, normalized, readers

SAMPLE = [(0.14, 0.8), (0.22, 0.88), (0.33, 0.88), (0.39, 0.8), (0.35, 0.69), (0.25, 0.57),
          (0.14, 0.48), (0.28, 0.49), (0.43, 0.48)]  # fmt: skip


@dataclass
class Handwriting(Scene):
    """A drawn digit, the pixels made from it, and the answers of templates and of an MLP."""

    normalize: bool = True

    size = (8.6, 3.2)
    inks = True

    def reset(self) -> None:
        self.readers = readers()
        self.strokes = [list(SAMPLE)]
        self.is_sample = True

    def changed(self, name: str) -> None:
        """The drawing stays."""

    def clear(self) -> None:
        self.strokes = []

    def undo(self) -> None:
        del self.strokes[-1:]

    def point(self, pointer: Pointer) -> None:
        if pointer.ax is not self.pad:
            return
        if self.is_sample:
            self.strokes, self.is_sample = [], False
        if pointer.kind == "down" or not self.strokes:
            self.strokes.append([])
        self.strokes[-1].append((min(max(pointer.x, 0), 1), min(max(pointer.y, 0), 1)))

    def setup(self, figure: Figure) -> None:
        layout = "PXTM;PZTM"  # the pad, the pixels over the hidden units, the templates, the MLP
        axes = figure.subplot_mosaic(layout, width_ratios=[2.3, 1.15, 1.6, 1.6])
        self.pad, self.pixels, self.votes, self.outputs, self.hidden = axes.values()
        for ax in self.pad, self.pixels, self.hidden:
            ax.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[], aspect="equal")
        for ax in self.votes, self.outputs:
            ax.set(xlim=(0, 1.03), ylim=(9.6, -0.6), yticks=range(10), xticks=[0, 0.5, 1])
        self.votes.set(xlabel="score, lowest to highest", ylabel="digit")
        self.outputs.set(xlabel="probability")

    def draw(self) -> None:
        self.pad.set_title("Draw a digit here", size=11)
        self.pixels.set_title("what they see", size=9)
        self.hidden.set_title("hidden units", size=9)
        if not self.strokes:
            self.votes.set_title("Templates", size=11)
            self.outputs.set_title("MLP", size=11)
            return
        strokes = [np.array(stroke) for stroke in self.strokes]
        line = np.vstack([np.vstack([stroke, [np.nan, np.nan]]) for stroke in strokes])
        colour = GREY if self.is_sample else INK
        self.pad.plot(*line.T, "o-", color=colour, lw=5.8, ms=5.8, mew=0)  # a lone dot shows too

        x = (normalized if self.normalize else inked)(strokes).reshape(1, -1)
        _, z, o = forward(self.readers.net, self.readers.w, x).values
        votes, y = self.readers.templates.scores(x)[0], probabilities(o)[0]
        _picture(self.pixels, x.reshape(SIDE, SIDE), "Greys")
        _picture(self.hidden, z.reshape(8, 8), "Oranges")
        _bars(self.votes, (votes - votes.min()) / (np.ptp(votes) or 1), BLUE)
        _bars(self.outputs, y, ORANGE)
        self.votes.set_title(f"Templates say {votes.argmax()}", size=11)
        self.outputs.set_title(f"MLP says {y.argmax()} ({y.max():.0%})", size=11)

    def caption(self) -> str:
        if not self.strokes or self.is_sample:
            return "Draw with the mouse or a finger, in as many strokes as you like."
        return f"{self.votes.get_title()}. The {self.outputs.get_title()}. Clear starts afresh."


def _picture(ax: Axes, values: Array, colours: str) -> None:
    edges = np.linspace(0, 1, len(values) + 1)
    ax.pcolormesh(edges, edges[::-1], values, cmap=colours, vmin=0, vmax=max(1, values.max()))


def _bars(ax: Axes, lengths: Array, colour: str) -> None:
    colours = [colour if k == lengths.argmax() else GREY for k in range(len(lengths))]
    ax.hlines(range(len(lengths)), 0, lengths, colors=colours, linewidth=12)


def draw_a_digit() -> Lab:
    """Draw a digit, and see what templates and an MLP make of it. Lesson 19."""
    return Lab(
        Handwriting(),
        normalize=toggle("centre and scale, as the training digits were"),
        clear=button("Clear"),
        undo=button("Undo"),
    )
