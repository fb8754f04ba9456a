import numpy as np
import pytest

from mlpkit.labs._old_frame import Notice, Pointer
from mlpkit.labs.uncertainty import GRID, MOST_POINTS, ErrorBars, PriorDraws


def curves(**settings):
    scene = PriorDraws(**settings)
    scene.reset()
    return scene.curves


def test_without_biases_the_prior_draws_odd_curves():
    narrow, wide = curves(biases=0.01), curves(biases=4)
    assert np.abs(narrow + narrow[:, ::-1]).max() < 0.1 < np.abs(wide + wide[:, ::-1]).max()


def test_unscaled_outputs_grow_with_the_root_of_the_width():
    assert np.allclose(curves(units=100, scaled=False), 10 * curves(units=100), atol=0.5)


@pytest.fixture
def scene():
    scene = ErrorBars()
    scene.reset()
    return scene


def click(scene, x, y, *, shift=False):
    scene.point(Pointer("down", None, x, y, shift))


def settled_band(scene, places):
    while scene.playing:
        scene.step()
    return np.interp(places, GRID[:, 0], scene.band()[1])


def test_a_point_in_the_gap_closes_the_band_there_and_hardly_at_the_ends(scene):
    places = [0, -0.5, 0.5, -3, 3]
    before = settled_band(scene, places)
    click(scene, 0, 0.3)
    here, *across, left, right = settled_band(scene, places) / before
    assert here < 0.2 < min(across) and max(across) < 0.7 and min(left, right) > 0.8


def test_two_points_give_a_band_that_is_too_narrow(scene):
    with_twelve = settled_band(scene, 0)
    for place in scene.points[1:-1]:
        click(scene, *place, shift=True)
    assert np.allclose(scene.points[:, 0], [-2, 1.8]) and settled_band(scene, 0) < with_twelve / 2


def test_the_noise_adds_its_variance_and_needs_no_retraining(scene):
    curve = settled_band(scene, GRID[:, 0])
    scene.with_noise = True
    scene.changed("with_noise")
    assert not scene.playing and np.allclose(scene.band()[1], np.hypot(curve, 2 * scene.noise))


def test_too_few_points_and_too_many_are_explained(scene):
    scene.points = np.zeros((1, 2))
    with pytest.raises(Notice, match="last point"):
        click(scene, 0, 0, shift=True)
    scene.points = np.zeros((MOST_POINTS, 2))
    with pytest.raises(Notice, match="Shift-click"):
        click(scene, 0, 0)
