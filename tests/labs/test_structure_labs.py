"""The labs of lessons 13 to 15 show what their lessons say they do."""

import numpy as np
import pytest
from scipy import signal

from mlpkit import labs
from mlpkit.labs._old_frame import Notice
from mlpkit.labs.distorting import STRENGTHS, Distorting
from mlpkit.labs.filtering import OWN, Filtering
from mlpkit.labs.growing import LIMIT, Growing


def ready(scene):
    scene.reset()
    return scene


@pytest.mark.parametrize("stride", [1, 2])
def test_the_feature_map_is_scipys_correlation(stride):
    scene = ready(Filtering(filter="rising strokes", stride=stride, shift=1))
    sums = signal.correlate2d(scene.image, scene.kernel, mode="same")
    np.testing.assert_allclose(scene.map, np.tanh(sums[::stride, ::stride]), atol=1e-12)


def test_the_caption_works_out_the_chosen_units_own_value():
    scene = ready(Filtering(shared=False, unit_biases=True, stride=2, spot=(6, 10)))
    W, bias = scene.unit_weights
    assert scene.map[3, 5] == pytest.approx(np.tanh(np.sum(W * scene.image[5:8, 9:12]) + bias))
    assert "row 3, column 5" in scene.caption()


@pytest.mark.parametrize(
    "spoiler", [{"shared": False}, {"unit_biases": True}, {"stride": 2}, {"shift": 7}]
)
def test_four_ways_to_stop_the_map_from_following_the_digit(spoiler):
    assert "exactly the same" in ready(Filtering(shift=1)).caption()
    assert "has changed" in ready(Filtering(**{"shift": 1} | spoiler)).caption()


def test_clicks_edit_the_filter(stroke):
    lab = labs.feature_map()
    scene = lab._scene
    stroke(lab, scene.filter_ax, (1, 0))
    stroke(lab, scene.filter_ax, (2, 2), shift=True)
    assert scene.kernel.tolist() == [[-1, 0.5, 1], [-1, 0, 1], [-1, 0, 0.5]]
    assert lab.controls["filter"].value == OWN


def test_a_hint_helps_only_as_far_as_it_reached():
    plain, hinted = ready(Distorting(angle=20)).accuracies
    assert hinted > plain + 0.15
    assert max(ready(Distorting(angle=60)).accuracies) < 0.35


def test_a_strong_invariance_term_flattens_the_probabilities():
    mild, strong = (ready(Distorting(hint=hint, angle=0)) for hint in STRENGTHS)
    assert strong.beliefs[1].max() < 0.3 and strong.accuracies[1] < mild.accuracies[1]


def test_the_cascade_grows_until_the_spirals_are_right_and_back_loses_nothing():
    scene = ready(Growing())
    while not scene.finished:
        scene.step()
    assert scene.wrong[-1] == 0 and scene.units < LIMIT and "Every point" in scene.caption()
    with pytest.raises(Notice, match="stopped growing"):
        scene.step()
    last = scene.stages[-1]
    scene.back()
    assert not scene.finished
    scene.step()
    assert scene.stages[scene.units] is last
