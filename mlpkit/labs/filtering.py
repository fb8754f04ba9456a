"""Lesson 13: one filter slides over a digit, and makes a feature map."""

from dataclasses import dataclass, field

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from .. import datasets
from .._checks import Array
from .._formatting import short
from ..activations import tanh
from ..hints import distort
from ..local import Local
from ..network import Network
from ..plots.style import GREEN, INK, SIGNED
from ..propagation import forward
from ._old_frame import Lab, Pointer, Scene, choice, slider, toggle

SIDE, OWN = 16, "your own"
FILTERS = {
    "upright edges": [[-1, 0, 1]] * 3,
    "level edges": [[-1] * 3, [0] * 3, [1] * 3],
    "rising strokes": [[-1, -0.5, 1], [-0.5, 1, -0.5], [1, -0.5, -1]],
}


def small_digits() -> Array:
    """One of each digit, framed to 32×32 and averaged down to 16×16."""
    X, y = datasets.mnist()
    firsts = X[np.unique(y, return_index=True)[1]].reshape(-1, 28, 28)
    framed = np.pad(firsts, [(0, 0), (2, 2), (2, 2)])
    return np.asarray(framed.reshape(-1, SIDE, 2, SIDE, 2).mean(axis=(2, 4)))


@dataclass
class Filtering(Scene):
    """A digit, a 3×3 filter and the feature map that it makes, with one unit's field outlined."""

    digit: int = 3
    filter: str = "upright edges"
    shift: int = 0
    stride: int = 1
    shared: bool = True
    unit_biases: bool = False
    spot: tuple[float, float] = (5, 12)  # the row and column last pointed at
    own: Array = field(default_factory=lambda: np.zeros((3, 3)))
    digits: Array = field(default_factory=small_digits)

    size = (8.4, 3.5)
    hovers = True

    def reset(self) -> None:
        self.layer = Local(
            (SIDE, SIDE),
            field=3,
            stride=self.stride,
            padding=1,
            shared=self.shared,
            bias="unit" if self.unit_biases else "map",
            activation=tanh,
        )
        self.kernel = np.array(self.own if self.filter == OWN else FILTERS[self.filter], float)
        net = Network(self.layer)
        [(self.W, self.b)] = net.unpack(w := np.zeros(net.size))
        rng = np.random.default_rng(0)
        self.W += self.kernel.ravel()
        if not self.shared:
            self.W += rng.integers(-2, 3, self.W.shape) / 2
        if self.unit_biases:
            self.b += rng.uniform(-0.5, 0.5, self.b.shape).round(1)
        images = distort(self.digits[[self.digit] * 2], right=[0, self.shift])
        self.image = images[1]
        self.unshifted, self.map = forward(net, w, images[..., None]).output[..., 0]

    @property
    def unit(self) -> tuple[int, int]:
        """The row and column in the map of the unit nearest to the spot."""
        row, column = (
            int(np.clip(round(s / self.stride), 0, len(self.map) - 1)) for s in self.spot
        )
        return row, column

    @property
    def unit_weights(self) -> tuple[Array, float]:
        number = np.ravel_multi_index(self.unit, self.map.shape)
        W = self.W if self.shared else self.W[number]
        return W.reshape(3, 3), self.b[number if self.unit_biases else 0]

    @property
    def only_shifted(self) -> bool:
        """Whether the map is the unshifted digit's map, moved along by whole units."""
        moved = np.roll(self.unshifted, self.shift // self.stride, axis=1)
        return bool(np.allclose(self.map, moved))

    def point(self, pointer: Pointer) -> None:
        if pointer.ax is not self.filter_ax:
            self.spot = pointer.y, pointer.x
        elif pointer.kind == "down":
            cell = tuple(np.clip(np.round([pointer.y, pointer.x]).astype(int), 0, 2))
            self.own, self.filter = self.kernel.copy(), OWN
            self.own[cell] = np.clip(self.own[cell] + (-0.5 if pointer.shift else 0.5), -2, 2)
            self.reset()

    def setup(self, figure: Figure) -> None:
        self.image_ax, self.filter_ax, self.map_ax = figure.subplots(1, 3, width_ratios=[5, 4, 5])
        for ax, side, label in [
            (self.image_ax, SIDE, "point here to choose a unit"),
            (self.filter_ax, 3, "click to raise, shift-click to lower"),
            (self.map_ax, SIDE, "orange is positive, blue negative"),
        ]:
            ax.set(xlim=(-0.5, side - 0.5), ylim=(side - 0.5, -0.5), xticks=[], yticks=[])
            ax.set(xlabel=label, aspect="equal")

    def draw(self) -> None:
        W, _ = self.unit_weights
        self.image_ax.imshow(self.image, cmap="Greys", vmin=0, vmax=1, interpolation="nearest")
        self.image_ax.set_title("the unit's receptive field", size=11)
        self._outline(self.image_ax, 3)

        self.filter_ax.imshow(W, cmap=SIGNED, vmin=-3, vmax=3, interpolation="nearest")
        for (row, column), weight in np.ndenumerate(W):
            self.filter_ax.text(column, row, short(weight), ha="center", va="center", color=INK)
        whose = "every unit's" if self.shared else "this unit's"
        self.filter_ax.set_title(f"{whose} weights", size=11)

        low, high = -self.stride / 2, (len(self.map) - 0.5) * self.stride
        extent = (low, high, high, low)  # each unit is drawn over the middle of its field
        self.map_ax.imshow(
            self.map, cmap=SIGNED, vmin=-1, vmax=1, extent=extent, interpolation="nearest"
        )
        self.map_ax.set_title(f"map: {self.layer.links} links, {self.layer.size} weights", size=11)
        self._outline(self.map_ax, self.stride)

    def _outline(self, ax: Axes, width: int) -> None:
        top, left = (place * self.stride - width / 2 for place in self.unit)
        ax.add_patch(Rectangle((left, top), width, width, fill=False, ec=GREEN, lw=2.5))

    def caption(self) -> str:
        (row, column), (W, bias) = self.unit, self.unit_weights
        patch = np.pad(self.image, 1)[row * self.stride :, column * self.stride :][:3, :3]
        text = (
            f"The unit in row {row}, column {column} weighs its nine pixels to "
            f"{short(np.sum(W * patch))} and has the bias {short(bias)}, so its output is "
            f"tanh({short(np.sum(W * patch) + bias)}) = {short(self.map[row, column])}."
        )
        if not self.shift:
            return f"{text}\nShift the digit to see whether the map follows it."
        if self.only_shifted:
            return f"{text}\nThe map has moved with the digit, and is otherwise exactly the same."
        return f"{text}\nThe map has changed: it is not just the old map, moved."


def feature_map() -> Lab:
    """Point at a unit to see its field, edit the filter, and shift the digit. Lesson 13."""
    return Lab(
        Filtering(),
        digit=slider("digit", 0, 9),
        shift=slider("shift right", -7, 7),
        filter=choice("filter", [*FILTERS, OWN]),
        stride=choice("stride", [1, 2]),
        shared=toggle("shared weights"),
        unit_biases=toggle("a bias for each unit"),
    )
