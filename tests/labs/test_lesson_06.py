from itertools import product

import numpy as np
import pytest
from lab_driver import Driver, in_view

from mlpkit.labs.lesson_06 import CORNERS, TABLES, XOR, XorInequalities


@pytest.mark.parametrize("function", TABLES)
def test_all_four_inequalities_can_hold_except_for_xor(function):
    grid = product(np.linspace(-2, 2, 9), repeat=3)
    most = max(XorInequalities(function, *weights).holds.sum() for weights in grid)
    assert most == (3 if function == "XOR" else 4)


def test_rounding_does_not_break_a_tie():
    assert XorInequalities("XOR", -0.3, 0.1, 0.2).holds[3]


@pytest.mark.parametrize("lift", [0.05, 1])
@pytest.mark.parametrize("feature", ["x₁x₂", "(x₁ − x₂)²"])
def test_any_lift_by_a_product_separates_xor_and_stays_in_view(feature, lift):
    lab = Driver("xor_lifted", feature=feature, lift=lift)
    assert np.array_equal(lab.scene.plane.classify(lab.scene.raised(CORNERS)), XOR)
    for turn in range(-90, 91, 45):
        assert all(in_view(lab.panels["space"], mark) for mark in lab.set(turn=turn).marks("space"))


@pytest.mark.parametrize(("feature", "lift"), [("x₁x₂", 0), ("x₁²", 1), ("(x₁ + x₂)/2", 0.35)])
def test_other_features_and_no_lift_do_not(feature, lift):
    assert Driver("xor_lifted", feature=feature, lift=lift).scene.plane is None
