import numpy as np
import pytest
from lab_driver import Driver, in_view

from mlpkit.labs.lesson_10 import FINISH, STEPS


def raced(**settings):
    return Driver("ravine_race", **settings).play()


def test_plain_descent_multiplies_each_weight_by_its_own_factor():
    factors = 1 - 0.05 * np.array([1, 30])
    expected = np.array([-4.5, 1]) * factors ** np.arange(STEPS + 1)[:, None]
    assert np.allclose(raced(rate=0.05, steepness=30).scene.paths[0], expected)


@pytest.mark.parametrize(
    ("settings", "finishers"),
    [
        ({}, [True, True, True]),
        ({"rate": 0.1}, [False, True, True]),
        ({"rate": 0.001}, [False, False, True]),
        ({"momentum": 0.98}, [True, False, True]),
    ],
)
def test_who_finishes_in_each_race_that_the_lesson_suggests(settings, finishers):
    lab = raced(**settings)
    assert list(lab.scene.errors[:, -1] < FINISH) == finishers
    assert all(in_view(lab.panels["chart"], mark) for mark in lab.marks("chart", "markers"))


def test_momentum_raises_the_limit_by_one_plus_alpha():
    limit = 2 * (1 + 0.7) / 25
    assert "momentum: reached the line" in raced(rate=0.98 * limit).caption
    assert "momentum: thrown out" in raced(rate=1.02 * limit).caption


def test_the_wildest_race_runs_to_its_end():
    lab = raced(rate=10**-0.7, steepness=50, momentum=0, increase=0.05).stroke("ground", (5, 2))
    assert lab.scene.shown == STEPS and "Plain: thrown out" in lab.caption


def test_playing_stops_at_the_last_step_and_can_start_over():
    lab = raced()
    assert lab.scene.shown == STEPS and lab.press("step").scene.shown == 1


def test_a_click_in_the_ravine_moves_the_start_and_reset_keeps_it():
    lab = Driver("ravine_race").stroke("ground", (3, -1)).stroke("chart", (50, 1))
    assert lab.scene.shown == 30 and np.allclose(lab.scene.paths[:, 0], [3, -1])
    assert np.allclose(lab.press("reset").scene.paths, [3, -1])
