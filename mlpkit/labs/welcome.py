"""Lesson 00: one neuron with one input, to set by hand or to watch learning."""

from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from ..activations import sigmoid
from ..losses import logistic_loss
from ..network import mlp
from ..objectives import error
from ..plots.regions import points
from ..plots.style import GREY, INK
from ._frame import Lab, Scene, slider

X = np.array([-2.5, -1.6, -0.7, 0.3, 1.2, 1.7, 2.2, 2.7])
R = np.repeat([0, 1], 4)
LARGEST = 6.0


@dataclass
class Neuron(Scene):
    """A sigmoid curve among eight examples of two classes."""

    weight: float = -1.0
    bias: float = 1.0

    size = (7.0, 3.0)
    pace = 0.1

    def reset(self) -> None:
        self.weight, self.bias = Neuron.weight, Neuron.bias

    def changed(self, name: str) -> None:
        """Learning goes on. The browser may report a slider that `step` has only just moved."""

    def step(self) -> None:
        w = np.array([self.weight, self.bias])
        _, gradient = error(mlp([1, 1]), X[:, None], R, logistic_loss)(w)
        self.weight, self.bias = np.clip(w - gradient, -LARGEST, LARGEST).round(2).tolist()
        self.playing &= bool(np.linalg.norm(gradient) > 0.05)

    def setup(self, figure: Figure) -> None:
        self.ax = figure.subplots()
        self.ax.set(xlim=(-3, 3), ylim=(-0.1, 1.1), yticks=[0, 0.5, 1])
        self.ax.set(xlabel="input x", ylabel="output y")
        self.ax.axhline(0.5, color=GREY, linestyle=":")
        points(np.column_stack([X, R]), R, legend=False, size=9, ax=self.ax)

    def draw(self) -> None:
        x = np.linspace(-3, 3, 200)
        self.ax.plot(x, sigmoid(self.weight * x + self.bias), color=INK)
        wrong = (self.weight * X + self.bias >= 0) != R
        self.ax.plot(X[wrong], R[wrong], "o", ms=17, mfc="none", mec=INK)
        ringed = "; the ringed ones are wrong" if wrong.any() else ""
        self.ax.set_title(f"{np.sum(~wrong)} of {len(R)} examples are right{ringed}")


def neuron() -> Lab:
    """Move one neuron's weight and bias, or let it learn them. Lesson 00."""
    return Lab(
        Neuron(),
        weight=slider("weight w", -LARGEST, LARGEST, 0.01),
        bias=slider("bias w₀", -LARGEST, LARGEST, 0.01),
    )
