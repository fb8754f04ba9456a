"""Turn a scene into PNG pictures quickly: draw the axes once, and then only what changes."""

import struct
import zlib
from collections.abc import Iterable

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..._checks import Array
from .lettering import stamp_text
from .scene import Scene


def png(rgba: Array) -> bytes:
    """An opaque PNG. Pillow's own tries five filters on every row, and takes twice as long."""
    height, width, _ = rgba.shape
    rgb = np.frombuffer(Image.fromarray(rgba).tobytes("raw", "RGB"), np.uint8)
    rows = np.pad(rgb.reshape(height, -1), [(0, 0), (1, 0)])  # a leading 0 means "no filter"
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)  # 8 bits each for R, G and B
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(rows.data, level=1), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


class Painter:
    """One lasting figure. Ticks and labels are most of a redraw, so they are kept as pixels."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.figure = Figure(scene.size, dpi=100, facecolor="white", layout="constrained")
        self.canvas = FigureCanvasAgg(self.figure)
        stamp_text(self.canvas.get_renderer())
        scene.setup(self.figure)
        for ax in self.figure.axes:
            ax.title.set_animated(True)  # left out of the background, but still given its place
        self._lasting = {artist for ax in self.figure.axes for artist in ax.get_children()}
        self._drawn_with: object = None
        self._background: object = None

    def paint(self) -> bytes:
        """The scene as it is now."""
        for ax in self.figure.axes:
            for artist in self._fresh(ax):
                artist.remove()
            ax.containers.clear()
            ax.set_prop_cycle(None)
        self.scene.draw()
        if self._axes_state() != self._drawn_with:
            self._draw_background()
        self.canvas.restore_region(self._background)
        for ax in self.figure.axes:
            for artist in sorted(self._foreground(ax), key=lambda artist: artist.zorder):
                ax.draw_artist(artist)
        return png(np.asarray(self.canvas.buffer_rgba()))

    def _fresh(self, ax: Axes) -> list[Artist]:
        return [artist for artist in ax.get_children() if artist not in self._lasting]

    def _foreground(self, ax: Axes) -> Iterable[Artist]:
        """What `draw` added, with the title, and the frame and legend that must stay on top."""
        if ax.get_visible():
            yield from self._fresh(ax)
            yield ax.title
            if ax.axison:
                yield from ax.spines.values()
            if (legend := ax.get_legend()) is not None and legend in self._lasting:
                yield legend

    def _axes_state(self) -> object:
        return list(self.figure.legends), [
            (ax.get_visible(), ax.axison, ax.get_aspect(), ax.get_xlim(), ax.get_ylim(),
             ax.get_xlabel(), ax.get_ylabel(), ax.get_xscale(), ax.get_yscale())
            for ax in self.figure.axes
        ]  # fmt: skip

    def _draw_background(self) -> None:
        if self._background is None:  # lay out once, so that the axes never jump about
            self.figure.draw_without_rendering()
            self.figure.set_layout_engine("none")
        foreground = [artist for ax in self.figure.axes for artist in self._foreground(ax)]
        shown = [a for a in foreground if a.get_visible() and not a.get_animated()]
        for artist in shown:
            artist.set_visible(False)
        try:
            self.canvas.draw()
        finally:
            for artist in shown:
                artist.set_visible(True)
        self._background = self.canvas.copy_from_bbox(self.figure.bbox)
        self._drawn_with = self._axes_state()
