"""Lesson 11: what size, training time and weight decay each do to a fit."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..network import mlp
from ..objectives import error, weight_decay
from ..plots.style import BLUE, GREY, INK, ORANGE
from ..propagation import forward
from ..training import descend
from ._old_frame import Lab, Scene, button, log_slider, slider

GRID = np.linspace(-2, 2, 200)[:, None]  # where the curves are drawn, and validated
EXAMPLES, NOISE = 20, 0.4
MOST_EPOCHS, SLICE = 10_000, 200


@dataclass
class Overfitting(Scene):
    """A network fitted to 20 noisy points, beside its training and validation errors."""

    units: int = 30
    strength: float = 1e-6
    epochs: float = 1
    sample: int = 0

    def reset(self) -> None:
        self.epochs = 1
        self.changed("sample")

    def changed(self, name: str) -> None:
        if name != "epochs":
            self.restart()
        self.playing = self.catch_up()

    def resample(self) -> None:
        self.sample += 1
        self.changed("sample")

    def step(self) -> None:
        if self.behind:
            self.playing &= self.catch_up()
        else:
            further = min(1.25 * self.epochs + 1, self.epochs + SLICE)
            self.epochs = round(min(further, MOST_EPOCHS))
            self.catch_up()
            self.playing &= self.epochs < MOST_EPOCHS

    def restart(self) -> None:
        rng = np.random.default_rng(self.sample)
        self.x = np.sort(rng.uniform(-2, 2, EXAMPLES))[:, None]
        self.r, held_out = (rng.normal(np.sin(2 * x), NOISE) for x in (self.x, GRID))
        self.net = mlp([1, self.units, 1])
        self.measures = error(self.net, self.x, self.r), error(self.net, GRID, held_out)
        w = self.net.initial_weights(scale=4)
        w[2 * self.units :] = 0  # the output layer, so that the first curve is flat
        E = self.measures[0] + weight_decay(self.net, self.strength)
        self.descent = descend(E, w, rate=0.15, momentum=0.95, epochs=MOST_EPOCHS)
        self.weights = [w]  # after 0, 1, 2, … epochs
        self.history: list[list[float]] = []  # rows of epoch, training error, validation error

    @property
    def behind(self) -> bool:
        return len(self.weights) <= round(self.epochs)

    def catch_up(self) -> bool:
        """Train for one slice towards the chosen epoch, and say whether there is more to do."""
        missing = round(self.epochs) + 1 - len(self.weights)
        for epoch in islice(self.descent, int(np.clip(missing, 0, SLICE))):
            self.weights.append(epoch.w)
            if not self.history or epoch.number > 1.12 * self.history[-1][0]:
                self.history.append(self.measure(epoch.number))
        return self.behind

    def measure(self, number: int) -> list[float]:
        return [number, *(float(E(self.weights[number])[0]) for E in self.measures)]

    def setup(self, figure: Figure) -> None:
        self.fit, self.curves = figure.subplots(1, 2)
        self.fit.set(xlim=(-2.1, 2.1), ylim=(-2.5, 2.5), xlabel="input x", ylabel="output y")
        self.fit.plot(GRID, np.sin(2 * GRID), ":", color=GREY)
        self.curves.set(xlim=(0, 4.05), ylim=(0, 0.5), xlabel="epoch", ylabel="error")
        self.curves.set_xticks(range(5), ["1", "10", "100", "1000", "10,000"])
        self.curves.axhline(NOISE**2 / 2, ls=":", color=GREY)
        marks = {
            "network": Line2D([], [], color=INK),
            "the true curve, and its error": Line2D([], [], ls=":", color=GREY),
            "training": Line2D([], [], marker="o", color=BLUE),
            "validation": Line2D([], [], ls="--", marker="^", color=ORANGE),
        }
        figure.legend(marks.values(), marks, loc="outside lower center", ncols=4, frameon=False)
        self.epochs = 10**3.5  # open on a network that has had time to overfit
        while self.behind:
            self.catch_up()

    def draw(self) -> None:
        now = min(round(self.epochs), len(self.weights) - 1)
        _, training, validation = present = self.measure(now)
        y = forward(self.net, self.weights[now], GRID).output
        self.fit.plot(GRID, y, color=INK)
        self.fit.plot(self.x, self.r, "o", color=BLUE, ms=5)
        self.fit.set_title(f"H = {self.units}, λ = {self.strength:.2g}, epoch {now}")

        numbers, *errors = np.transpose(sorted([*self.history, present]))
        self.curves.plot(np.log10(numbers), errors[0], color=BLUE)
        self.curves.plot(np.log10(numbers), errors[1], "--", color=ORANGE)
        self.curves.plot(np.log10(now), training, "o", color=BLUE)
        self.curves.plot(np.log10(now), validation, "^", color=ORANGE)
        self.curves.set_title(f"training {training:.3f}, validation {validation:.3f}")

    def caption(self) -> str:
        number, _, lowest = min(self.history, key=lambda row: row[2])
        return (
            f"{self.net.size} weights for {EXAMPLES} examples. The lowest validation error so far "
            f"is about {lowest:.3f}, near epoch {number}."
        )


def overfitting() -> Lab:
    """See the size, the epochs and the decay act on a fit and on both its errors. Lesson 11."""
    return Lab(
        Overfitting(),
        units=slider("hidden units H", 1, 30),
        epochs=log_slider("epochs", 1, MOST_EPOCHS),
        strength=log_slider("decay λ", 1e-6, 0.1),
        resample=button("New sample"),
    )
