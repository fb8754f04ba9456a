"""Lesson 14: a distorted digit, read by a network that was given a hint and by one that was not."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.figure import Figure

from .. import datasets, hints
from .._checks import Array
from ..activations import relu
from ..decisions import accuracy, probabilities
from ..losses import softmax_loss
from ..network import mlp
from ..objectives import error
from ..plots.style import BLUE, ORANGE
from ..propagation import forward
from ..training import train
from ._old_frame import Lab, Scene, choice, slider

NET, EXAMPLES, COPIES = mlp([64, 32, 10], hidden=relu), 100, 15
VIRTUAL = "virtual examples"
STRENGTHS = {f"invariance term, λ = {strength}": strength for strength in (0.1, 3)}


@cache
def readers() -> dict[str | None, Array]:
    """The weights learned under each hint and under None, from one start and in as many updates."""
    X, y, _, _ = datasets.optdigits()
    X, y = X[:EXAMPLES].astype(np.float32), y[:EXAMPLES]
    distorted, labels = hints.virtual_examples(X, y, copies=COPIES, shift=0.75, angle=20)
    repeated = np.tile(X, (1 + COPIES, 1))
    E = error(NET, repeated, labels, softmax_loss)
    same = hints.invariance(NET, repeated, distorted, batched=True)
    objectives = {None: E, VIRTUAL: error(NET, distorted, labels, softmax_loss)}
    objectives |= {name: E + strength * same for name, strength in STRENGTHS.items()}
    w = NET.initial_weights(seed=0).astype(np.float32)
    return {
        hint: train(objective, w, rate=0.05, momentum=0.9, batch_size=64, epochs=12).w
        for hint, objective in objectives.items()
    }


@cache
def unseen_digits() -> tuple[Array, Array]:
    _, _, X, y = datasets.optdigits()
    return X[:500].astype(np.float32), y[:500]


@dataclass
class Distorting(Scene):
    """A distorted digit, and what networks trained with and without a hint make of it."""

    hint: str = VIRTUAL
    example: int = 2
    right: float = 0.0
    down: float = 0.0
    angle: int = 20
    scale: float = 1.0

    size = (8.6, 3.3)

    def reset(self) -> None:
        X, y = unseen_digits()
        X = hints.distort(X, right=self.right, down=self.down, angle=self.angle, scale=self.scale)
        scores = [forward(NET, readers()[hint], X).output for hint in (None, self.hint)]
        self.image, self.label = X[self.example].reshape(8, 8), y[self.example]
        self.beliefs = [probabilities(o[self.example]) for o in scores]
        self.accuracies = [float(accuracy(o, y)) for o in scores]

    def setup(self, figure: Figure) -> None:
        self.image_ax, self.belief_ax, self.all_ax = figure.subplots(1, 3, width_ratios=[3, 5, 2.4])
        self.image_ax.set(xlim=(-0.5, 7.5), ylim=(7.5, -0.5), xticks=[], yticks=[], aspect="equal")
        self.belief_ax.set(xlim=(-0.6, 9.6), ylim=(0, 1.03), xticks=range(10))
        self.belief_ax.set(xlabel="class", ylabel="probability")
        self.all_ax.set(xlim=(-0.6, 1.6), ylim=(0, 1.03), xlabel="on 500 such digits")
        self.all_ax.set(ylabel="accuracy", xticks=[0, 1], xticklabels=["no hint", "hint"])
        keys = [
            self.belief_ax.bar(0, 0, color=BLUE, label="no hint"),
            self.belief_ax.bar(0, 0, color=ORANGE, ec="white", hatch="//", label="with the hint"),
        ]
        figure.legend(handles=keys, loc="outside lower center", ncols=2, frameon=False)

    def draw(self) -> None:
        self.image_ax.imshow(self.image, cmap="Greys", vmin=0, vmax=1, interpolation="nearest")
        self.image_ax.set_title(f"an unseen {self.label}", size=11)
        for side, (colour, hatch) in enumerate([(BLUE, None), (ORANGE, "//")]):
            edges = (np.arange(10)[:, None] + 0.4 * np.array([side - 1, side])).ravel()
            heights = np.outer(self.beliefs[side], [1, 0]).ravel()[:-1]  # a gap after each bar
            self.belief_ax.stairs(heights, edges, fill=True, fc=colour, ec="white", hatch=hatch)
            self.all_ax.bar(side, self.accuracies[side], color=colour, ec="white", hatch=hatch)
        plain, hinted = (belief.argmax() for belief in self.beliefs)
        self.belief_ax.set_title(f"read as {plain} without the hint, and {hinted} with it", size=11)
        self.all_ax.set_title("{:.0%} and {:.0%}".format(*self.accuracies), size=11)

    def caption(self) -> str:
        return (
            f"Both networks learned from the same {EXAMPLES} labelled digits. The hint covered "
            "moves of up to 0.75 pixels, turns of up to 20° and sizes from 0.9 to 1.1."
        )


def distorted_digit() -> Lab:
    """Move, turn and resize a digit, and compare networks with and without a hint. Lesson 14."""
    return Lab(
        Distorting(),
        example=slider("example", 0, 49),
        right=slider("move right", -2, 2, 0.25),
        down=slider("move down", -2, 2, 0.25),
        angle=slider("turn (°)", -60, 60, 5),
        scale=slider("size", 0.6, 1.4, 0.05),
        hint=choice("hint", [VIRTUAL, *STRENGTHS]),
    )
