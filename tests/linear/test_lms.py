import weakref
from itertools import count, islice

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mlpkit as mk
from mlpkit.linear import lms, lms_steps, lms_stream

X, y = mk.datasets.blobs(12, classes=3)
TARGETS = {"linear": X @ [[1, 2], [3, 4]] + 1, "sigmoid": y == 0, "softmax": y}
LOSSES = {"linear": mk.squared_loss, "sigmoid": mk.logistic_loss, "softmax": mk.softmax_loss}


def test_one_update_by_hand():
    unit = lms([[2, -1]], [3], rate=0.1, epochs=1)
    assert [*unit.w, unit.bias, unit.error] == pytest.approx([0.6, -0.3, 0.3, 4.5])


def test_batch_learning_reaches_least_squares_on_the_cars():
    cars, mpg = mk.datasets.auto_mpg()
    cars = mk.datasets.standardize(cars)
    unit = lms(cars, mpg, rate=0.4, epochs=1500, batch_size=None)
    best = np.linalg.lstsq(np.insert(cars, 0, 1, axis=1), mpg)[0]
    np.testing.assert_allclose([unit.bias, *unit.w], best, atol=1e-6)


@given(st.sampled_from(list(LOSSES)), st.sampled_from([1, 5, None]), st.integers(0, 99))
def test_it_is_descent_on_a_network_with_no_hidden_layer(output, batch_size, seed):
    options = {"rate": 0.2, "epochs": 3, "batch_size": batch_size, "seed": seed}
    scores = lms(X, TARGETS[output], output=output, **options).scores(X).reshape(len(X), -1)
    net = mk.mlp([2, scores.shape[1]])
    run = mk.train(mk.error(net, X, TARGETS[output], LOSSES[output]), np.zeros(net.size), **options)
    np.testing.assert_allclose(scores, mk.forward(net, run.w, X).output)


@pytest.mark.parametrize("output", LOSSES)
def test_a_stream_learns_as_the_same_examples_stored(output):
    r, order = TARGETS[output], np.random.default_rng(0).permutation(len(X))
    classes = None if output == "linear" else r
    *_, last = lms_stream(zip(X[order], r[order]), rate=0.2, output=output, classes=classes)
    np.testing.assert_allclose(
        last.scores(X), lms(X, r, rate=0.2, epochs=1, output=output).scores(X)
    )


def test_an_endless_stream_is_neither_read_ahead_nor_kept():
    sent = []

    def stream():
        for t in count():
            x = np.array([np.sin(t)])
            sent.append(weakref.ref(x))
            yield x, 2 * x[0] + 1

    learner = lms_stream(stream(), rate=0.3)
    snapshots = list(islice(learner, 200))
    assert len(sent) == 200 and sum(x() is not None for x in sent) <= 2
    assert [*snapshots[-1].w, snapshots[-1].bias] == pytest.approx([2, 1])
    assert list(lms_stream([], rate=0.3)) == []


@pytest.mark.parametrize("output", ["sigmoid", "softmax"])
@pytest.mark.parametrize("labels", [[0, 1], [-1, 1], ["no", "yes"]])
def test_any_labels_give_the_same_classifier(output, labels):
    options, named = {"rate": 0.5, "epochs": 9, "output": output}, np.take(labels, y == 0)
    unit = lms(pd.DataFrame(X), pd.Series(named), **options)
    np.testing.assert_allclose(unit.scores(X), lms(X, y == 0, **options).scores(X))
    assert np.array_equal(unit.classify(X), named)


def test_divergence_stops_at_finite_weights_and_warns():
    with pytest.warns(RuntimeWarning, match="diverged at update"):
        *_, before, last = lms_steps(X, y, rate=50, epochs=100)
    assert last.diverged and np.isnan(last.error) and np.array_equal(last.w, before.w)


@pytest.mark.parametrize("unit_of_r", [1e-6, 1, 1e6])
@pytest.mark.parametrize(("batch_size", "rate"), [(None, 2.5), (1, 2.5), (5, 3)])
def test_a_blow_up_short_of_overflow_is_reported_once(batch_size, rate, unit_of_r):
    with pytest.warns(RuntimeWarning, match="lower the rate") as caught:
        unit = lms(X, unit_of_r * y, rate=rate, epochs=20, batch_size=batch_size)
    assert len(caught) == 1 and unit.diverged and np.isfinite(unit.error)


def test_a_rate_just_below_the_stable_limit_is_quiet_and_one_just_above_is_not():
    cars, mpg = mk.datasets.auto_mpg()
    cars = mk.datasets.standardize(cars)
    stable = 2 / np.linalg.eigvalsh(np.corrcoef(cars.T)).max()
    assert not lms(cars, mpg, rate=0.98 * stable, epochs=300, batch_size=None).diverged
    with pytest.warns(RuntimeWarning, match="diverged"):
        assert lms(cars, mpg, rate=1.02 * stable, epochs=300, batch_size=None).diverged


@pytest.mark.parametrize("output", LOSSES)
def test_noisy_online_learning_is_quiet(output):
    points, labels = mk.datasets.blobs(200, noise=1)
    assert not any(
        unit.diverged for unit in lms_steps(points, labels, rate=0.2, epochs=2, output=output)
    )


def test_a_stream_that_recovers_from_a_wild_example_goes_on():
    calm = [([np.sin(t)], 2 * np.sin(t)) for t in range(400)]
    with pytest.warns(RuntimeWarning, match="diverged at update 401") as caught:
        *_, unit = lms_stream([*calm, ([300], 0), *calm], rate=0.3)
    assert len(caught) == 1 and not unit.diverged and unit.w == pytest.approx([2])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rate": 0}, "rate must be"),
        ({"epochs": 0}, "epochs must be"),
        ({"batch_size": 0.5}, "batch_size must be"),
        ({"output": mk.sigmoid}, "one of the words"),
        ({"output": "sigmoid"}, "3 classes"),
        ({"output": "softmax", "r": 0 * y}, "only one class"),
        ({"r": y[1:]}, "r has 11 rows"),
        ({"r": y * np.nan}, "r holds NaN"),
        ({"X": X[:0], "r": []}, "no rows"),
    ],
)
def test_bad_input_is_named_at_the_call(changes, message):
    with pytest.raises(ValueError, match=message):
        lms_steps(**{"X": X, "r": y, "rate": 0.1, "epochs": 1} | changes)


@pytest.mark.parametrize(
    ("second", "message"),
    [(([1, 2], 0), "2 inputs"), (([np.nan], 0), "x holds NaN"), (([1], "c"), "'c'"), (5, "int")],
)
def test_a_bad_item_of_a_stream_is_named(second, message):
    with pytest.raises(ValueError, match=f"Item 2 .*{message}"):
        list(lms_stream([([1], 0), second], rate=0.1, output="sigmoid", classes=[0, 1]))


def test_a_classifier_on_a_stream_must_be_told_its_classes():
    with pytest.raises(ValueError, match="classes was None"):
        lms_stream([], rate=0.1, output="softmax")
