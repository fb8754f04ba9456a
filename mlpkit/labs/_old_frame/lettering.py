"""Letters are the slowest thing that matplotlib draws, so each piece of text is drawn only once."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties

from ..._checks import Array

MARGIN = 6  # pixels round a stamp, for the parts of letters that overhang their box


def stamp_text(renderer: RendererAgg) -> None:
    """Make `renderer` paste plain text from a store of small pictures, to the nearest pixel."""
    draw_afresh: Callable[..., None] = renderer.draw_text

    def draw_text(
        context: GraphicsContextBase, x: float, y: float, text: str, font: FontProperties,
        angle: float, ismath: Any = False, mtext: Any = None,
    ) -> None:  # fmt: skip
        if angle or ismath or context.get_rgb()[3] < 1:
            return draw_afresh(context, x, y, text, font, angle, ismath, mtext)
        picture, baseline = _stamp(text, font.copy(), context.get_rgb()[:3], renderer.dpi)
        renderer.draw_image(
            context, round(x) - MARGIN, round(renderer.height - y) - baseline, picture
        )

    vars(renderer).update(draw_text=draw_text)


@lru_cache(maxsize=512)
def _stamp(text: str, font: FontProperties, colour: Any, dpi: float) -> tuple[Array, int]:
    """The text on a clear ground, bottom row first, and the row that its baseline is on."""
    em = ceil(font.get_size_in_points() * dpi / 72)  # a letter is seldom wider or taller than this
    sheet = RendererAgg(em * (len(text) + 1) + 2 * MARGIN, 2 * em + MARGIN, dpi)
    context = sheet.new_gc()
    context.set_foreground(colour)
    baseline = em // 2 + MARGIN // 2
    sheet.draw_text(context, MARGIN, sheet.height - baseline, text, font, 0)
    rgba = np.asarray(sheet.buffer_rgba())
    width = 1 + max(np.flatnonzero(rgba[..., 3].any(axis=0)), default=0)
    return rgba[::-1, :width].copy(), baseline
