"""Lesson 09: watch a small network learn, from the outside and from the inside."""

import warnings
from abc import abstractmethod
from dataclasses import dataclass
from itertools import islice

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from .. import datasets
from .._checks import Array
from ..activations import sigmoid
from ..decisions import accuracy
from ..losses import logistic_loss
from ..network import Network, mlp
from ..objectives import Objective, error
from ..plots.learning_curves import DASHES
from ..plots.regions import decision_regions, points
from ..plots.style import COLOURS, GREY, INK, ORANGE
from ..propagation import forward
from ..training import descend
from ._old_frame import Lab, Notice, Scene, log_slider, slider


class Learning(Scene):
    """One run of descent with momentum 0.9, which goes `stride` epochs a step."""

    rate: float
    seed: int
    stride: int
    limit: int
    pace = 0.08

    @abstractmethod
    def problem(self) -> tuple[Network, Objective]:
        """The network that the settings ask for, and its error."""

    def reset(self) -> None:
        self.net, E = self.problem()
        self.w = self.net.initial_weights(self.seed)
        self.errors = [float(E(self.w)[0])]
        self.run = descend(E, self.w, rate=self.rate, momentum=0.9, epochs=self.limit)

    @property
    def epoch(self) -> int:
        return len(self.errors) - 1

    def step(self) -> None:
        if self.epoch == self.limit:
            raise Notice(f"The run is over after {self.limit} epochs. Press Reset to see it again.")
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            epochs = list(islice(self.run, self.stride))
        if not epochs or not epochs[-1].error < 1e6:
            self.run = iter([])
            raise Notice("The error has exploded, because the steps are too long. Lower the rate.")
        self.w = epochs[-1].w
        self.errors += [float(epoch.error) for epoch in epochs]
        self.playing = self.playing and self.epoch < self.limit

    def values(self, X: Array) -> list[Array]:
        return forward(self.net, self.w, X).values

    def setup_errors(self, ax: Axes) -> None:
        self.curve = ax
        ax.set(xlim=(0, self.limit), yscale="log", ylim=(0.002, 1.5))
        ax.set(xlabel="epoch", ylabel="error")
        ax.set_yticks([0.01, 0.1, 1], ["0.01", "0.1", "1"])
        ax.minorticks_off()

    def draw_errors(self) -> None:
        self.curve.plot(self.errors, "-o", color=INK, markevery=[-1], ms=4)
        self.curve.set_title(f"Error {self.errors[-1]:.3g}")


@dataclass
class SineFit(Learning):
    """A network's fit to noisy samples of sin 6x, each hidden unit's part in it, and the error."""

    hidden: int = 3
    rate: float = 0.1
    seed: int = 0
    head_start: int = 30  # steps, so that the lab opens on a fit that is half formed

    size = (9.0, 3.2)
    stride, limit = 10, 1500
    X, r = datasets.sine(30)
    grid = np.linspace(-0.55, 0.55, 100)[:, None]

    def problem(self) -> tuple[Network, Objective]:
        net = mlp([1, self.hidden, 1])
        return net, error(net, self.X, self.r)

    def reset(self) -> None:
        super().reset()
        for _ in range(self.head_start):
            self.step()
        self.head_start = 0

    def setup(self, figure: Figure) -> None:
        self.fit, self.parts, errors = figure.subplots(1, 3, width_ratios=[4, 4, 3])
        self.fit.set(xlim=(-0.55, 0.55), ylim=(-1.6, 1.6), xlabel="input x", ylabel="output y")
        self.fit.plot(self.X, self.r, "o", color=COLOURS[0], ms=4)
        self.parts.set(xlim=(-0.55, 0.55), ylim=(-4, 4), xlabel="input x", ylabel="v × z")
        self.setup_errors(errors)

    def draw(self) -> None:
        (_, z, y), (_, (V, _)) = self.values(self.grid), self.net.unpack(self.w)
        self.fit.plot(self.grid, y, color=ORANGE, lw=2.5)
        self.fit.set_title(f"The fit after {self.epoch} epochs")
        for h, part in enumerate((z * V).T):
            self.parts.plot(self.grid, part, DASHES[h % len(DASHES)], color=COLOURS[2 + h])
        self.parts.set_title("Each hidden unit's part")
        self.draw_errors()

    def caption(self) -> str:
        return "The curves in the middle, and the output's bias, add up to the fit on the left."


@dataclass
class HiddenSpace(Learning):
    """The four XOR examples as the inputs have them, and as the two hidden units have them."""

    rate: float = 1.0
    seed: int = 0

    size = (9.0, 3.3)
    stride, limit = 3, 300
    X, r = datasets.xor()
    # Lines across the input square and up it, as (lines, points on each, 2).
    across = np.stack(np.meshgrid(np.linspace(0, 1, 25), np.linspace(0, 1, 5)), axis=-1)
    mesh = np.concatenate([across, across[..., ::-1]])

    def problem(self) -> tuple[Network, Objective]:
        net = mlp([2, 2, 1], hidden=sigmoid)
        return net, error(net, self.X, self.r, logistic_loss)

    @property
    def right(self) -> int:
        return round(4 * float(accuracy(self.values(self.X)[-1], self.r)))

    def setup(self, figure: Figure) -> None:
        self.inputs, self.hidden, errors = figure.subplots(1, 3, width_ratios=[4, 4, 3])
        for ax, letter in (self.inputs, "x"), (self.hidden, "z"):
            ax.set(xlim=(-0.15, 1.15), ylim=(-0.15, 1.15), xticks=[0, 1], yticks=[0, 1])
            ax.set(xlabel=f"{letter}₁", ylabel=f"{letter}₂")
        self.setup_errors(errors)

    def draw(self) -> None:
        _, (V, c) = self.net.unpack(self.w)
        decision_regions(lambda X: self.values(X)[-1], resolution=50, ax=self.inputs)
        decision_regions(lambda Z: Z @ V.T + c, resolution=50, ax=self.hidden)
        meshes, corners = self.values(self.mesh.reshape(-1, 2)), self.values(self.X)
        for ax, mesh, places in zip([self.inputs, self.hidden], meshes, corners):
            lines = list(mesh.reshape(self.mesh.shape))
            ax.add_collection(LineCollection(lines, colors=GREY, linewidths=0.7), autolim=False)
            points(places, self.r, legend=False, size=11, ax=ax)
        self.inputs.set_title(f"Inputs: {self.right} of 4 right")
        self.hidden.set_title(f"Hidden space, epoch {self.epoch}")
        self.draw_errors()

    def caption(self) -> str:
        return (
            "Circles have the target 0 and triangles 1. The grey mesh is the input square, before "
            "and after the hidden layer has bent it. The black line is where the score is 0."
        )


def sine_fit() -> Lab:
    """Watch a fit to sin 6x form out of the hidden units' parts. Lesson 09."""
    return Lab(
        SineFit(),
        hidden=slider("hidden units", 1, 8),
        rate=log_slider("rate η", 0.01, 1),
        seed=slider("start", 0, 20),
    )


def hidden_space() -> Lab:
    """Watch two hidden units move the XOR examples until a line separates them. Lesson 09."""
    return Lab(HiddenSpace(), rate=log_slider("rate η", 0.1, 10), seed=slider("start", 0, 20))
