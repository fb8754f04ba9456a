"""Every pairing of output unit, loss and labels is scored rightly, or says what to do."""

import itertools
import re
import warnings

import numpy as np
import pytest
from scipy.special import expit, softmax

import mlpkit as mk

pytestmark = pytest.mark.filterwarnings("error")

INDEX = np.arange(24) % 2
X = (2 * INDEX - 1 + np.random.default_rng(0).normal(0, 0.15, 24))[:, None]
LABELS = [(0, 1), (-1, 1), (1, 2), (False, True), (0.1, 0.9), (2, 7), ("no", "yes"), ("10", "2")]
OUTPUTS = [mk.identity, mk.sigmoid, mk.tanh, mk.relu, mk.threshold]
LOSSES = [mk.squared_loss, mk.logistic_loss, mk.softmax_loss]


@pytest.mark.parametrize(
    ("output", "loss", "labels", "width"),
    list(itertools.product(OUTPUTS, LOSSES, LABELS, [1, 2])),
    ids=str,
)
@pytest.mark.parametrize("named", [False, True])
def test_every_pairing_is_right_or_says_what_to_do(output, loss, labels, width, named):
    y, net = np.array(labels)[INDEX], mk.mlp([1, width], output=output)
    options = {"names": labels} if named else {}
    try:
        E = mk.error(net, X, y, loss, **options)
        w = mk.train(E, [0.1] * net.size, rate=0.5, epochs=150).w
    except (ValueError, Warning) as refusal:
        assert re.search("Use|use|Leave|Give", str(refusal))
        return
    scores = mk.forward(net, w, X).output
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        mk.accuracy(scores, y, **options)
    if said:
        assert loss is mk.squared_loss
        options["cut"] = float(re.search(r"cut=([\d.]+\d)", str(said[0].message))[1])
    assert mk.accuracy(scores, y, **options) == 1
    assert np.array_equal(mk.classify(scores, **options | {"names": labels}), y)
    if loss is not mk.squared_loss:
        assert np.array_equal(mk.probabilities(scores)[:, -1] > 0.5, INDEX)
    elif named or labels == (0, 1):
        with pytest.warns(UserWarning, match="probabilities already"):
            mk.probabilities(scores)


def test_xor_by_a_sigmoid_output_keeps_its_cut_and_warns():
    outputs, y = [[0], [0.99], [1], [0.01]], [0, 1, 1, 0]
    with pytest.warns(UserWarning, match=r"cut=0\.5") as said:
        assert mk.accuracy(outputs, y) == 0.5
    assert said[0].filename == __file__
    assert mk.accuracy(outputs, y, cut=0.5) == 1 and mk.accuracy(outputs, y, cut=0) == 0.5


@pytest.mark.parametrize("names", [mk.datasets.FASHION_CLASSES, ["2", "10", "100"]])
def test_names_keep_their_order_and_classes_say_that_they_are_sorted(names):
    scores = np.eye(len(names))
    assert mk.classify(scores, names=names).tolist() == list(names)
    assert mk.accuracy(scores, names, names=names) == 1
    with pytest.warns(UserWarning, match="names="):
        assert mk.classify(scores, classes=names).tolist() == sorted(names)


def test_flat_scores_are_one_example_with_a_warning():
    o = np.array([-2.0, 0.5, 3.0])
    with pytest.warns(UserWarning, match=r"scores\[:, None\]"):
        assert np.allclose(mk.probabilities(o), softmax(o))
    assert np.allclose(mk.probabilities(o[:, None])[:, 0], expit(o))
    assert np.allclose(mk.probabilities(o, raw=True), softmax(o))


def test_a_subset_that_lacks_a_class_can_be_scored():
    with pytest.warns(UserWarning, match="classes="):
        mk.accuracy([[-9.0]], [1])
    assert mk.accuracy([[-9.0]], [1], classes=[1, 2]) == 1

    flowers, y = mk.datasets.iris()
    net, rest = mk.mlp([4, 3]), np.flatnonzero(y != "setosa")
    w = net.initial_weights()
    scores = mk.forward(net, w, flowers).output
    for call in mk.accuracy, mk.softmax_loss:
        with pytest.raises(ValueError, match="classes="):
            call(scores[rest], y[rest])
    right = mk.classify(scores, classes=y) == y
    assert mk.accuracy(scores[rest], y[rest], classes=y) == right[rest].mean()
    part = mk.error(net, flowers[rest], y[rest], mk.softmax_loss, classes=y)
    assert part(w)[0] == pytest.approx(mk.error(net, flowers, y, mk.softmax_loss)(w, rest)[0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cut": 0.5}, "one score a row"),
        ({"names": ["a", "a"]}, "2 different labels"),
        ({"names": ["a", "b"]}, "not among"),
        ({"names": [0, 1], "classes": [0, 1]}, "not both"),
    ],
)
def test_bad_options_name_their_cause(options, message):
    with pytest.raises(ValueError, match=message):
        mk.accuracy(np.eye(2), [0, 1], **options)
