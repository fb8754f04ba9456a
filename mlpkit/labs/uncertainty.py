"""Lesson 12: what a network believes before it sees data, and how sure it is afterwards."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from .._checks import Array
from ..bayes import Prior, laplace, map_error
from ..network import mlp
from ..plots.style import BLUE, COLOURS, INK, SKY
from ..propagation import forward
from ..training import descend
from ._old_frame import Lab, Notice, Pointer, Scene, button, log_slider, slider, toggle

GRID = np.linspace(-3, 3, 240)[:, None]
UNITS, MOST_POINTS = 16, 60
SLICE, ENOUGH = 200, 3000  # epochs


@dataclass
class PriorDraws(Scene):
    """Six networks with one hidden layer of tanh units, their weights drawn from the prior."""

    units: int = 20
    weights: float = 4.0
    biases: float = 4.0
    scaled: bool = True
    seed: int = 0

    size = (8.0, 3.2)

    def reset(self) -> None:
        net = mlp([1, self.units, 1])
        outputs = self.units**-0.5 if self.scaled else 1
        prior = Prior(net, weights=[self.weights, outputs], biases=[self.biases, 0.01])
        self.curves = forward(net, prior.draw(6, seed=self.seed), GRID).output[..., 0]

    def again(self) -> None:
        self.seed += 1
        self.reset()

    def setup(self, figure: Figure) -> None:
        self.ax = figure.subplots()
        self.ax.set(xlim=(-3, 3), ylim=(-3, 3), xlabel="input x", ylabel="output y")
        self.ax.grid(alpha=0.3)

    def draw(self) -> None:
        for curve, colour, dash in zip(self.curves, COLOURS, ["-", "--", "-."] * 2):
            self.ax.plot(GRID, curve, dash, color=colour)
        self.ax.set_title(
            f"Before any data: H = {self.units}, spread {self.weights:.2g} for the hidden weights "
            f"and {self.biases:.2g} for their biases"
        )

    def caption(self) -> str:
        size = np.sqrt(np.mean(self.curves**2))
        return f"The typical size of these outputs (their root mean square) is {size:.2f}."


@dataclass
class ErrorBars(Scene):
    """The most probable network for the points, in a band of two standard deviations."""

    noise: float = 0.1
    spread: float = 2.0
    with_noise: bool = False

    net = mlp([1, UNITS, 1])

    def reset(self) -> None:
        x = np.r_[np.linspace(-2, -1, 6), np.linspace(0.8, 1.8, 6)]
        self.points = np.column_stack([x, np.random.default_rng(0).normal(np.sin(2 * x), 0.1)])
        self.changed("points")

    def changed(self, name: str) -> None:
        if name == "with_noise":
            return
        self.prior = Prior(self.net, weights=[self.spread, 0.5], biases=[self.spread, 1])
        E = map_error(self.prior, self.points[:, :1], self.points[:, 1], noise=self.noise)
        w = self.net.initial_weights(scale=2)
        w[2 * UNITS :] = 0  # the output layer, so that the first curve is flat
        self.descent = descend(E, w, rate=0.05, momentum=0.97, epochs=10**9)
        self.playing = True
        self.step()

    def step(self) -> None:
        *_, self.epoch = islice(self.descent, SLICE)
        self.playing &= self.epoch.number != ENOUGH

    def point(self, pointer: Pointer) -> None:
        if pointer.kind != "down":
            return
        place = np.array([pointer.x, pointer.y])
        if pointer.shift:
            if len(self.points) == 1:
                raise Notice("That is the last point, and there must be one to fit.")
            nearest = np.linalg.norm(self.points - place, axis=1).argmin()
            self.points = np.delete(self.points, nearest, axis=0)
        elif len(self.points) == MOST_POINTS:
            raise Notice(f"There is room for {MOST_POINTS} points. Shift-click to remove one.")
        else:
            self.points = np.vstack([self.points, place])
        self.changed("points")

    def setup(self, figure: Figure) -> None:
        self.ax = figure.subplots()
        self.ax.set(xlim=(-3, 3), ylim=(-3, 3), xlabel="input x", ylabel="output y")
        marks = {
            "examples": Line2D([], [], ls="", marker="o", color=INK),
            "MAP network": Line2D([], [], color=BLUE),
            "± 2 standard deviations": Patch(color=SKY, alpha=0.4),
        }
        figure.legend(marks.values(), marks, loc="outside lower center", ncols=3, frameon=False)
        while self.playing:  # open on a finished fit
            self.step()

    def band(self) -> tuple[Array, Array]:
        """The output at each place in GRID, and twice its standard deviation."""
        posterior = laplace(self.prior, self.epoch.w, self.points[:, :1], noise=self.noise)
        y, deviation = posterior.predict(GRID, with_noise=self.with_noise)
        return y[:, 0], 2 * deviation[:, 0]

    def draw(self) -> None:
        y, half = self.band()
        self.ax.fill_between(GRID[:, 0], y - half, y + half, color=SKY, alpha=0.4, lw=0)
        self.ax.plot(GRID, y, color=BLUE)
        self.ax.plot(*self.points.T, "o", color=INK, ms=5)
        self.ax.set_title(
            f"N = {len(self.points)}, epoch {self.epoch.number}: "
            f"the band runs from ±{half.min():.2f} to ±{half.max():.2f}"
        )

    def caption(self) -> str:
        return (
            "Click to add a point, and shift-click to remove the nearest. Each change trains the "
            "network afresh, and the band can be trusted only once the curve has settled."
        )


def prior_draws() -> Lab:
    """Draw networks from a Gaussian prior, and see what curves it believes in. Lesson 12."""
    return Lab(
        PriorDraws(),
        weights=log_slider("hidden weights", 0.1, 100),
        biases=log_slider("hidden biases", 0.01, 100),
        units=slider("hidden units H", 1, 100),
        scaled=toggle("divide the output weights by √H"),
        again=button("Draw again"),
    )


def error_bars() -> Lab:
    """Add points, and watch a network's error bars close round them. Lesson 12."""
    return Lab(
        ErrorBars(),
        noise=log_slider("noise σ", 0.05, 0.5),
        spread=log_slider("prior spread s", 0.25, 10),
        with_noise=toggle("include the noise"),
    )
