"""Lesson 15's questions that computing can settle."""

import ast

import numpy as np

import mlpkit as mk
from mlpkit.exercises import question


def test_short_window(key):
    X, y = mk.datasets.parity(3)
    short, long = (len(list(mk.growth.node_creation(X, y, window=n))) for n in (5, 200))
    assert short > long
    assert key("15-short-window").startswith("More units")


def test_what_is_frozen(key):
    *_, old, new = mk.growth.cascade_correlation(*mk.datasets.spirals(), limit=2)
    (old_unit, (old_V, _)), (same_unit, _, (V, _)) = old.net.unpack(old.w), new.net.unpack(new.w)
    assert np.array_equal(old_unit[0], same_unit[0])
    assert np.all(np.append(old_V, 0) != V)
    assert key("15-what-is-frozen") == "All the weights into the outputs"


def test_best_candidate(key):
    options = [option.replace("−", "-") for option in question("15-best-candidate").options]
    scores = [abs(np.cov(ast.literal_eval(z), [1, 1, -1, -1])[0, 1]) for z in options]
    assert key("15-best-candidate") == options[np.argmax(scores)]


def test_wider_or_deeper(key):
    *_, last = mk.growth.cascade_correlation(*mk.datasets.spirals(), limit=4, epochs=1)
    assert int(key("15-wider-or-deeper")) == sum(part.size for part in last.net.unpack(last.w)[3])
