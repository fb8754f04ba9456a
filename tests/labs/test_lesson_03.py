import numpy as np
import pytest
from lab_driver import Driver

from mlpkit.labs.lesson_03 import PATIENCE


@pytest.fixture
def lab():
    return Driver("perceptron_updates")


def test_it_plays_until_all_are_right_and_then_says_so(lab):
    last = lab.play().scene.history[-1]
    assert last.converged and last.updates <= lab.scene.figures.bound
    assert "nothing is left to learn" in lab.press("step").alert


def test_only_a_wrong_new_point_sets_it_going_and_it_keeps_its_history(lab):
    scene = lab.play().scene
    before = scene.history[-1]
    lab.stroke("plane", (1.5, 1.5))
    assert not scene.playing and len(scene.X) == 21
    lab.stroke("plane", (-1.2, 1.8) if before.scores([[-1.2, 1.8]]) < 0 else (1.6, -1.2))
    assert scene.playing
    after = lab.play().scene.history[-1]
    assert scene.history[before.updates - 1] is before and scene.history[before.updates].row == 21
    assert np.array_equal(after.classify(scene.X), scene.r)


def test_it_gives_up_on_inseparable_points_and_says_why(lab):
    scene = lab.scene
    stray = scene.X[scene.r < 0].mean(axis=0)
    lab.stroke("plane", stray).play()
    assert scene.history[-1].updates == 1 + PATIENCE
    assert "No line separates these points" in lab.alert and "No line" in lab.titles["chart"]
    lab.stroke("plane", stray, shift=True)
    assert scene.figures.separable and len(scene.history) == 1


def test_a_shift_click_on_empty_space_removes_nothing(lab):
    assert len(lab.stroke("plane", (-1.3, -1.1), shift=True).scene.X) == 20


def test_the_students_points_outlast_the_gap_and_reset(lab):
    lab.stroke("plane", (1.5, 1.5)).stroke("plane", lab.scene.X[5], shift=True)
    X = lab.set(gap=0.6).press("reset").scene.X
    assert len(X) == 20 and X[-1] == pytest.approx([1.5, 1.5])


def test_the_last_point_of_a_class_stays(lab):
    for _ in range(10):
        lab.stroke("plane", lab.scene.X[lab.scene.r > 0][0], shift=True)
    assert "last point" in lab.alert and np.sum(lab.scene.r > 0) == 1


def test_a_narrow_gap_costs_more_updates():
    narrow, wide = (Driver("perceptron_updates", gap=gap).scene.steps for gap in (0.04, 0.8))
    assert len(list(narrow)) > 5 * len(list(wide))
