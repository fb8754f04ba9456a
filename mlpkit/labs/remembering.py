"""Lesson 18: a recurrent network unfolds, and the deltas travel back through time."""

from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from ..activations import Activation, identity, sigmoid, tanh
from ..layers import Dense
from ..network import Network
from ..plots import sequences
from ..plots.style import GREEN, GREY, INK, PINK
from ..propagation import backprop, forward
from ..recurrent import Last, Recurrent, unfold
from ._old_frame import Lab, Scene, choice, slider

STEPS, UNITS = 12, 3
ROTATION = np.array([[2, -1, 2], [2, 2, -1], [-1, 2, 2]]) / 3  # turns a vector, keeps its length
FLOOR = -9  # the least power of ten that is drawn to scale
SEQUENCE = np.array([1, -1, -1, 1, -1, 1, 1, 1, -1, 1, -1, -1.0])


@dataclass
class Unfolding(Scene):
    """A recurrent network unfolded over 12 steps, above the size of the deltas at each step."""

    gain: float = 0.7
    units: Activation = tanh
    inputs: float = 0.5

    size = (8.0, 4.6)
    pace = 0.5

    def reset(self) -> None:
        self.move = 2 * STEPS  # of STEPS forwards, and then as many back
        self.changed("gain")

    def changed(self, name: str) -> None:
        net = Network(Recurrent(1, UNITS, self.units), Last(), Dense(UNITS, 1))
        hidden = np.array([[1], [-0.5], [0.5]]), self.gain * ROTATION, np.zeros(UNITS)
        w = net.pack([hidden, (), ([[1, 1, -1]], [0])])
        self.deep = unfold(net, STEPS)
        self.w = self.deep.tie(w)
        trace = forward(self.deep, self.w, [self.inputs * SEQUENCE])
        deltas = backprop(self.deep, self.w, trace, [[1]]).deltas[:STEPS]
        sizes = np.array([np.linalg.norm(delta[0, -UNITS:]) for delta in deltas])
        self.row, self.sizes = trace.values[-2][0], sizes / sizes[-1]

    def step(self) -> None:
        self.move = self.move % (2 * STEPS) + 1
        self.playing = self.playing and self.move < 2 * STEPS

    @property
    def now(self) -> int:
        """The step that the pass has reached, counted from 1."""
        return min(self.move, 2 * STEPS + 1 - self.move)

    def setup(self, figure: Figure) -> None:
        self.net_ax, self.size_ax = figure.subplots(2, sharex=True)
        self.net_ax.set(ylim=(-0.6, 5.4), xlim=(0.3, STEPS + 0.7))
        self.net_ax.set_yticks([0, 2.4, 4.8], ["input", "hidden", "output"])
        self.size_ax.set(ylim=(FLOOR - 1, 6.5), xticks=range(1, STEPS + 1), xlabel="step t")
        self.size_ax.set_yticks(range(FLOOR, 7, 3), ["10⁻⁹", "10⁻⁶", "10⁻³", "1", "10³", "10⁶"])
        self.size_ax.set_ylabel("size of δ, relative to the last")
        self.size_ax.axhline(0, color=GREY, linewidth=0.8)

    def draw(self) -> None:
        now, going_back = self.now, self.move > STEPS
        sequences.draw_steps(self.net_ax, self.deep, self.w, self.row, min(self.move, STEPS), 12)
        colour = PINK if going_back else GREEN
        self.net_ax.axvspan(now - 0.5, now + 0.5, color=colour, alpha=0.2, linewidth=0, zorder=0)
        self.net_ax.set_title(f"{'Backward' if going_back else 'Forward'} pass, at step {now}")
        self.size_ax.set_title("No deltas until the output is known")
        if going_back:
            steps, heights = np.arange(now, STEPS + 1), np.log10(self.sizes[now - 1 :])
            ends, fits = np.maximum(heights, FLOOR), heights >= FLOOR
            self.size_ax.vlines(steps, 0, ends, colors=PINK, linewidth=14)
            self.size_ax.plot(steps[fits], ends[fits], "o", color=INK, markersize=4)
            self.size_ax.plot(steps[~fits], ends[~fits], "v", color=INK, markersize=7)
            self.size_ax.set_title(f"δ at step {now} is {self.sizes[now - 1]:.2g} times the last")

    def caption(self) -> str:
        if self.move <= STEPS:
            return "Each step adds a copy of the hidden layer, with the same weights W and U."
        if self.now == STEPS:
            return "The error enters at the last step, the only one that feeds the output."
        factor = self.sizes[self.now - 1] / self.sizes[self.now]
        return (
            f"From step {self.now + 1} to step {self.now}, U multiplied the size of δ by "
            f"{self.gain:.1f} and the slopes by {factor / self.gain:.2g}, which makes {factor:.2g}."
        )


def unfolding() -> Lab:
    """Unfold a recurrent network step by step, and watch the deltas fade or grow. Lesson 18."""
    return Lab(
        Unfolding(),
        gain=slider("gain g of U", 0.3, 3, 0.1),
        inputs=slider("size of the inputs", 0, 3, 0.1),
        units=choice("units", [("tanh", tanh), ("sigmoid", sigmoid), ("linear", identity)]),
    )
