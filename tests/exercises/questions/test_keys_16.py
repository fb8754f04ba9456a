"""Lesson 16's questions that computing can settle."""

from itertools import product

import numpy as np
import pytest

import mlpkit as mk
from mlpkit.autoencoders import autoencoder

X = np.array(list(product([-1, 1], repeat=3))) * np.sqrt([10, 4, 2])


def trained(net):
    return mk.train(mk.error(net, X, X), net.initial_weights(), rate=0.02, epochs=600)


def test_least_error(key):
    assert float(key("16-least-error")) == pytest.approx(trained(autoencoder([3, 1])).errors[-1])


def test_same_axes(key):
    net = autoencoder([3, 2])
    run = trained(net)
    (W, _), _ = net.unpack(run.w)
    assert run.errors[-1] == pytest.approx(1)
    assert key("16-same-axes") == str(np.allclose(W[0, 1:], 0, atol=0.01))


def test_two_units_four_patterns(key):
    net, patterns = autoencoder([5, 2], code=mk.sigmoid), np.eye(5)
    E = mk.error(net, patterns, patterns, mk.softmax_loss)
    w = mk.train(E, net.initial_weights(), rate=1, momentum=0.9, epochs=300).w
    right = mk.accuracy(mk.forward(net, w, patterns).output, range(5))
    assert key("16-two-units-four-patterns") == str(right == 1)
