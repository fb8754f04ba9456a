import numpy as np
import pytest
from lab_driver import Driver
from scipy import signal

from mlpkit.labs.lesson_13 import OWN


@pytest.mark.parametrize("stride", [1, 2])
def test_the_feature_map_is_scipys_correlation(stride):
    scene = Driver("feature_map", filter="rising strokes", stride=stride, shift=1).scene
    sums = signal.correlate2d(scene.image, scene.kernel, mode="same")
    np.testing.assert_allclose(scene.map, np.tanh(sums[::stride, ::stride]), atol=1e-12)


@pytest.mark.parametrize(("panel", "place"), [("digit", (10, 6)), ("map", (5, 3))])
def test_the_caption_works_out_the_chosen_units_own_value(panel, place):
    lab = Driver("feature_map", shared=False, unit_biases=True, stride=2).hover(panel, place)
    scene, (W, bias) = lab.scene, lab.scene.unit_weights
    assert scene.map[3, 5] == pytest.approx(np.tanh(np.sum(W * scene.image[5:8, 9:12]) + bias))
    assert "row 3, column 5" in lab.caption


@pytest.mark.parametrize(
    "spoiler", [{"shared": False}, {"unit_biases": True}, {"stride": 2}, {"shift": 7}]
)
def test_four_ways_to_stop_the_map_from_following_the_digit(spoiler):
    lab = Driver("feature_map", shift=1)
    assert "exactly the same" in lab.caption
    assert "has changed" in lab.set(**spoiler).caption


def test_clicks_edit_the_filter():
    lab = Driver("feature_map").stroke("filter", (1, 0)).stroke("filter", (2, 2), shift=True)
    assert lab.scene.kernel.tolist() == [[-1, 0.5, 1], [-1, 0, 1], [-1, 0, 0.5]]
    assert lab.session.settings()["filter"] == OWN
