"""Lesson 12's questions that computing can settle, on a fine grid of one weight."""

import numpy as np
import pytest

w = np.linspace(-10, 10, 20_001)


def variance(values, density):
    return np.average((values - np.average(values, weights=density)) ** 2, weights=density)


def test_one_weight_peak(key):
    posterior = np.exp(-(w**2) / 2) * np.exp(-((6 - 3 * w) ** 2) / 2)
    assert key("12-one-weight-peak") == f"w = {w[posterior.argmax()]:.1f}"


def test_slide_variance(key):
    assert key("12-slide-variance") == f"1/{1 / variance(w, np.exp(-4 * w**2)):.0f}"


def test_variance_of_a_line(key):
    posterior = np.exp(-((w - 3) ** 2) / (2 * 0.5))
    assert float(key("12-variance-of-a-line")) == pytest.approx(variance(4 * w, posterior))
