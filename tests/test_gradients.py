import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mlpkit as mk

X, Y = mk.datasets.blobs(20, classes=3)
NET = mk.mlp([2, 4, 3])
E = mk.error(NET, X, Y, mk.softmax_loss)


def loss(layers):
    return E(NET.pack(layers))[0]


def start(seed=0):
    w = NET.initial_weights(seed)
    return NET.unpack(w), [list(pair) for pair in NET.unpack(E(w)[1])]


@given(st.integers(0, 999), st.integers(0, 2), st.integers(0, 3))
def test_a_right_gradient_passes_and_one_wrong_entry_is_found(seed, row, column):
    weights, gradients = start(seed)
    assert mk.compare_gradients(loss, weights, gradients).ok
    gradients[1][0][row, column] += 1e-3
    found = mk.compare_gradients(loss, weights, gradients)
    assert not found and found.wrong == ["gradients[1][0]"]
    assert f"1 of 12 entries. At [{row}, {column}]" in found.message
    assert np.array_equal(NET.pack(weights), NET.initial_weights(seed))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [(np.negative, "check the sign"), (lambda g: 20 * g, "20 times"), (np.transpose, "has shape")],
)
def test_common_mistakes_are_named(spoil, words):
    weights, gradients = start()
    gradients[0][0] = spoil(gradients[0][0])
    assert words in mk.compare_gradients(loss, weights, gradients).message


@pytest.mark.parametrize("kind", [int, np.float32])
@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_the_verdict_depends_on_neither_the_type_nor_the_scale(kind, scale):
    weights = {"W": np.arange(1, 7, dtype=kind).reshape(2, 3).T, "b": 2}

    def cubes(p):
        return scale * (np.sum(p["W"] ** 3) + p["b"] ** 2)

    right = {"W": scale * 3 * weights["W"] ** 2, "b": scale * 4}
    assert mk.compare_gradients(cubes, weights, right).ok
    assert mk.compare_gradients(cubes, weights, right | {"b": scale * 2}).wrong == [
        "gradients['b']"
    ]


def test_a_large_array_is_sampled():
    W = np.ones((300, 300))
    assert "200 sampled" in mk.compare_gradients(lambda p: p[0].sum(), [W], [W]).message


def test_a_loss_that_cannot_be_checked_is_explained():
    weights, gradients = start()
    assert (
        "never changed" in mk.compare_gradients(lambda _: loss(weights), weights, gradients).message
    )
    rng = np.random.default_rng(0)
    for bad, words in (lambda p: rng.random(), "new value"), (lambda p: (1, p), "one number"):
        with pytest.raises(ValueError, match=words):
            mk.compare_gradients(bad, weights, gradients)
    with pytest.raises(ValueError, match="one gradient for each"):
        mk.compare_gradients(loss, weights, gradients[:1])
