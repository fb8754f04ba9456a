import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mlpkit as mk
from mlpkit.recurrent import Last, Mean, OutputFeedback, Recurrent, clipped, unfold

BODIES = {
    "hidden": [Recurrent(2, 3)],
    "self": [Recurrent(2, 3, mk.sigmoid, feedback="self")],
    "output": [OutputFeedback(2, 4, 3)],
    "squashed output": [OutputFeedback(2, 4, 3, squash=mk.sigmoid)],
    "stacked": [
        mk.Dense(2, 2, mk.tanh),
        OutputFeedback(2, 3, 2, squash=mk.tanh),
        Recurrent(2, 2, feedback="self"),
        Recurrent(2, 3),
    ],
}
READOUTS = {"last": [Last()], "mean": [Mean()], "every step": []}
every_body = pytest.mark.parametrize("body", BODIES)
every_readout = pytest.mark.parametrize("readout", READOUTS)


def problem(body, readout, steps=5, seed=0):
    net = mk.Network(*BODIES[body], *READOUTS[readout], mk.Dense(3, 2))
    rng = np.random.default_rng(seed)
    w, X = rng.uniform(-1, 1, net.size), rng.normal(size=(4, steps, 2))
    return net, w, X, rng.normal(size=mk.forward(net, w, X).output.shape)


@every_body
@every_readout
@pytest.mark.parametrize("steps", [1, 5])
def test_every_variant_passes_the_gradient_check(body, readout, steps):
    net, w, X, r = problem(body, readout, steps)
    assert mk.check_gradient(mk.error(net, X, r), w) < 1e-7


@every_body
@every_readout
@given(steps=st.integers(1, 7), seed=st.integers(0, 999))
def test_the_unfolded_network_has_the_same_output_and_gradient(body, readout, steps, seed):
    net, w, X, r = problem(body, readout, steps, seed)
    deep, rows = unfold(net, steps), X.reshape(len(X), -1)
    output = mk.forward(deep, deep.tie(w), rows).output
    assert np.abs(output - mk.forward(net, w, X).output).max() < 1e-10
    gradient = deep.fold(mk.error(deep, rows, r)(deep.tie(w))[1])
    assert np.abs(gradient - mk.error(net, X, r)(w)[1]).max() < 1e-10


def test_the_unfolded_network_is_a_network_with_weights_of_its_own():
    net, _, X, r = problem("hidden", "last", 3)
    deep = unfold(net, 3)
    assert isinstance(deep, mk.Network)
    assert deep.size == 3 * (6 + 3) + 2 * 9 + 8
    assert mk.check_gradient(mk.error(deep, X.reshape(4, -1), r), deep.initial_weights()) < 1e-8


def test_a_linear_unit_is_a_leaky_sum():
    net = mk.Network(Recurrent(1, 1, mk.identity))
    z = mk.forward(net, [1, 0.5, 0], np.ones((1, 6, 1))).output
    assert np.allclose(z.ravel(), 2 - 0.5 ** np.arange(6))


def test_self_loops_are_a_diagonal_matrix():
    loops, full = mk.Network(Recurrent(2, 3, feedback="self")), mk.Network(Recurrent(2, 3))
    w, X = loops.initial_weights(), np.random.default_rng(0).normal(size=(4, 6, 2))
    [(W, u, b)] = loops.unpack(w)
    same = full.pack([(W, np.diag(u[:, 0]), b)])
    assert np.allclose(mk.forward(loops, w, X).output, mk.forward(full, same, X).output)
    assert loops.is_bias.sum() == 3


def test_linear_output_feedback_is_hidden_feedback_through_v():
    looped, full = mk.Network(OutputFeedback(2, 3, 1)), mk.Network(Recurrent(2, 3), mk.Dense(3, 1))
    w, X = looped.initial_weights(), np.random.default_rng(0).normal(size=(4, 6, 2))
    [(W, U, b, V, c)] = looped.unpack(w)
    c[:] = 0
    same = full.pack([(W, U @ V, b), (V, c)])
    assert np.allclose(mk.forward(looped, w, X).output, mk.forward(full, same, X).output)


@every_body
def test_no_output_depends_on_the_future(body):
    net, w, X, _ = problem(body, "every step", 8)
    assert np.allclose(mk.forward(net, w, X).output[:, :3], mk.forward(net, w, X[:, :3]).output)


@every_body
def test_float32_stays_and_arguments_are_left_alone(body):
    net, w, X, r = problem(body, "mean")
    w, X = w.astype(np.float32), X.astype(np.float32)
    w.flags.writeable = X.flags.writeable = False
    value, gradient = clipped(mk.error(net, X, r), limit=np.float64(0.01))(w)
    assert value.dtype == gradient.dtype == np.float32


@pytest.mark.parametrize(
    ("gradient", "expected"),
    [
        ([0.3, -0.4], [0.3, -0.4]),
        ([30, -40], [1.2, -1.6]),
        ([3e200, -4e200], [1.2, -1.6]),
        ([0, 0], [0, 0]),
        ([-5], [-2]),
        ([[0.3, 0.4], [3, 4]], [[0.3, 0.4], [1.2, 1.6]]),
    ],
)
def test_clipping_keeps_the_direction_and_the_value(gradient, expected):
    E = mk.Objective(lambda w, rows: (7.0, w))
    value, short = clipped(E, limit=2)(gradient)
    assert value == 7 and np.allclose(short, expected)


NET = mk.Network(Recurrent(2, 3), Last(), mk.Dense(3, 1))


def run(net, X):
    return mk.forward(net, net.initial_weights(), X)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: run(NET, np.ones((4, 0, 2))), "empty sequences"),
        (lambda: run(mk.Network(mk.Dense(2, 2), Mean()), np.ones((4, 0, 2))), "empty sequences"),
        (lambda: run(NET, np.ones((4, 2))), "takes sequences"),
        (lambda: run(NET, np.ones((4, 5, 3))), "2 inputs at each step but gets 3"),
        (lambda: mk.forward(NET, NET.initial_weights(count=2), np.ones((4, 5, 2))), "population"),
        (lambda: Recurrent(2, 3, feedback="output"), "OutputFeedback"),
        (lambda: Recurrent(2, 0), "whole number"),
        (lambda: unfold(NET, 0), "steps"),
        (lambda: unfold(mk.Network(Last()), 2), "must start with"),
        (lambda: unfold(mk.Network(Recurrent(2, 3), mk.Dense(4, 1)), 2), "layer 2"),
        (lambda: run(unfold(NET, 5), np.ones((4, 5, 2))), "reshape"),
        (lambda: unfold(NET, 5).tie(np.ones(3)), "22 weights"),
        (lambda: unfold(NET, 5).fold(np.ones(3)), "gradient has shape"),
        (lambda: clipped(mk.weight_decay(NET, 1), limit=0), "limit"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_an_unfolded_network_is_not_squashed_twice():
    deep = unfold(mk.Network(Recurrent(1, 2), Last(), mk.Dense(2, 1, mk.sigmoid)), 2)
    with pytest.raises(ValueError, match="twice"):
        mk.error(deep, np.eye(2), [0, 1], mk.logistic_loss)
