"""Lesson 10's questions that computing can settle."""

import numpy as np
import pytest

import mlpkit as mk


def test_largest_rate(key):
    def distance_after_descent(rate):
        w = np.ones(2)
        for _ in range(1000):
            w = w - rate * np.array([2, 10]) * w
        return np.linalg.norm(w)

    limit = float(key("10-largest-rate"))
    assert distance_after_descent(0.99 * limit) < 1e-6 < 1 < distance_after_descent(1.01 * limit)


def test_second_step(key):
    slopes = iter([4, 3])  # the first makes the change −0.4
    E = mk.Objective(lambda w, rows: (np.float64(1), np.full(1, next(slopes))))
    first, second = mk.descend(E, [0.0], rate=0.1, momentum=0.5, epochs=2)
    assert float(key("10-second-step")) == pytest.approx(second.w[0] - first.w[0])


def test_adapt_twice(key):
    rule = mk.convergence.adaptive_rate(0.7, increase=0.1, decrease=0.25)
    rate = rule.adjust(rule.adjust(rule.start, 2, 1), 1, 2)
    assert float(key("10-adapt-twice")) == pytest.approx(rate)


def test_equal_start(key):
    net = mk.mlp([2, 10, 1], hidden=mk.sigmoid)
    E = mk.error(net, *mk.datasets.xor())
    (W, _), _ = net.unpack(mk.train(E, np.full(net.size, 0.5), rate=0.1, epochs=9, batch_size=1).w)
    assert np.allclose(W, W[0]) and not np.allclose(W, 0.5)
    assert key("10-equal-start") == "They change, but stay the same as each other"


def test_input_ten_times(key):
    def curvature(x):
        E = mk.error(mk.mlp([1, 1]), x, [1, 2])
        return E([1, 0])[0] - 2 * E([0, 0])[0] + E([-1, 0])[0]

    factor = curvature([[10], [30]]) / curvature([[1], [3]])
    assert key("10-input-ten-times") == f"It becomes {factor:.0f} times larger"
