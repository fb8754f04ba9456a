"""A sketch of each kind of drill. It shows what is given, and leaves the calculation undone."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from .._checks import Array
from ..exercises._drills.writing import indexed, number, vector
from ..plots import networks as diagrams
from ..plots.style import BLUE, COLOURS, GREY, INK, MARKERS, ORANGE

ACROSS, UP = 9, 6  # how far the paper reaches from its centre


def _write(ax: Axes, x: float, y: float, text: str, **look: Any) -> None:
    look = {"ha": "center", "va": "center", "size": 9, "color": INK, **look}
    ax.text(x, y, text, **look)


def _arrow(ax: Axes, tail: Any, head: Any, colour: str = INK, gap: float = 0) -> None:
    along = np.subtract(head, tail)
    trim = gap * along / np.linalg.norm(along)
    (x, y), (dx, dy) = tail + trim, along - 2 * trim
    ax.arrow(x, y, dx, dy, color=colour, width=0.04, head_width=0.3, length_includes_head=True)


def _squares(ax: Axes, xs: ArrayLike, ys: ArrayLike, colour: str) -> None:
    xs, ys = np.asarray(xs), np.asarray(ys)
    lines = [[(x, ys[0]), (x, ys[-1])] for x in xs] + [[(xs[0], y), (xs[-1], y)] for y in ys]
    ax.add_collection(LineCollection(lines, colors=colour, linewidths=0.6, zorder=0), False)


def _plane(ax: Axes, across: str = "x₁", up: str = "x₂") -> None:
    """Squared paper, one unit to a square."""
    _squares(ax, range(-ACROSS, ACROSS + 1), range(-UP, UP + 1), "#E4E4E4")
    ax.plot([-ACROSS, ACROSS, np.nan, 0, 0], [0, 0, np.nan, -UP, UP], color=GREY, lw=1, zorder=0)
    _write(ax, ACROSS - 0.5, -0.5, across)
    _write(ax, -0.2, UP - 0.5, up, ha="right")


def _dot(ax: Axes, x: Array, label: str, kind: int = 6) -> None:
    ax.plot(*x, MARKERS[kind % 6], color=COLOURS[kind])
    _write(ax, x[0], x[1] + 0.65, label)


def _signed_distance(ax: Axes, w: Array, bias: int, x: Array) -> None:
    _plane(ax)
    normal = w / np.linalg.norm(w)
    foot = -bias * w / (w @ w)
    ax.plot(*(foot + np.outer([-15, 15], [-normal[1], normal[0]])).T, color=BLUE)
    ax.plot(*np.transpose([x, x - ((x - foot) @ normal) * normal]), ":", color=INK)
    _arrow(ax, foot, foot + 2 * normal, BLUE)
    beyond = foot + 2.4 * normal
    _write(ax, beyond[0], beyond[1], "w", color=BLUE)
    _dot(ax, x, "x")


def _fisher(ax: Axes, points: Array) -> None:
    _plane(ax)
    for k, own in enumerate(points):
        ax.fill(*own.T, color=COLOURS[k], alpha=0.12)
        ax.plot(*own.T, MARKERS[k], color=COLOURS[k], label=f"class {k + 1}")
    ax.legend(loc="upper right", fontsize=8)


def _perceptron(ax: Axes, X: Array, r: Array) -> None:
    _plane(ax)
    for order, (x, label) in enumerate(zip(X, r), 1):
        _dot(ax, x, str(order), int(label > 0))
    for k, text in enumerate(["● r = −1", "▲ r = +1"]):
        ax.text(4 * k - 2, -5.4, text, color=COLOURS[k], size=9, ha="center", va="center")


def _momentum(ax: Axes, best: int, start: int, **_: Any) -> None:
    def height(w: Any) -> Any:
        return -4.5 + 7 * (w - best) ** 2 / (start - best) ** 2

    w = np.linspace(-ACROSS, ACROSS, 200)
    ax.plot(w, height(w), color=BLUE)
    _arrow(ax, (-ACROSS, -4.5), (ACROSS, -4.5), GREY)
    _write(ax, ACROSS - 0.5, -5.2, "w")
    ax.plot([start, start], [-4.5, height(start)], ":", color=GREY)
    ax.plot(start, height(start), "o", color=ORANGE, ms=9)
    _write(ax, start, -5.2, number(start))
    _write(ax, best, -5.2, number(best))
    _write(ax, best, 5.2, "error E", color=BLUE)


def _weight_decay(ax: Axes, w: Array, gradient: Array, **_: Any) -> None:
    _plane(ax, "w₁", "w₂")
    pulls = ("downhill", -gradient[1:], BLUE, "-"), ("decay", -w[1:], ORANGE, "--")
    for label, pull, colour, dashes in pulls:
        tip = w[1:] + 1.4 * pull / np.linalg.norm(pull)
        ax.plot(*np.transpose([w[1:], tip]), dashes, color=colour, label=label)
        _arrow(ax, tip, tip + 0.45 * pull / np.linalg.norm(pull), colour)
    ax.plot(*w[1:], "o", color=INK)
    ax.legend(loc="upper left" if w[1] > 0 else "upper right", fontsize=8)


def _layers(ax: Axes, units: Sequence[Sequence[str]], weights: Any, biases: Any = ()) -> None:
    """A dense network, with a text in each unit. The weights may be None, for plain links."""
    places = [
        (place - [(len(units) - 1) / 2, 0.5]) * [15 / max(len(units) - 1, 1.5), 11]
        for place in diagrams.unit_places([len(layer) for layer in units])
    ]
    for below, above, W in zip(places, places[1:], weights):
        diagrams.draw_links(ax, below, above, None)
        if W is not None:
            diagrams.write_weights(ax, below, above, [[*map(number, row)] for row in W])
    for above, b in zip(places[1:], biases):
        diagrams.write_biases(ax, above, [f"bias {number(bias)}" for bias in b])
    for place, texts in zip(places, units):
        diagrams.draw_units(ax, place, None, 30)
        for (x, y), text in zip(place, texts):
            _write(ax, x, y, text)


def _k_class(ax: Axes, W: Array, b: Array, x: Array) -> None:
    _layers(ax, [[*map(number, x)], ["y₁", "y₂", "y₃"]], [W], [b])


def _lms(ax: Axes, w: Array, x: Array, r: int, **_: Any) -> None:
    _layers(ax, [[*map(number, x)], ["y"]], [w[None, 1:]], [w[:1]])
    _write(ax, 5, 1.7, f"target {number(r)}")


def _softmax(ax: Axes, o: Array, label: int) -> None:
    _layers(ax, [[*map(number, o)], ["y₁", "y₂", "y₃"]], [None])
    _write(ax, -5, 5.4, "scores")
    _write(ax, 5, 5.4, "softmax")
    _write(ax, 6.3, (2 - label) * 11 / 3, "right\nclass", ha="left")


def _forward_pass(ax: Axes, x: Array, W: Array, b: Array, v: Array, c: int, hidden: str) -> None:
    _layers(ax, [[*map(number, x)], ["z₁", "z₂"], ["y"]], [W, [v]], [b, [c]])
    _write(ax, 0, 4.6, hidden)


def _backpropagation(ax: Axes, x: Array, W: Array, v: Array, r: int, **_: Any) -> None:
    _layers(ax, [[*map(number, x)], ["z₁", "z₂"], ["y"]], [W, [v]])
    _write(ax, 0, 4.6, "sigmoid")
    _write(ax, 7.3, 1.7, f"target {number(r)}")


def _counting_weights(ax: Axes, width: int, field: int, stride: int, **_: Any) -> None:
    edges = np.linspace(-5, 5, width + 1)
    _squares(ax, edges, edges + 0.7, GREY)
    for first, colour, dashes in (0, BLUE, "-"), (stride, ORANGE, "--"):
        xs, ys = (
            edges[first + np.array([0, field, field, 0, 0])],
            0.7 - edges[[0, 0, field, field, 0]],
        )
        ax.fill(xs, ys, color=colour, alpha=0.15)
        ax.plot(xs, ys, dashes, color=colour, lw=2)
    _write(ax, 0, -5.2, "the image, and a map's first two fields")


def _recurrent(ax: Axes, x: Array, w: float, u: float, b: float) -> None:
    states = np.column_stack([np.linspace(-7.2, 7.2, 4), np.full(4, 2)])
    inputs = states[1:] - [0, 4.5]
    for before, state, source in zip(states, states[1:], inputs):
        _arrow(ax, before, state, gap=1)
        _arrow(ax, source, state, gap=1)
        _write(ax, state[0] - 2.4, 2.7, "u")
        _write(ax, state[0] + 0.5, -0.3, "w")
    places = np.vstack([states, inputs])
    diagrams.draw_units(ax, places, None, 30)
    texts = ["0", *(indexed("z", t) for t in (1, 2, 3)), *map(number, x)]
    for (across, up), text in zip(places, texts):
        _write(ax, across, up, text)
    _write(ax, 0, -5, f"every step has (w, u, b) = {vector([w, u, b])}")


SKETCHES: dict[str, Callable[..., None]] = {
    "signed-distance": _signed_distance,
    "k-class": _k_class,
    "fisher": _fisher,
    "perceptron": _perceptron,
    "lms": _lms,
    "softmax": _softmax,
    "forward-pass": _forward_pass,
    "backpropagation": _backpropagation,
    "momentum": _momentum,
    "weight-decay": _weight_decay,
    "counting-weights": _counting_weights,
    "recurrent": _recurrent,
}
