"""Lesson 18's questions that computing can settle."""

import numpy as np

import mlpkit as mk
from mlpkit.recurrent import Last, Recurrent, clipped, unfold

UNIT, HALVING = mk.Network(Recurrent(1, 1, mk.identity), Last()), [1, 0.5, 0]


def test_state_by_hand(key):
    assert int(key("18-state-by-hand")) == mk.forward(UNIT, HALVING, [[[4], [2], [1]]]).output


def test_sum_over_copies(key):
    deep = unfold(UNIT, steps=4)
    gradient = np.zeros(deep.size)
    gradient[deep.tie(HALVING) == 0.5] = [0.5, -2, 4.5]
    assert int(key("18-sum-over-copies")) == deep.fold(gradient)[1]


def test_vanishing(key):
    trace = mk.forward(UNIT, HALVING, np.ones((1, 11, 1)))
    deltas = mk.backprop(UNIT, HALVING, trace, [[1.0]]).deltas[0]
    assert key("18-vanishing") == f"About {deltas[0, 0, 0]:.3f}"


def test_clipping(key):
    E = mk.error(UNIT, [[[1e-3]]], [0.0])
    before, after = (np.linalg.norm(objective(HALVING)[1]) for objective in (E, clipped(E)))
    assert key("18-clipping") == str(after > before)


def test_longer_than_trained(key):
    outputs = mk.forward(UNIT, HALVING, np.eye(80)[:, :, None]).output  # one input on at a time
    assert key("18-longer-than-trained") == f"All {np.count_nonzero(outputs)} of them"
