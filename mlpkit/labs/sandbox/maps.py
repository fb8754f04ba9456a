"""Functions on the plane as small pictures, put on the figure pixel for pixel."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba_array

from ..._checks import Array
from ...decisions import probabilities
from ...plots.style import COLOURS, SIGNED

GRID = 96  # the network is worked out on this many points each way
HIGHEST = 2.0  # the target that gets the deepest colour in a regression

PALETTE = SIGNED(np.linspace(0, 1, 255), bytes=True)
CLASS_COLOURS = to_rgba_array(COLOURS).astype(np.float32)


class Pixels(Artist):
    """RGBA pictures by their lower left corners, at their own size. `imshow` would resample."""

    def __init__(self, pictures: list[tuple[float, float, Array]], zorder: float) -> None:
        super().__init__()
        self.pictures = pictures
        self.set(zorder=zorder, in_layout=False)

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            context = renderer.new_gc()
            for x, y, rgba in self.pictures:
                left, bottom = self.get_transform().transform((x, y))
                renderer.draw_image(context, round(left), round(bottom), rgba.copy())
            context.restore()


def grid(reach: float) -> Array:
    """The centres of GRID × GRID cells within ±reach, row by row from the bottom."""
    steps = reach * ((2 * np.arange(GRID, dtype=np.float32) + 1) / GRID - 1)
    return np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)


def signed(z: Array) -> Array:
    """Blue for −1 and below, through white, to orange for +1 and above."""
    shades = (127.5 + 127 * np.clip(z, -1, 1)).astype(np.uint8)
    return np.asarray(PALETTE.take(shades, axis=0))


def tinted(colours: Array, depth: Array) -> Array:
    """White where `depth` is 0, and the full colour where it is 1."""
    return np.asarray(255 - 255 * depth[..., None] * (1 - colours)).astype(np.uint8)


def unit_map(z: Array, depth: float = 1.0) -> Array:
    """A unit's values. One that leaves [−1, 1] is scaled to fit."""
    return signed(depth * (z / max(1, np.abs(z).max())))


def output_map(scores: Array, classes: int, depth: float = 1.0, only: int | None = None) -> Array:
    """The prediction, palest where it is least sure; or the probability of `only` one class."""
    if classes == 0:
        return signed(depth * np.clip(scores[..., 0] / HIGHEST, -1, 1))
    y = probabilities(scores)
    if classes == 2:
        return signed(depth * (2 * y[..., 0] - 1))
    if only is not None:
        return tinted(CLASS_COLOURS[only], depth * y[..., only])
    lead = np.diff(np.sort(y, axis=-1)[..., -2:])[..., 0]
    return tinted(CLASS_COLOURS[y.argmax(axis=-1)], depth * lead)
