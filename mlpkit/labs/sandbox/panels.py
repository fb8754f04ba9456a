"""The playground's picture: the network on the left, then its output, then the two errors."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from PIL import Image

from ..._checks import Array
from ...decisions import classify
from ...plots.networks import draw_links
from ...plots.style import COLOURS, GREEN, GREY, INK, MARKERS, literal
from . import maps
from .advice import Unit, unit_name
from .run import Run

WIDTH, HEIGHT, SIDE = 900, 340, 268  # in pixels; SIDE is the large map's
SIZE = (WIDTH / 100, HEIGHT / 100)
PALE = 0.55  # the large map stays paler than the points on it
CURVES: dict[str, Any] = {"training": {"color": INK}, "test": {"color": GREEN, "ls": "--"}}


class Panels:
    """Three axes at fixed places. The network's coordinates are the figure's pixels."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        figure.set_layout_engine("none")
        self.network = self._axes(0, 390)
        self.network.set(xlim=(0, 390), ylim=(44, 44 + SIDE))
        self.network.set_axis_off()
        self.output, self.errors = self._axes(446, SIDE), self._axes(764, 122)
        self.errors.set(xlabel="epoch", ylim=(-3.1, 1.1))
        self.errors.set_yticks(range(-3, 2), ["0.001", "0.01", "0.1", "1", "10"])
        self.errors.xaxis.set_major_locator(MaxNLocator(2))
        self.output.locator_params(nbins=5)
        keys = [Line2D([], [], label=name, **style) for name, style in CURVES.items()]
        figure.legend(handles=keys, loc="upper right", bbox_to_anchor=self.errors.get_position(),
                      fontsize=8, frameon=False)  # fmt: skip
        figure.text(20 / WIDTH, 18 / HEIGHT, "pen", size=8, ha="center", va="top")
        self._classes: tuple[str, ...] | None = None

    def _axes(self, left: int, width: int) -> Axes:
        ax = self.figure.add_axes((left / WIDTH, 44 / HEIGHT, width / WIDTH, SIDE / HEIGHT))
        ax.tick_params(labelsize=8)
        for label in ax.xaxis.label, ax.yaxis.label:
            label.set_fontsize(9)
        return ax

    def draw(self, run: Run, unit: Unit | None, pen: int) -> None:
        if run.data.classes != self._classes:
            self._replace_legend(run.data.classes)
        layers = run.values(maps.grid(run.data.reach))
        self.values = [np.clip(z, -1e30, 1e30).reshape(maps.GRID, maps.GRID, -1) for z in layers]
        self._draw_network(run, unit)
        self._draw_output(run, unit)
        self._draw_errors(run)
        nib = _mark(pen, True) if run.data.classes else _mark(2 * pen - 1, False)
        nib.update(ms=10, clip_on=False)
        self.network.plot(20, 29, **nib)

    def _replace_legend(self, classes: tuple[str, ...]) -> None:
        for legend in self.figure.legends[1:]:
            legend.remove()
        self._classes = classes
        columns = 3 if 3 <= len(classes) <= 5 and max(map(len, classes)) > 9 else 4
        names = [_label(name, 16 if columns == 3 else 10) for name in classes or ("low", "high")]
        marks = [_mark(y, bool(classes)) for y in range(len(classes)) or (-1, 1)]
        marks.append(_mark(0, bool(classes), test=True) | {"mec": INK})
        keys = [Line2D([], [], **mark) for mark in marks]
        self.figure.legend(
            keys, [*names, "test point"], loc="center", bbox_to_anchor=(225 / WIDTH, 22 / HEIGHT),
            ncols=columns, fontsize=7 if len(keys) > 8 else 8, frameon=False, columnspacing=0.6,
            handletextpad=0, labelspacing=0.2,
        )  # fmt: skip

    def _map(self, run: Run, unit: Unit, every: int, depth: float) -> Array:
        layer, i = unit
        z = self.values[layer][every // 2 :: every, every // 2 :: every]
        if layer < len(run.net.layers):
            return maps.unit_map(z[..., i], depth)
        return maps.output_map(z, len(run.data.classes), depth, only=i)

    def _draw_network(self, run: Run, chosen: Unit | None) -> None:
        ax, tallest, columns = self.network, max(run.sizes), len(run.sizes)
        every = 2 if tallest <= 5 and columns <= 4 else 3 if tallest <= 7 and columns <= 6 else 4
        self.half = half = maps.GRID / every / 2
        pitch = min(SIDE / tallest, 4 * half)
        self.places = [
            np.column_stack([np.full(n, x), 44 + SIDE / 2 + pitch * ((n - 1) / 2 - np.arange(n))])
            for n, x in zip(run.sizes, np.linspace(52 + half, 386 - half, columns))
        ]
        largest = max(2.0, np.abs(run.w).max())
        for (W, _), below, above in zip(run.net.unpack(run.w), self.places, self.places[1:]):
            draw_links(ax, np.add(below, (half, 0)), np.add(above, (-half, 0)), W, largest)
        tiles = []
        for layer, places in enumerate(self.places):
            for i, (x, y) in enumerate(places):
                tile = self._map(run, (layer, i), every, 1.0)
                edge = 3 if (layer, i) == chosen else 1
                tile[:edge] = tile[-edge:] = tile[:, :edge] = tile[:, -edge:] = (34, 34, 34, 255)
                tiles.append((x - half, y - half, tile))
        ax.add_artist(maps.Pixels(tiles, zorder=2))
        for name, (x, y) in zip(run.features, self.places[0]):
            ax.text(x - half - 4, y, name, ha="right", va="center", size=9)
        _title(ax, f"Epoch {run.epoch:,}" + ", diverged" * run.diverged)

    def unit_at(self, x: float, y: float) -> Unit | None:
        for layer, places in enumerate(self.places):
            for i in np.flatnonzero(np.abs(places - (x, y)).max(axis=1) <= self.half):
                return layer, int(i)
        return None

    def _draw_output(self, run: Run, unit: Unit | None) -> None:
        ax, data = self.output, run.data
        low, high = data.shown(data.reach * np.array([[-1, -1], [1, 1]]))
        ax.set(xlim=(low[0], high[0]), xlabel=_label(data.names[0], 36))
        ax.set(ylim=(low[1], high[1]), ylabel=_label(data.names[1], 36))
        if unit is None:
            small = maps.output_map(self.values[-1], len(data.classes), PALE)
        else:
            small = self._map(run, unit, 1, PALE)
        rgb = Image.fromarray(small).convert("RGB")
        large = rgb.resize((SIDE, SIDE), Image.Resampling.BILINEAR).convert("RGBA")
        ax.add_artist(maps.Pixels([(low[0], low[1], np.asarray(large))], zorder=0))
        self._draw_points(data.shown(data.X_test), data.y_test, bool(data.classes), test=True)
        self._draw_points(data.shown(run.X), run.y, bool(data.classes), test=False)
        _title(ax, _score(run) if unit is None else unit_name(run, unit))

    def _draw_points(self, X: Array, y: Array, classes: bool, *, test: bool) -> None:
        """A line of markers for each class, or for each of seven bands of a regression's target."""
        groups = y if classes else np.round(3 * np.clip(y / maps.HIGHEST, -1, 1)) / 3
        for k in np.unique(groups):
            self.output.plot(*X[groups == k].T, **_mark(k, classes, test=test))

    def _draw_errors(self, run: Run) -> None:
        span = 100 * 2 ** int(np.ceil(np.log2(max(run.epoch, 100) / 100)))  # so it seldom changes
        epochs = [*range(0, run.epoch, max(1, span // 400)), run.epoch]
        heights = np.log10(np.clip([run.errors[epoch] for epoch in epochs], 1e-3, 10))
        for curve, style in zip(heights.T, CURVES.values()):
            self.errors.plot(epochs, curve, marker="o", ms=3, markevery=[-1], lw=1.2, **style)
        self.errors.set_xlim(0, span)
        train, test = (_number(error) for error in run.errors[-1])
        _title(self.errors, f"error {train}, test {test}", x=0.4)


def _score(run: Run) -> str:
    X, y, which = run.data.X_test, run.data.y_test, "test"
    if not len(y):
        X, y, which = run.X, run.y, "training"
    if not run.data.classes or not len(y):
        return "Output"
    return f"Output: {np.mean(classify(run.values(X)[-1]) == y):.0%} of {which} points right"


def _mark(y: float, classes: bool, *, test: bool = False) -> dict[str, Any]:
    """The style of a point of the class y, or of a regression's target y between −1 and 1."""
    if classes:
        marker, face, edge = MARKERS[int(y)], COLOURS[int(y)], "white"
        face, edge = (edge, face) if test else (face, edge)
    else:
        red, green, blue, _ = maps.signed(np.array(y)) / 255
        marker, face, edge = "D" if test else "o", to_hex((red, green, blue)), GREY
    size, line = (4, 0.9) if test else (5.5, 0.5)
    return {"ls": "", "marker": marker, "mfc": face, "mec": edge, "ms": size, "mew": line}


def _title(ax: Axes, text: str, x: float = 0.5) -> None:
    ax.set_title(text, size=10, x=x, y=1)


def _label(text: str, most: int) -> str:
    return literal(text if len(text) <= most else text[: most - 1] + "…")


def _number(error: float) -> str:
    return "–" if np.isnan(error) else f"{error:.3f}" if error < 10 else "> 10"
