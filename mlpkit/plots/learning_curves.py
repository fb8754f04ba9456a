"""How an error or an accuracy changes as training goes on."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .._checks import Array
from .style import COLOURS, axes, literal

DASHES = ("-", "--", "-.", ":")


def learning_curve(
    errors: ArrayLike, *, label: str | None = None, log: bool = True, ax: Axes | None = None
) -> Axes:
    """The error in each epoch. For (epochs, count), the median and a band for the middle 80%.

    Each further call on the same `ax` takes the next colour and dash.
    """
    errors = _epochs(errors)
    ax = axes(ax)
    epochs, drawn = np.arange(1, len(errors) + 1), len(ax.lines)
    colour, dash = COLOURS[drawn % len(COLOURS)], DASHES[drawn % len(DASHES)]
    if errors.ndim == 2:
        ranked = np.where(np.isnan(errors), np.inf, errors)  # a diverged network counts as worst
        low, errors, high = np.percentile(ranked, [10, 50, 90], axis=1, method="nearest")
        ax.fill_between(epochs, low, high, color=colour, alpha=0.2, linewidth=0)
    (line,) = ax.plot(epochs, errors, dash, color=colour)
    ax.set_xlabel(ax.get_xlabel() or "epoch")
    ax.set_ylabel(ax.get_ylabel() or "error")
    if not log or np.any(np.isfinite(errors) & (errors > 0)):  # else a log scale has no range
        ax.set_yscale("log" if log else "linear")
    if label is not None:
        line.set_label(legend_entry(label))
        ax.legend(fontsize="small")
    return ax


def _epochs(errors: ArrayLike) -> Array:
    """`errors` as an array with a row for each epoch. NaN is allowed: it marks divergence."""
    try:
        array = np.asarray(errors, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(
            f"errors was a {type(errors).__name__} that is not an array of numbers. "
            "Pass run.errors, or a list with one number for each epoch."
        ) from None
    if array.ndim not in (1, 2) or array.shape[1:] == (0,):
        raise ValueError(
            f"errors has shape {array.shape}, but must be (epochs,) or (epochs, count)."
        )
    return array


def legend_entry(label: object) -> str:
    """`label` letter for letter. A legend would drop one that began with an underscore."""
    text = literal(label)
    return f" {text}" if text.startswith("_") else text
