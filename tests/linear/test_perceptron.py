import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron

import mlpkit as mk
from mlpkit import features, linear

CORNERS, XOR = mk.datasets.xor()
AND = np.array([0, 0, 0, 1])
both_forms = pytest.mark.parametrize("learn", [linear.perceptron, linear.dual_perceptron])
all_steps = pytest.mark.parametrize(
    "steps", [linear.perceptron_steps, linear.dual_perceptron_steps]
)


def separable(seed, inputs=3):
    X = np.random.default_rng(seed).normal(size=(40, inputs))
    X = X[np.abs(X.sum(axis=1) - 0.3) > 0.2]
    return X, X.sum(axis=1) > 0.3


@both_forms
def test_and_takes_the_counts_worked_by_hand(learn):
    unit = learn(CORNERS, AND)
    assert unit.counts.tolist() == [2, 5, 4, 7] and unit.updates == 18 and unit.converged
    assert unit.scores(CORNERS).tolist() == [-4, -2, -1, 1] and unit.bias == -4


@given(st.integers(0, 999), st.integers(1, 5))
def test_it_is_scikit_learns_perceptron_and_keeps_novikoffs_bound(seed, inputs):
    X, y = separable(seed, inputs)
    ours = linear.perceptron(X, y)
    theirs = Perceptron(shuffle=False, tol=None, max_iter=ours.updates).fit(X, y)
    np.testing.assert_allclose([*ours.w, ours.bias], [*theirs.coef_[0], *theirs.intercept_])
    assert ours.updates <= linear.novikoff(X, y).bound


@given(st.integers(0, 999), st.integers(1, 3))
def test_the_kernel_form_makes_the_same_updates_as_explicit_features(seed, degree):
    X, y = separable(seed)
    Phi, kernel = features.kernel_features(X, degree=degree), features.polynomial_kernel
    primal = list(linear.perceptron_steps(Phi, y))
    dual = list(linear.dual_perceptron_steps(X, y, kernel=kernel(degree=degree)))
    assert [step.row for step in primal] == [step.row for step in dual]
    for one, other in zip(primal, dual):
        np.testing.assert_allclose(one.scores(Phi), other.scores(X), atol=1e-8)


def test_a_gaussian_kernel_learns_the_spirals():
    X, y = mk.datasets.spirals()
    unit = linear.dual_perceptron(X, y, kernel=features.gaussian_kernel(width=0.5))
    assert unit.converged and np.array_equal(unit.classify(X), y)


@both_forms
@pytest.mark.parametrize("labels", [[0, 1], [-1, 1], ["no", "yes"], [False, True]])
def test_any_two_labels_give_the_same_classifier(learn, labels):
    y = [labels[k] for k in AND]
    unit = learn(pd.DataFrame(CORNERS), pd.Series(y))
    assert unit.scores(CORNERS.tolist()).tolist() == [-4, -2, -1, 1]
    assert unit.classify(CORNERS).tolist() == y


@both_forms
def test_it_stops_at_the_limit_and_says_so(learn):
    with pytest.warns(RuntimeWarning, match="limit of 50 updates"):
        unit = learn(CORNERS, XOR, limit=50)
    assert unit.updates == 50 and not unit.converged
    assert learn(CORNERS, AND, limit=18).converged  # with no warning, which would be an error


@all_steps
def test_snapshots_are_kept_as_they_were(steps):
    snapshots = list(steps(CORNERS, AND))
    assert [step.updates for step in snapshots] == list(range(1, 19))
    assert [step.converged for step in snapshots] == [False] * 17 + [True]
    assert snapshots[0].scores(CORNERS).tolist() == [-1] * 4


def test_it_goes_on_from_a_snapshot_and_takes_in_new_rows():
    whole = list(linear.perceptron_steps(CORNERS, AND))
    rest = linear.perceptron_steps(CORNERS, AND, start=whole[6])
    assert [step.row for step in rest] == [step.row for step in whole[7:]]
    X, y = np.vstack([CORNERS, [0.7, 0.7]]), np.append(AND, 1)
    first, *_, last = linear.perceptron_steps(X, y, start=whole[-1])
    assert (first.row, first.updates) == (4, 19) and last.converged
    np.testing.assert_allclose(last.w, (last.counts * (2 * y - 1)) @ X)
    with pytest.raises(ValueError, match="start must be"):
        linear.perceptron_steps(CORNERS, AND, start=last)


@all_steps
@pytest.mark.parametrize(
    ("X", "y", "options", "message"),
    [
        (CORNERS, [1, 1, 1, 1], {}, "only one class"),
        (CORNERS, [0, 1, 2, 2], {}, "3 classes"),
        (np.empty((0, 2)), [], {}, "no rows"),
        ([[np.nan], [1]], [0, 1], {}, "NaN"),
        (CORNERS, AND, {"limit": 0}, "limit must be"),
    ],
)
def test_bad_input_is_named_at_the_call(steps, X, y, options, message):
    with pytest.raises(ValueError, match=message):
        steps(X, y, **options)


@pytest.mark.parametrize("kernel", ["rbf", features.gaussian_kernel, lambda A, B: 1.0])
def test_what_is_not_a_kernel_is_refused(kernel):
    with pytest.raises(ValueError, match="kernel was"):
        linear.dual_perceptron_steps(CORNERS, AND, kernel=kernel)


def test_on_uncentred_inputs_it_advises_what_works():
    X = np.array([[150, 50], [160, 55], [165, 62], [170, 75], [180, 80], [190, 95]])
    y = [0, 0, 0, 1, 1, 1]
    with pytest.warns(RuntimeWarning, match=r"Column 0 .* mean 169 .*datasets\.standardize"):
        mk.linear.perceptron(X, y, limit=20)
    assert mk.linear.perceptron(mk.datasets.standardize(X), y, limit=20).converged
    with pytest.warns(RuntimeWarning, match="examples. Either the classes cannot be separated"):
        mk.linear.perceptron(CORNERS, XOR)
