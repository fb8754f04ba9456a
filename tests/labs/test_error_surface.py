import numpy as np
import pytest

from mlpkit import labs
from mlpkit.labs._old_frame import Notice
from mlpkit.labs.error_surface import COUNT, ErrorSurface


def walked(**settings):
    scene = ErrorSurface(**settings)
    scene.reset()
    return scene


def test_batch_learning_rests_at_least_squares():
    scene = walked(batch_size=COUNT)
    np.testing.assert_allclose(scene.path[-1], np.polyfit(scene.x, scene.r, 1)[::-1], atol=1e-3)


def test_online_learning_jitters_less_at_a_lower_rate():
    low, high = (np.std(walked(rate=rate).path[-40:], axis=0).sum() for rate in (0.1, 0.4))
    assert 0 < low < high / 2


@pytest.mark.parametrize("share", [0.9, 1.1])
def test_the_caption_is_right_about_the_stable_rate(share):
    scene = walked(batch_size=COUNT, rate=share * ErrorSurface().stable_rate, ahead=True)
    assert ("diverges" in scene.caption()) == (share > 1)


def test_the_future_is_hidden_until_it_is_asked_for():
    lab = labs.lms_path()
    scene = lab._scene

    def longest_line():
        return max(len(line.get_xdata()) for line in scene.surface.lines)

    lab.controls["step"].click()
    assert longest_line() == 2 and "After" not in scene.caption()
    lab.controls["ahead"].value = True
    assert longest_line() == len(scene.path) - 1 and "After" in scene.caption()
    assert scene.at == 1


def test_playing_ends_with_the_path():
    scene = walked(rate=2)
    scene.playing = True
    while scene.playing:
        scene.step()
    with pytest.raises(Notice, match="end of this path"):
        scene.step()
