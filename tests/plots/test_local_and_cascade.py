"""The wiring diagrams draw the links that the networks have."""

import pytest
from matplotlib.figure import Figure

import mlpkit as mk
from mlpkit import plots
from mlpkit.growth import CascadeUnit
from mlpkit.local import Local


@pytest.mark.parametrize(("shared", "colours"), [(True, 3), (False, 1)])
def test_links_that_share_a_weight_share_a_colour(shared, colours):
    layer = Local((7,), field=3, stride=2, padding=1, shared=shared)
    *links, _, _ = plots.local_links(layer, ax=Figure().subplots()).lines
    assert len(links) == 4 * 3 - 2  # the two into the padding are not drawn
    assert len({link.get_color() for link in links}) == colours


def test_only_a_row_of_inputs_can_be_drawn():
    with pytest.raises(ValueError, match="only a row"):
        plots.local_links(Local((4, 4), field=3))


def test_a_cascade_has_a_mark_for_each_weight_that_is_not_a_bias():
    net = mk.Network(CascadeUnit(3), CascadeUnit(4), mk.Dense(5, 1))
    lines = plots.cascade(3, 2, ax=Figure().subplots()).lines
    frozen, learning = (
        sum(len(line.get_xdata()) for line in lines if line.get_marker() == mark) for mark in "sX"
    )
    assert learning == 5 and frozen + learning == (~net.is_bias).sum()
