"""Lesson 07: values flow through a 3-4-4-1 network, a unit at a time."""

from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from .._checks import Array
from .._formatting import short
from ..activations import Activation, identity, relu, sigmoid, tanh
from ..network import mlp
from ..plots import networks as diagrams
from ..plots.style import GREEN, GREY, INK
from ._old_frame import Lab, Notice, Pointer, Scene, button, choice, slider

SIZES = (3, 4, 4, 1)
PLACES = diagrams.unit_places(SIZES)
UNITS = [(layer, i) for layer in (1, 2, 3) for i in range(SIZES[layer])]  # in the order computed
ACTIVATIONS = {f.name: f for f in (sigmoid, tanh, relu, identity)}
REACH = 4  # of the axes that show the activation


@dataclass
class Flowing(Scene):
    """A 3-4-4-1 network with the value of every unit, and one unit's working beside it."""

    x1: float = 1.0
    x2: float = -0.5
    x3: float = 0.5
    activation: str = "tanh"

    size = (8.4, 3.5)
    pace = 1.0

    def reset(self) -> None:
        net = mlp(SIZES)
        self.weights = net.unpack(net.initial_weights(seed=0, scale=1).round(1))
        self.computed = len(UNITS)
        self.chosen = UNITS[0]
        self.silent: set[tuple[int, int]] = set()

    def changed(self, name: str) -> None:
        """New inputs flow through the same network, damaged or not."""

    def step(self) -> None:
        self.computed = self.computed % len(UNITS) + 1
        self.chosen = UNITS[self.computed - 1]

    def knock_out(self) -> None:
        if self.chosen == UNITS[-1]:
            raise Notice("That is the output. Click a hidden unit first.")
        self.silent ^= {self.chosen}

    def point(self, pointer: Pointer) -> None:
        if pointer.kind == "down" and pointer.ax is self.diagram:
            gaps = [np.hypot(*(PLACES[layer][i] - (pointer.x, pointer.y))) for layer, i in UNITS]
            nearest = int(np.argmin(gaps))
            self.chosen, self.computed = UNITS[nearest], max(self.computed, nearest + 1)

    def function(self, layer: int) -> Activation:
        return identity if layer == len(self.weights) else ACTIVATIONS[self.activation]

    def values(self) -> list[Array]:
        """The inputs and then each layer's values. A unit that is knocked out gives 0."""
        values = [np.array([self.x1, self.x2, self.x3])]
        for layer, (W, b) in enumerate(self.weights, 1):
            alive = [(layer, i) not in self.silent for i in range(len(b))]
            values.append(np.where(alive, self.function(layer)(W @ values[-1] + b), 0))
        return values

    def working(self) -> tuple[Array, Array, float, float]:
        """The chosen unit's inputs, weights and bias, and its weighted sum."""
        layer, i = self.chosen
        inputs, (W, b) = self.values()[layer - 1], self.weights[layer - 1]
        return inputs, W[i], b[i], W[i] @ inputs + b[i]

    def setup(self, figure: Figure) -> None:
        self.diagram, self.curve = figure.subplots(1, 2, width_ratios=[2, 1])
        self.diagram.set(xlim=(-0.35, 3.25), ylim=(-0.1, 1.0))
        self.diagram.set_axis_off()
        for layer, name in enumerate(["inputs", "hidden layer 1", "hidden layer 2", "output"]):
            self.diagram.text(layer, -0.06, name, ha="center", size=9, color=INK)
        for (x, y), name in zip(PLACES[0], ["x₁", "x₂", "x₃"]):
            self.diagram.text(x - 0.27, y, name, ha="center", va="center", color=INK)
        self.curve.set(xlim=(-REACH, REACH), ylim=(-2, 2), xlabel="weighted sum a", ylabel="f(a)")
        self.curve.set_yticks(range(-2, 3))
        self.curve.grid(alpha=0.3)

    def draw(self) -> None:
        ax, values = self.diagram, self.values()
        diagrams.draw_units(ax, PLACES[0], values[0], 32)
        for layer, (W, _) in enumerate(self.weights, 1):
            below, places = PLACES[layer - 1], PLACES[layer]
            done = sum(unit[0] == layer for unit in UNITS[: self.computed])
            if done:
                diagrams.draw_links(ax, below, places[:done], (W * values[layer - 1])[:done], 1.2)
                diagrams.draw_units(ax, places[:done], values[layer][:done], 32)
            if done < len(places):
                diagrams.draw_links(ax, below, places[done:], None)
                diagrams.draw_units(ax, places[done:], None, 32)
        for layer, i in self.silent:
            ax.plot(*PLACES[layer][i], "x", color=GREY, ms=22, mew=2, zorder=2.5)
        layer, i = self.chosen
        ax.plot(*PLACES[layer][i], "o", ms=38, mfc="none", mec=GREEN, mew=3)
        ax.set_title(
            f"The output is {short(values[-1][0])}"
            if self.computed == len(UNITS)
            else f"{self.computed} of {len(UNITS)} units computed"
        )

        f, a, grid = self.function(layer), self.working()[-1], np.linspace(-REACH, REACH, 81)
        self.curve.plot(grid, f(grid), color=INK)
        self.curve.plot([a, a, -REACH], [-2, f(a), f(a)], ":o", color=GREEN, markevery=[1], ms=8)
        self.curve.set_title(f"{f.name}({short(a)}) = {short(float(f(a)))}")

    def caption(self) -> str:
        (layer, i), (inputs, weights, bias, a) = self.chosen, self.working()
        products = " + ".join(f"({short(w)} × {short(x)})" for w, x in zip(weights, inputs))
        name = "The output" if self.chosen == UNITS[-1] else f"Unit {i + 1} of hidden layer {layer}"
        fate = " It is knocked out, so it sends 0." if self.chosen in self.silent else ""
        return (
            f"{name} adds its bias to each weight × value.{fate}\n"
            f"a = {short(bias)} + {products} = {short(a)}\n"
            "A link is as thick as the product that it carries: solid if positive, dashed if "
            "negative. Click a unit to see its sum."
        )


def forward_pass() -> Lab:
    """Follow the values through a network, and knock units out. Lesson 07."""
    return Lab(
        Flowing(),
        x1=slider("x₁", -2, 2, 0.1),
        x2=slider("x₂", -2, 2, 0.1),
        x3=slider("x₃", -2, 2, 0.1),
        activation=choice("hidden units", ACTIVATIONS),
        knock_out=button("Knock out or restore"),
    )
