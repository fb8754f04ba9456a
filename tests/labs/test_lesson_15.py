import numpy as np
from lab_driver import Driver

import mlpkit as mk
from mlpkit.labs.lesson_15 import GRID, LIMIT


def test_the_cascade_grows_until_the_spirals_are_right_and_back_loses_nothing():
    lab = Driver("growing_cascade").play()
    assert lab.titles["mistakes"] == "0 of 194 wrong" and "Every point" in lab.caption
    assert lab.scene.units < LIMIT and "stopped growing" in lab.press("step").alert
    last, picture = lab.scene.stages[-1], lab.picture
    assert not lab.press("back").scene.finished
    assert lab.press("step").picture == picture and lab.scene.stages[lab.scene.units] is last


def test_the_pictures_and_the_count_are_those_of_the_stage_on_show():
    lab = Driver("growing_cascade", problem="noisy moons").press("step", 4).press("back")
    scene, stage = lab.scene, lab.scene.stages[4]
    *_, below, scores = mk.forward(stage.net, stage.w, GRID).values
    assert np.allclose(scene.on_grid[:, :6], below)
    [shades] = lab.marks("network", "image")
    assert np.all(shades.look["levels"].ravel() * scores.ravel() >= 0)
    assert lab.titles["mistakes"] == f"{np.sum(stage.classify(scene.X) != scene.y)} of 194 wrong"
