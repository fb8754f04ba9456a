"""Lesson 08's questions that computing can settle."""

import numpy as np
import pytest

import mlpkit as mk


def test_paths_add(key):
    def error(a):  # the targets make the output deltas 2 and 4 at a = 0
        return 0.5 * np.sum((np.array([3, -1]) * mk.sigmoid(a) - [-0.5, -4.5]) ** 2)

    assert float(key("08-paths-add")) == pytest.approx((error(1e-6) - error(-1e-6)) / 2e-6)
