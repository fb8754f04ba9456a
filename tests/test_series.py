import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mlpkit as mk
from mlpkit.series import resample, run_free, split, time_delay, windows


def test_windows_by_hand():
    X, r = windows(pd.Series([5, 11, 16, 23, 36]), 3)
    assert X.tolist() == [[5, 11, 16], [11, 16, 23]] and r.tolist() == [23, 36]
    X, r = windows([[1, 2], [3, 4], [5, 6]], 2)
    assert X.tolist() == [[1, 2, 3, 4]] and r.tolist() == [[5, 6]]


@given(lags=st.integers(1, 6), lengths=st.lists(st.integers(1, 9), min_size=1, max_size=4))
def test_no_period_holds_a_value_from_a_later_one(lags, lengths):
    years = np.arange(1700, 1760)
    ends = 1699 + lags + np.cumsum(lengths)
    periods = split(years, lags, times=years, ends=ends)  # each value is its own date
    assert [len(r) for _, r in periods] == lengths
    assert all(r[-1] == end and np.all(r[:, None] > X) for (X, r), end in zip(periods, ends))


def test_steps_count_from_zero_without_times():
    [(_, r)] = split(np.arange(10), 2, ends=[4])
    assert r.tolist() == [2, 3, 4]


def test_running_free_continues_the_fibonacci_numbers():
    net = mk.mlp([2, 1])
    assert run_free(net, [1, 1, 0], [1, 1], steps=4).tolist() == [2, 3, 5, 8]
    assert run_free(net, [1, 1, 0], [[1, 1], [2, 1]], steps=2).tolist() == [[2, 3], [3, 4]]
    assert run_free(net, [[1, 1, 0], [0, 2, 0]], [1, 1], steps=2).tolist() == [[2, 3], [2, 4]]


def test_running_free_with_two_numbers_a_step():
    net = mk.mlp([4, 2])
    repeat = net.pack([(np.eye(2, 4), [0, 0])])
    assert run_free(net, repeat, [1, 2, 3, 4], steps=3).tolist() == [[1, 2], [3, 4], [1, 2]]


@given(length=st.integers(1, 20), steps=st.integers(2, 20))
def test_resampling_is_linear_interpolation(length, steps):
    x = np.random.default_rng(length).normal(size=(length, 2))
    at = np.linspace(0, length - 1, steps)
    expected = np.transpose([np.interp(at, range(length), column) for column in x.T])
    assert np.allclose(resample([x, np.ones((3, 2))], steps=steps)[0], expected)
    assert resample([x.astype(np.float32)], steps=steps).dtype == np.float32


NET = time_delay([2, 3, 4], windows=[3, 2])


def run(X):
    return mk.forward(NET, NET.initial_weights(), X).output


@given(steps=st.integers(4, 12))
def test_a_time_delay_network_is_correlation_then_a_mean(steps):
    x = z = np.random.default_rng(steps).normal(size=(steps, 2))
    for (W, b), f in zip(NET.unpack(NET.initial_weights()), [np.tanh, mk.identity]):
        filters = W.reshape(len(W), -1, z.shape[1])
        z = f(np.transpose([sum(map(np.correlate, z.T, unit.T)) for unit in filters]) + b)
    assert np.allclose(run([x]), z.mean(axis=0))


def test_a_time_delay_network_passes_the_gradient_check():
    X = np.random.default_rng(0).normal(size=(4, 7, 2))
    E = mk.error(NET, X, [0, 1, 2, 3], mk.softmax_loss)
    assert mk.check_gradient(E, NET.initial_weights()) < 1e-8


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: windows([], 2), "series is empty"),
        (lambda: windows([1, 2, 3], 3), "3 steps, too few for a window of 3"),
        (lambda: windows([1, np.nan, 3], 1), "NaN"),
        (lambda: windows([1, 2, 3], 0), "lags"),
        (lambda: windows(np.ones((4, 2, 2)), 1), "must be"),
        (lambda: split(range(9), 2, ends=[6, 4]), "no windows"),
        (lambda: split(range(9), 2, ends=[1]), "from 2 to 8"),
        (lambda: split(range(9), 2, ends=[]), "no windows"),
        (lambda: split([1, 2, 3], 1, ends=[2], times=[3, 2, 1]), "rising"),
        (lambda: run_free(mk.mlp([2, 1]), [1, 1, 0], [1, 1, 1], steps=2), "takes 2 inputs"),
        (lambda: run_free(mk.mlp([1, 1]), [1e100, 0], [1], steps=9), "overflow after 3"),
        (lambda: resample([], steps=4), "sequences is empty"),
        (lambda: resample([[1, 2], []], steps=4), r"sequences\[1\] is empty"),
        (lambda: resample([np.ones((3, 2)), np.ones((2, 3))], steps=4), "3 inputs"),
        (lambda: time_delay([2, 3, 4], windows=[3]), "one window"),
        (lambda: time_delay([2, 3], windows=[0]), "window"),
        (lambda: run(np.ones((1, 2, 2))), "2 steps is shorter than its window of 3"),
        (lambda: run(np.ones((1, 0, 2))), "0 steps is shorter"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_predictions_that_blow_up_are_reported_once():
    with pytest.warns(RuntimeWarning, match="blew up") as caught:
        ahead = mk.series.run_free(mk.mlp([1, 1]), [[2, 0], [3, 0]], [1], steps=30)
    assert len(caught) == 1 and ahead[0, -1] == 2**30
