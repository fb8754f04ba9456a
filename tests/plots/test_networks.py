import numpy as np
import pytest
from matplotlib.collections import LineCollection
from matplotlib.colors import to_hex

import mlpkit as mk
from mlpkit import plots

NET = mk.mlp([2, 1])


def links(ax):
    return [found for found in ax.collections if isinstance(found, LineCollection)]


def test_there_is_a_link_for_each_weight():
    ax = plots.network(mk.mlp([3, 4, 4, 1]))
    assert [len(layer.get_segments()) for layer in links(ax)] == [12, 16, 4]


def test_a_link_shows_the_sign_and_the_size_of_its_weight():
    positive, negative = links(plots.network(NET, [1, -3, 0]))
    assert to_hex(positive.get_color()[0]).upper() == plots.COLOURS[1]
    assert positive.get_segments()[0][0, 1] > negative.get_segments()[0][0, 1]  # x₁ is on top
    assert positive.get_linewidth()[0] < negative.get_linewidth()[0]


def test_the_numbers_are_those_of_the_forward_pass():
    ax = plots.network(NET, [2, -3, 0.5], x=[4, 1], numbers=True)
    assert {"2", "−3", "bias 0.5", "4", "1", "5.5"} <= {text.get_text() for text in ax.texts}


def test_zero_weights_draw_no_links():
    assert not links(plots.network(NET, np.zeros(3)))


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plots.network(mk.mlp([784, 10])), "at most 64 units"),
        (lambda: plots.network(NET, x=[1, 2]), "pass w"),
        (lambda: plots.network(NET, np.ones(4)), "3 weights"),
        (lambda: plots.network(NET, np.ones((5, 3))), r"w\[0\]"),
        (lambda: plots.network(NET, np.ones(3), x=np.eye(2)), "one example of 2 inputs"),
    ],
)
def test_bad_input_says_how_to_mend_it(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()
