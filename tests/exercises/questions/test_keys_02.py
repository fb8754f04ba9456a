"""Lesson 02's questions that computing can settle."""

from ast import literal_eval

import numpy as np
import pytest

from mlpkit.linear import fisher, fisher_criterion

SQUARE, LABELS = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]]) / 8**0.5, np.repeat([0, 1], 4)


def classes(widths, gap):
    """Two rectangles, whose within-class scatter is diagonal with the squares of `widths`."""
    return np.vstack([SQUARE * widths, SQUARE * widths + gap]), LABELS


def test_criterion_by_hand(key):
    J = fisher_criterion([[0], [2], [4], [6]], [0, 0, 1, 1], [1])
    assert float(key("02-criterion-by-hand")) == pytest.approx(J)


def test_double_w(key):
    once, twice = fisher_criterion(*classes([3, 1], 3), [[1, 2], [2, 4]])
    assert (key("02-double-w") == "It stays the same") == np.isclose(once, twice)


def test_direction_by_hand(key):
    w = fisher(*classes([3, 1], 3)).w
    assert literal_eval(key("02-direction-by-hand")) == pytest.approx(w / w[0], rel=1e-4)


def test_round_classes(key):
    w = fisher(*classes(2, [1, 5])).w
    assert key("02-round-classes") == str(np.allclose(w / w[0], [1, 5]))


def test_change_the_unit(key):
    X, y = classes([3, 1], 1)
    metres, millimetres = fisher(X, y), fisher(X * [1000, 1], y)
    assert millimetres.w[0] == pytest.approx(metres.w[0] / 1000)
    assert millimetres.scores(X * [1000, 1]) == pytest.approx(metres.scores(X))
    assert key("02-change-the-unit") == "Its weight shrinks, and the decisions stay"


def test_ring(key):
    J = fisher_criterion(np.vstack([SQUARE, 5 * SQUARE]), LABELS, [[1, 0], [1, 2]])
    assert key("02-ring") == f"J is {J.max():.0f} in every direction"
