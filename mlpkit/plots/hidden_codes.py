"""Many classes in a plane of two hidden values. Lesson 16."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .._checks import Array
from .regions import points
from .style import literal

ROOM = 0.07  # between two labels, as a share of the width or the height of all the codes


def codes(Z: ArrayLike, y: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Draw the codes Z (N, 2) on `ax`, with each label in y (N,) written on its own cloud."""
    names = (ax.get_xlabel(), ax.get_ylabel()) if ax else ("", "")
    ax = points(Z, y, legend=False, size=5, ax=ax)
    ax.set(xlabel=names[0] or "z₁", ylabel=names[1] or "z₂")
    Z, y = np.asarray(Z, dtype=float), np.ravel(y)
    paper = {"boxstyle": "round, pad=0.2", "facecolor": "white", "alpha": 0.9, "linewidth": 0.5}
    for label, (z1, z2) in zip(np.unique(y), _label_places(Z, y)):
        ax.text(z1, z2, literal(label), ha="center", va="center", weight="bold", bbox=paper)
    return ax


def _label_places(Z: Array, y: Array) -> Array:
    """For each class, its most central code that is clear of the labels already placed."""
    span = np.ptp(Z, axis=0)
    scaled = Z / np.where(span > 0, span, 1)
    chosen: list[int] = []
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        off_centre = np.linalg.norm(scaled[rows] - np.median(scaled[rows], axis=0), axis=1)
        gaps = np.abs(scaled[rows, None] - scaled[chosen]).max(axis=2)
        crowded = np.any(gaps < ROOM, axis=1)
        chosen.append(rows[np.lexsort([off_centre, crowded])[0]])
    return Z[chosen]
