"""The LMS rule, Δw = η (r − y) x, for linear, sigmoid and softmax outputs. Lesson 04.

It is gradient descent on a network with no hidden layer. `mk.descend` takes the same steps, but
shows them only epoch by epoch and needs all the examples at hand.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks
from .._checks import Array, warn
from .._limits import fits_in_memory
from .._trouble import TOO_HIGH, TrainingWarning
from ..losses import Loss, logistic_loss, mean_loss, softmax_loss, squared_loss
from ..training import shuffled_batches
from ._shared import labelled, last, rows
from .discriminants import Discriminant, KClassDiscriminant

LOSSES = {"linear": squared_loss, "sigmoid": logistic_loss, "softmax": softmax_loss}
BLOWN_UP = 100  # an error this many times that of zero weights counts as divergence

Batch = tuple[Array, Array]  # inputs (n, d) and targets (n, K)


@dataclass(frozen=True, eq=False)
class _Progress:
    """The number of `updates` so far, and the `error` on the last one's examples just before it.

    It has `diverged` while its recent error is far above that of zero weights. If the numbers
    overflow it stops, and keeps its last finite weights.
    """

    updates: int
    error: float
    diverged: bool = False


@dataclass(frozen=True, eq=False)
class Unit(_Progress, Discriminant):
    """One output, with the weights `w` and `bias`. A linear unit's `scores` are its outputs.

    The two `classes` meet at the score `cut`. That is 0 for a sigmoid, and midway between the
    targets for a linear unit: 0.5 if they were 0 and 1. It is None if they were not two classes.
    """

    cut: float | None = field(default=0.0, kw_only=True)

    def boundary(self) -> Discriminant:
        """The plane between the two classes, on which the score equals the cut."""
        if self.cut is None:
            warn(
                "This unit's targets were not two classes, so it is cut at 0, into −1 and +1. "
                'Use .scores(X) for its outputs, or output="softmax" for three or more classes. '
                "For two classes in a stream, name them: classes=[0, 1].",
            )
        return Discriminant(self.w, self.bias - (self.cut or 0), classes=self.classes)

    def classify(self, X: ArrayLike) -> Array:
        """The label of each row of X: the later class where the score is at least the cut."""
        return self.boundary().classify(X)

    def signed_distance(self, X: ArrayLike) -> Array:
        """How far each row of X is from the `boundary`, positive on the later class's side."""
        return self.boundary().signed_distance(X)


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
    """Start from zero, apply the rule with η = `rate` for `epochs`, and give each update's weights.

    X is (N, d). For a "linear" `output` r holds numbers, (N,) or (N, K). For "sigmoid" it holds any
    two labels, and for "softmax" two or more. Each update uses the mean change of `batch_size`
    examples: 1 is online learning, and None is all of them. `seed` shuffles them in each epoch.
    """
    loss, X = _loss(output), rows(X)
    _checks.positive("rate", rate)
    _checks.whole("epochs", epochs)
    if batch_size is not None:
        _checks.whole("batch_size", batch_size)
    r = _checks.same_rows(X, r)
    reading = _reading(output, r if output == "linear" else labelled(X, r, "r")[1])
    R = _targets(r, reading, output)
    rng = np.random.default_rng(seed)
    order = (shuffled_batches(len(X), batch_size, rng) for _ in range(epochs))
    batches = ((X[chosen], R[chosen]) for epoch in order for chosen, _ in epoch)
    return _updates(batches, loss, rate, reading)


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
    """Train on X (N, d) and the targets r for `epochs` at this `rate`, and give the last snapshot.

    r, `output`, `batch_size` and `seed` are as in `lms_steps`.

    >>> unit = mk.linear.lms([[0], [1], [2]], [1, 3, 5], rate=0.2, epochs=100)
    >>> round(float(unit.w[0]), 3), round(unit.bias, 3)
    (2.0, 1.0)
    """
    steps = lms_steps(
        X, r, rate=rate, epochs=epochs, output=output, batch_size=batch_size, seed=seed
    )
    return last(steps)


def lms_stream(
    stream: Iterable[tuple[ArrayLike, Any]],
    *,
    rate: float,
    output: str = "linear",
    classes: ArrayLike | None = None,
) -> Iterator[Unit | Units]:
    """Learn at this `rate` from each pair (x, r) in `stream`, and then forget it. x is (d,).

    The stream may be endless. r and `output` are as in `lms_steps`. A classifier cannot look ahead,
    so list the labels that will come as `classes`.
    """
    loss = _loss(output)
    _checks.positive("rate", rate)
    if classes is None and output != "linear":
        raise ValueError(
            f"classes was None, but a {output} output needs it. List the labels that will come, "
            "as in classes=[0, 1]."
        )
    reading = _reading(output, np.ravel([] if classes is None else classes))
    if classes is not None and "classes" not in reading:
        raise ValueError(
            f"classes was {classes!r}, but a linear output tells two numbers apart. "
            'Use output="softmax" for more.'
        )
    return _updates(_arrivals(iter(stream), reading, output), loss, rate, reading)


