import numpy as np
from lab_driver import Driver

from mlpkit.labs.lesson_12 import ENOUGH, GRID, MOST_POINTS


def curves(**settings):
    return Driver("prior_draws", **settings).scene.curves


def test_without_biases_the_prior_draws_odd_curves():
    narrow, wide = curves(biases=0.01), curves(biases=4)
    assert np.abs(narrow + narrow[:, ::-1]).max() < 0.1 < np.abs(wide + wide[:, ::-1]).max()


def test_unscaled_outputs_grow_with_the_root_of_the_width_and_leave_the_chart():
    assert np.allclose(curves(units=100, scaled=False), 10 * curves(units=100), atol=0.5)
    assert "off the chart" in Driver("prior_draws", units=100, scaled=False).caption
    assert "off the chart" not in Driver("prior_draws").caption


def settled_band(lab, places):
    return np.interp(places, GRID, lab.play().scene.band()[1])


def test_a_point_in_the_gap_closes_the_band_there_and_hardly_at_the_ends():
    lab, places = Driver("error_bars"), [0, -0.5, 0.5, -3, 3]
    before = settled_band(lab, places)
    here, *across, left, right = settled_band(lab.stroke("fit", (0, 0.3)), places) / before
    assert here < 0.2 < min(across) and max(across) < 0.7 and min(left, right) > 0.8


def test_two_points_give_a_band_that_is_too_narrow():
    lab = Driver("error_bars")
    with_twelve = settled_band(lab, 0)
    for place in lab.scene.points[1:-1]:
        lab.stroke("fit", place, shift=True)
    assert np.allclose(lab.scene.points[:, 0], [-2, 1.8]) and settled_band(lab, 0) < with_twelve / 2


def test_the_noise_adds_its_variance_and_needs_no_retraining():
    lab = Driver("error_bars")
    curve, scene = settled_band(lab, GRID), lab.set(with_noise=True).scene
    assert not scene.playing and np.allclose(scene.band()[1], np.hypot(curve, 2 * scene.noise))


def test_play_always_ends_and_at_the_fit_that_the_lab_opens_with():
    lab = Driver("error_bars")
    opening = lab.picture
    assert "Training is over" in lab.play(2).alert and not lab.scene.playing
    assert lab.press("reset").scene.epoch == 0
    assert lab.play(100).picture == opening and not lab.scene.playing
    assert Driver("error_bars", noise=0.5).play(100).scene.epoch == ENOUGH


def test_only_a_shift_click_on_a_point_or_the_button_takes_points_away():
    lab = Driver("error_bars")
    opening = lab.picture
    lab.stroke("fit", (0, 2)).stroke("fit", (2.5, -2.5), shift=True).press("reset")
    assert len(lab.scene.points) == 13
    assert lab.press("restore").play().picture == opening


def test_too_few_points_and_too_many_are_explained():
    lab = Driver("error_bars")
    lab.scene.points = np.zeros((1, 2))
    assert "last point" in lab.stroke("fit", (0, 0), shift=True).alert
    lab.scene.points = np.zeros((MOST_POINTS, 2))
    assert "Shift-click" in lab.stroke("fit", (0, 0)).alert
