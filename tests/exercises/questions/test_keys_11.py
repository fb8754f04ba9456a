"""Lesson 11's questions that computing can settle."""

import numpy as np
import pytest

import mlpkit as mk

UNIT = mk.mlp([1, 1])


def test_count_weights(key):
    assert int(key("11-count-weights")) == mk.mlp([4, 5, 3]).size


def test_patience(key):
    errors = iter([9, 6, 7, 5, 6, 7, 4, 5])
    validation = mk.Objective(lambda w, rows: (np.float64(next(errors)), w))
    descent = mk.descend(mk.weight_decay(UNIT, 1), [1.0, 0], rate=0.1, epochs=8)
    best = mk.regularization.early_stopping(descent, validation, patience=2)
    assert int(key("11-patience")) == best.epoch


def test_decay_step(key):
    E = mk.error(UNIT, [[1.0]], [3.0]) + mk.weight_decay(UNIT, 0.5)  # ∂E/∂w = 4 − 3
    w = mk.train(E, [4.0, 0], rate=0.1, epochs=1).w
    assert float(key("11-decay-step")) == pytest.approx(w[0])


def test_decay_makes_zeros(key):
    w = mk.train(mk.weight_decay(UNIT, 1), [1.0, 0], rate=0.1, epochs=10).w
    assert key("11-decay-makes-zeros") == f"About {w[0]:.2f}"
