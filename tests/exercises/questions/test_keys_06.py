"""Lesson 06's questions that computing can settle."""

import numpy as np

import mlpkit as mk

CORNERS, XOR = mk.datasets.xor()


def test_which_function(key):
    names = {(1, 1, 1, 0): "NAND", (0, 0, 0, 1): "AND", (1, 0, 0, 0): "NOR"}
    assert key("06-which-function").startswith(names[tuple(CORNERS @ [-1, -1] + 1.5 > 0)] + ":")


def test_which_feature(key):
    a, b = CORNERS.T
    features = {
        "(x₁ + x₂)²": (a + b) ** 2,
        "x₁² + x₂²": a**2 + b**2,
        "3x₁ - 2x₂": 3 * a - 2 * b,
        "$2^{x_1} + 2^{x_2}$": 2**a + 2**b,
    }
    for name, third in features.items():
        works = mk.linear.novikoff(np.column_stack([a, b, third]), XOR).separable
        assert works == (name == key("06-which-feature"))


def test_count_features(key):
    assert int(key("06-count-features")) == mk.features.polynomial([[2, 3, 5]], degree=2).size


def test_kernel_by_hand(key):
    a, b = mk.features.kernel_features([[1, 2], [2, 1]], degree=2)
    assert int(key("06-kernel-by-hand")) == round(a @ b)
