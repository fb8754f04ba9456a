"""The LMS rule, Δw = η (r − y) x, for linear, sigmoid and softmax outputs. Lesson 04.

It is gradient descent on a network with no hidden layer. `mk.descend` takes the same steps, but
shows them only epoch by epoch and needs all the examples at hand.
"""

import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks
from .._checks import Array
from ..losses import Loss, logistic_loss, mean_loss, softmax_loss, squared_loss
from ..training import shuffled_batches
from ._inputs import labelled, rows
from .discriminants import Discriminant, KClassDiscriminant

LOSSES = {"linear": squared_loss, "sigmoid": logistic_loss, "softmax": softmax_loss}

Batch = tuple[Array, Array]  # inputs (n, d) and targets (n, K)


@dataclass(frozen=True, eq=False)
class _Progress:
    """The number of `updates` so far, and the `error` on the last one's examples just before it.

    A learner that has `diverged` keeps its last finite weights.
    """

    updates: int
    error: float
    diverged: bool = False


@dataclass(frozen=True, eq=False)
class Unit(_Progress, Discriminant):
    """One output, with the weights `w` and `bias`. A linear unit's `scores` are its outputs."""


@dataclass(frozen=True, eq=False)
class Units(_Progress, KClassDiscriminant):
    """K outputs, with the weights `W` and `b`. Linear units' `scores` are their outputs."""


def lms_steps(
    X: ArrayLike,
    r: ArrayLike,
    *,
    rate: float,
    epochs: int,
    output: str = "linear",
    batch_size: int | None = 1,
    seed: int | None = 0,
) -> Iterator[Unit | Units]:
    """From zero, apply the rule to `batch_size` examples at a time, with a snapshot for each.

    1 is online learning and None is batch learning; a batch makes the mean of its examples'
    changes. `seed` shuffles them anew in each epoch. For a "linear" `output` r holds numbers,
    (N,) or (N, K). For "sigmoid" it holds any two labels, and for "softmax" two or more.
    """
    loss, X = _loss(output), rows(X)
    _checks.positive("rate", rate)
    _checks.whole("epochs", epochs)
    if batch_size is not None:
        _checks.whole("batch_size", batch_size)
    r = _checks.same_rows(X, r)
    labels = None if output == "linear" else _labels(labelled(X, r)[1], output)
    R = _targets(r, labels, output)
    rng = np.random.default_rng(seed)
    order = (shuffled_batches(len(X), batch_size, rng) for _ in range(epochs))
    batches = ((X[chosen], R[chosen]) for epoch in order for chosen, _ in epoch)
    return _updates(batches, loss, rate, labels)


def lms(
    X: ArrayLike,
    r: ArrayLike,
    *,
    rate: float,
    epochs: int,
    output: str = "linear",
    batch_size: int | None = 1,
    seed: int | None = 0,
) -> Unit | Units:
    """The last of `lms_steps`."""
    steps = lms_steps(
        X, r, rate=rate, epochs=epochs, output=output, batch_size=batch_size, seed=seed
    )
    return deque(steps, maxlen=1).pop()


def lms_stream(
    stream: Iterable[tuple[ArrayLike, Any]],
    *,
    rate: float,
    output: str = "linear",
    classes: ArrayLike | None = None,
) -> Iterator[Unit | Units]:
    """Learn from each pair (x, r) as it arrives, and then forget it. The stream need never end.

    A sigmoid or softmax `output` cannot look ahead, so it must be told the labels as `classes`.
    """
    loss = _loss(output)
    _checks.positive("rate", rate)
    if (classes is None) != (output == "linear"):
        raise ValueError(
            f"classes was {classes!r} and output {output!r}. List the labels that will come, as "
            "in classes=[0, 1], for a sigmoid or softmax output, and for no other."
        )
    labels = None if classes is None else _labels(_checks.classes(classes, "classes")[0], output)
    return _updates(_arrivals(iter(stream), labels, output), loss, rate, labels)


def _updates(
    batches: Iterator[Batch], loss: Loss, rate: float, labels: Array | None
) -> Iterator[Unit | Units]:
    if (first := next(batches, None)) is None:
        return
    d, K = (part.shape[1] for part in first)
    W, b = np.zeros((K, d)), np.zeros(K)
    last = _snapshot(W, b, 0, np.nan, labels)
    for number, (X, R) in enumerate(chain([first], batches), 1):
        with np.errstate(all="ignore"):  # an overflow is reported below, in words
            error, miss = mean_loss(
                loss, X @ W.T + b, R
            )  # miss is (y − r) / n, for all three outputs
            W, b = W - rate * miss.T @ X, b - rate * miss.sum(axis=0)
            finite = np.isfinite(error + W.sum() + b.sum())
        if not finite:
            warnings.warn(
                f"LMS diverged at update {number} and stopped at the last finite weights. The rate "
                "is too high or the inputs are unscaled: lower the rate, or standardize X.",
                RuntimeWarning,
                stacklevel=2,
            )
            yield replace(last, error=np.nan, diverged=True)
            return
        yield (last := _snapshot(W, b, number, float(error), labels))


def _snapshot(W: Array, b: Array, updates: int, error: float, labels: Array | None) -> Unit | Units:
    named: dict[str, Any] = {} if labels is None else {"classes": labels}
    if len(W) == 1:
        return Unit(W[0], b[0], updates, error, **named)
    return Units(W, b, updates, error, **named)


def _arrivals(stream: Iterator[Any], labels: Array | None, output: str) -> Iterator[Batch]:
    """Each pair of the stream, checked, as a batch of one."""
    sizes = None
    for number, pair in enumerate(stream, 1):
        try:
            x, r = pair
            X, R = _checks.numbers("x", x).reshape(1, -1), _targets(np.array([r]), labels, output)
        except (TypeError, ValueError) as reason:
            raise ValueError(f"Item {number} of stream is not a good (x, r): {reason}") from None
        sizes = sizes or (X.size, R.size)
        if (X.size, R.size) != sizes:
            raise ValueError(
                f"Item {number} of stream has {X.size} inputs and {R.size} targets, but the first "
                f"had {sizes[0]} and {sizes[1]}. Give every item the same."
            )
        yield X, R


def _targets(r: Array, labels: Array | None, output: str) -> Array:
    """A row for each example: its numbers, or 0 or 1 for a sigmoid, or a single 1 for softmax."""
    if labels is None:
        return _checks.numbers("r", r).reshape(len(r), -1)
    R = r.reshape(len(r), 1) == labels
    if not R.any(axis=1).all():
        raise ValueError(f"r is {r.item(0)!r}, which is not among the classes {labels.tolist()}.")
    return np.asarray(R[:, 1:] if output == "sigmoid" else R, float)


def _labels(labels: Array, output: str) -> Array:
    if output == "sigmoid" and len(labels) > 2:
        raise ValueError(
            f'There are {len(labels)} classes, but a sigmoid tells two apart. Use output="softmax".'
        )
    return labels


def _loss(output: str) -> Loss:
    if output not in LOSSES:
        raise ValueError(f"output was {output!r}, but must be one of the words {list(LOSSES)}.")
    return LOSSES[output]
