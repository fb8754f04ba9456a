"""Lesson 14's questions that computing can settle."""

import mlpkit as mk

LINE, COPY_INPUT = mk.mlp([1, 1]), [1.0, 0.0]


def test_two_paths(key):
    _, gradient = mk.hints.invariance(LINE, [[2]], [[5]])(COPY_INPUT)
    assert int(key("14-two-paths")) == gradient[0]


def test_interval_cost(key):
    cost, _ = mk.hints.interval(LINE, [[12]], low=4, high=10)(COPY_INPUT)
    assert int(key("14-interval-cost")) == cost


def test_inside_the_interval(key):
    _, gradient = mk.hints.interval(LINE, [[5]], low=4, high=10)(COPY_INPUT)
    assert key("14-inside-the-interval") == str(gradient.any())
