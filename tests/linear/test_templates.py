"""The increment and decrement rule."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlpkit import datasets, linear


@given(st.integers(0, 999))
def test_each_snapshot_is_one_increment_and_one_decrement(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 2, (9, 5)), np.arange(9) % 3
    W, mistakes, steps = np.zeros((3, 5)), 0, list(linear.template_steps(X, y, epochs=2, seed=seed))
    assert sorted(step.row for step in steps[:9]) == list(range(9))
    for shown, step in enumerate(steps, 1):
        guess = np.argmax(W @ X[step.row])
        W[y[step.row]] += X[step.row]
        W[guess] -= X[step.row]
        mistakes += guess != y[step.row]
        assert np.array_equal(step.W, W)
        assert (step.shown, step.guess, step.mistakes) == (shown, guess, mistakes)


def test_it_stops_once_it_is_right():
    X, y = datasets.blobs(30, classes=3, noise=0.1)
    last = linear.templates(X, y, epochs=100)
    assert last.converged and last.shown < 3000 and np.all(last.classify(X) == y)


def test_it_stops_at_the_limit_and_says_so():
    last = linear.templates(*datasets.xor(), epochs=7)
    assert not last.converged and last.shown == 28


def test_epochs_is_checked_at_the_call():
    with pytest.raises(ValueError, match="epochs"):
        linear.template_steps(*datasets.xor(), epochs=0)
