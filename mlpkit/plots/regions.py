"""Classes in the plane: the examples, and the regions that a classifier assigns."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from numpy.typing import ArrayLike

from .. import _checks
from .._checks import Array
from .._geometry import grid
from ..decisions import classify, probabilities
from .learning_curves import legend_entry
from .style import COLOURS, INK, MARKERS, axes

ENLARGED = {"P": 1.3, "X": 1.2, "*": 1.8}  # thin markers, which a white edge would swallow


def points(
    X: ArrayLike,
    y: ArrayLike,
    *,
    classes: ArrayLike | None = None,
    legend: bool = True,
    size: float = 6,
    ax: Axes | None = None,
) -> Axes:
    """The rows of X (N, 2), with a colour and a marker for each label in y.

    Colours follow the sorted labels. If y may lack some, give them all as `classes`.
    """
    X = _checks.examples(X)
    y = _checks.same_rows(X, y, "y")
    if X.shape[1:] != (2,):
        raise ValueError(f"X has shape {X.shape}, but a plot has two axes. Pick two: X[:, [0, 1]].")
    if y.size != len(X):
        raise ValueError(f"y has shape {y.shape}, but must be one label for each row of X.")
    y = y.ravel()
    labels, _ = _checks.classes(y, least=1)
    if classes is not None:
        found, (labels, _) = labels, _checks.classes(classes, "classes", least=1)
        if strays := set(found.tolist()) - set(labels.tolist()):
            raise ValueError(
                f"y has the label {min(strays)!r}, which classes lacks. List them all."
            )
    ax = axes(ax)
    marks = []
    for k, label in enumerate(labels):
        lap, place = divmod(k, len(COLOURS))  # when the colours run out, pair them anew
        colour, marker = COLOURS[place], MARKERS[(place + lap) % len(MARKERS)]
        x1, x2 = X[y == label].T
        width = size * ENLARGED.get(marker, 1)
        marks += ax.plot(x1, x2, marker, color=colour, ms=width, mec="white", mew=size / 10)
    if legend:
        ax.legend(marks, [legend_entry(label) for label in labels], fontsize="small")
    ax.set_xlabel(ax.get_xlabel() or "x₁")
    ax.set_ylabel(ax.get_ylabel() or "x₂")
    return ax


def decision_regions(
    scores: Callable[[Array], Array],
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    resolution: int = 150,
    ax: Axes | None = None,
) -> Axes:
    """Shade the plane by the class that `scores(points)` picks, and draw the examples on top.

    `scores` gives one number for each point, or one for each class. The shade is deeper where
    the class is more probable. Without X, it fills the present limits of `ax`.
    """
    if not callable(scores):
        raise ValueError(
            f"scores was a {type(scores).__name__}, but must be a function of the points, "
            "such as lambda X: mk.forward(net, w, X).output."
        )
    if X is None and y is not None:
        raise ValueError("y was given without X. Pass the examples that it labels as well.")
    _checks.whole("resolution", resolution, least=2)
    if X is not None:
        labels = np.zeros(len(_checks.examples(X))) if y is None else y
        ax = points(X, labels, legend=y is not None, ax=ax)
        ax.margins(0.12)
    ax = axes(ax)
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    plane = grid((left, right), (bottom, top), resolution)
    x1, x2 = plane.T.reshape(2, resolution, resolution).copy()
    o = _checks.numbers("scores(points)", scores(plane))
    if o.shape[:1] != (x1.size,) or o.ndim > 2:
        raise ValueError(
            f"scores gave shape {o.shape} for {x1.size} points, but must give a row for each. "
            "From a population, take one network: w[0]."
        )
    o = o.reshape(*x1.shape, -1)

    chosen, p = classify(o), probabilities(o)
    sure = np.abs(2 * p[..., 0] - 1) if o.shape[-1] == 1 else p.max(axis=-1)
    shade = to_rgba_array(COLOURS)[chosen % len(COLOURS)]
    shade[..., 3] = 0.1 + 0.2 * sure
    ax.imshow(
        (255 * shade).astype(np.uint8),
        extent=(left, right, bottom, top),
        origin="lower",
        aspect=ax.get_aspect(),
        interpolation="nearest",
    )
    for k in np.unique(chosen)[1:]:  # the boundary is where class k's lead over the rest is zero
        lead = o[..., 0] if o.shape[-1] == 1 else o[..., k] - np.delete(o, k, -1).max(axis=-1)
        ax.contour(x1, x2, lead, [0], colors=INK, linewidths=1)
    return ax