def _updates(
    batches: Iterator[Batch], loss: Loss, rate: float, reading: dict[str, Any]
) -> Iterator[Unit | Units]:
    """The rule itself. `reading` tells each snapshot how to turn its scores into labels."""
    if (first := next(batches, None)) is None:
        return
    d, K = (part.shape[1] for part in first)
    W, b = np.zeros((K, d)), np.zeros(K)
    unit, watch = _snapshot(W, b, 0, np.nan, False, reading), _Watch(loss)
    for number, (X, R) in enumerate(chain([first], batches), 1):
        with np.errstate(all="ignore"):  # an overflow is reported below, in words
            error, miss = mean_loss(loss, X @ W.T + b, R)  # miss is (y − r) / n for every output
            W, b = W - rate * miss.T @ X, b - rate * miss.sum(axis=0)
            overflowed = not np.isfinite(error + W.sum() + b.sum())
            diverged = watch.has_diverged(number, np.inf if overflowed else float(error), R)
        if overflowed:
            yield replace(unit, error=np.nan, diverged=True)
            return
        yield (unit := _snapshot(W, b, number, float(error), diverged, reading))


@dataclass
class _Watch:
    """Compares the recent error with the worst that zero weights would give, and warns once."""

    loss: Loss
    untrained: float = 0.0
    recent: float = 0.0
    warned: bool = False

    def has_diverged(self, number: int, error: float, R: Array) -> bool:
        at_zero = np.vdot(R, R) / (2 * len(R)) if self.loss is squared_loss else 1.0
        self.untrained = max(self.untrained, float(at_zero))
        self.recent = 0.9 * self.recent + 0.1 * error  # one example's error is mostly luck
        diverged = self.recent > BLOWN_UP * self.untrained or self.recent == np.inf
        if diverged and not self.warned:
            self.warned = True
            warn(
                f"LMS diverged at update {number}: its error is over {BLOWN_UP} times that of "
                f"zero weights. {TOO_HIGH}",
                TrainingWarning,
            )
        return diverged


def _snapshot(
    W: Array, b: Array, updates: int, error: float, diverged: bool, reading: dict[str, Any]
) -> Unit | Units:
    if len(W) == 1:
        return Unit(W[0], b[0], updates, error, diverged, **reading)
    return Units(W, b, updates, error, diverged, classes=reading.get("classes", np.array([])))


def _reading(output: str, r: Array) -> dict[str, Any]:
    """The `classes` and the `cut` for a learner whose targets are r."""
    if output != "linear":
        labels = _checks.classes(r, "classes")[0]
        if output == "sigmoid" and len(labels) > 2:
            raise ValueError(
                f"There are {len(labels)} classes, but a sigmoid tells two apart. "
                'Use output="softmax".'
            )
        return {"classes": labels}
    targets, first = np.unique(_numbers(r), return_index=True)
    if len(targets) == 2 and r.size == len(r):
        return {"classes": r.ravel()[first], "cut": float(targets.mean())}
    return {"cut": 0.0 if targets.tolist() in ([-1], [1]) else None}


def _arrivals(stream: Iterator[Any], reading: dict[str, Any], output: str) -> Iterator[Batch]:
    """Each pair of the stream, checked, as a batch of one."""
    sizes = None
    for number, pair in enumerate(stream, 1):
        try:
            x, r = pair
            X, R = _checks.numbers("x", x).reshape(1, -1), _targets(np.array([r]), reading, output)
        except (TypeError, ValueError) as reason:
            raise ValueError(f"Item {number} of stream is not a good (x, r): {reason}") from None
        sizes = sizes or (X.size, R.size)
        if (X.size, R.size) != sizes:
            raise ValueError(
                f"Item {number} of stream has {X.size} inputs and {R.size} targets, but the first "
                f"had {sizes[0]} and {sizes[1]}. Give every item the same."
            )
        yield X, R


def _targets(r: Array, reading: dict[str, Any], output: str) -> Array:
    """A row for each example: its numbers, or 0 or 1 for a sigmoid, or a single 1 for softmax."""
    if output == "linear":
        return _numbers(r).reshape(len(r), -1)
    labels = reading["classes"]
    fits_in_memory(len(r) * len(labels), f"{len(labels):,} classes", "Check that r holds labels.")
    R = r.reshape(len(r), 1) == labels
    if not R.any(axis=1).all():
        raise ValueError(f"r is {r.item(0)!r}, which is not among the classes {labels.tolist()}.")
    return np.asarray(R[:, 1:] if output == "sigmoid" else R, float)


def _numbers(r: Array) -> Array:
    try:
        return _checks.numbers("r", r)
    except ValueError:
        if isinstance(r.flat[0], str):
            raise ValueError(
                f"r holds text, such as {r.item(0)!r}, but a linear output learns numbers. "
                'For labels, use output="sigmoid" (two classes) or output="softmax".'
            ) from None
        raise


def _loss(output: str) -> Loss:
    if output not in LOSSES:
        raise ValueError(f"output was {output!r}, but must be one of the words {list(LOSSES)}.")
    return LOSSES[output]
