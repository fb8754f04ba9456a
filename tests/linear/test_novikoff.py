import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.svm import LinearSVC

import mlpkit as mk
from mlpkit.linear import novikoff


def test_two_points_by_hand():
    found = novikoff([[-2], [2]], ["a", "b"])
    assert (found.radius, found.margin, found.bound) == pytest.approx((5**0.5, 2, 1.25))
    assert found.widest.classify([[-0.1], [0.1]]).tolist() == ["a", "b"]


@pytest.mark.parametrize("seed", range(5))
def test_the_margin_is_a_support_vector_machines(seed):
    X, y = mk.datasets.blobs(30, noise=0.2, seed=seed)
    machine = LinearSVC(C=1e6, loss="hinge", tol=1e-9, max_iter=10**6, random_state=0).fit(X, y)
    theirs = 1 / np.linalg.norm([*machine.coef_[0], *machine.intercept_])
    assert novikoff(X, y).margin == pytest.approx(theirs, rel=1e-5)


@settings(max_examples=150)
@given(st.integers(0, 9999), st.integers(1, 4), st.integers(2, 10))
def test_separability_is_a_linear_programs_even_with_ties(seed, inputs, count):
    X = np.random.default_rng(seed).integers(-2, 3, (count, inputs))
    r = (-1) ** np.arange(count)
    points = r[:, None] * np.insert(X, 0, 1, axis=1)
    program = linprog(np.zeros(inputs + 1), -points, -np.ones(count), bounds=(None, None))
    assert novikoff(X, r).separable == program.success


def test_xor_has_no_margin_and_no_bound():
    found = novikoff(*mk.datasets.xor())
    assert (found.margin, found.bound, found.widest) == (0, np.inf, None)


def test_a_very_thin_margin_is_found():
    X, y = mk.datasets.sonar()
    assert np.array_equal(novikoff(X, y).widest.classify(X), y)
