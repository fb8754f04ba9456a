import numpy as np
import pytest
from lab_driver import Driver, in_view

from mlpkit.labs.lesson_04 import COUNT, STABLE_RATE, R, X, error, rings


def test_batch_learning_rests_at_least_squares():
    path = Driver("lms_path", batch_size=COUNT).scene.path
    np.testing.assert_allclose(path[-1], np.polyfit(X, R, 1)[::-1], atol=1e-3)


def test_the_error_is_the_same_all_round_a_ring():
    assert all(np.ptp([error(w) for w in ring]) < 1e-9 for ring in rings())


def test_online_learning_jitters_less_at_a_lower_rate():
    paths = (Driver("lms_path", rate=rate).scene.path for rate in (0.1, 0.4))
    low, high = (np.std(path[-40:], axis=0).sum() for path in paths)
    assert 0 < low < high / 2


@pytest.mark.parametrize("share", [0.9, 1.02, 1.1])
def test_the_caption_is_right_about_the_stable_rate(share):
    lab = Driver("lms_path", batch_size=COUNT, rate=share * STABLE_RATE, ahead=True)
    assert ("diverges" in lab.caption) == (share > 1)


@pytest.mark.parametrize("batch_size", [1, 4, COUNT])
def test_no_path_ends_worse_than_it_began_without_a_word(batch_size):
    lab = Driver("lms_path", batch_size=batch_size, ahead=True)
    for rate in np.logspace(-0.5, 0.3, 17):
        path = lab.set(rate=rate).scene.path
        warned = "diverges" in lab.caption or "too high" in lab.caption
        assert warned == (error(path[-1]) > error(path[0]))


def test_the_future_is_hidden_until_it_is_asked_for():
    lab = Driver("lms_path").press("step")
    assert not lab.marks("surface", label="the path ahead") and "After" not in lab.caption
    (ahead,) = lab.set(ahead=True).marks("surface", label="the path ahead")
    assert ahead.x.size == len(lab.scene.path) - 1 and "After" in lab.caption
    assert lab.scene.at == 1


def test_playing_ends_with_the_path_and_the_marker_waits_at_the_edge():
    lab = Driver("lms_path", rate=10**0.3).play()
    marker = lab.marks("surface", "markers")[-1]
    assert in_view(lab.panels["surface"], marker) and marker.look["colour"] is None
    assert "diverges" in lab.caption and "end of this path" in lab.press("step").alert
