import numpy as np
import pytest

import mlpkit as mk
from mlpkit import labs
from mlpkit.labs._old_frame import Notice
from mlpkit.labs.flowing import ACTIVATIONS, PLACES, SIZES, UNITS, Flowing


def flowing(**settings):
    scene = Flowing(**settings)
    scene.reset()
    return scene


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_the_values_are_the_forward_pass(name):
    scene, net = flowing(activation=name), mk.mlp(SIZES, hidden=ACTIVATIONS[name])
    trace = mk.forward(net, net.pack(scene.weights), [[scene.x1, scene.x2, scene.x3]])
    assert np.allclose(np.concatenate(scene.values()), np.hstack(trace.values))


def test_steps_visit_each_unit_in_turn_and_begin_again():
    scene = flowing()
    for unit in UNITS * 2:
        scene.step()
        assert scene.chosen == unit


def test_a_clicked_unit_is_knocked_out_as_if_its_weights_were_zero(stroke):
    lab, net = labs.forward_pass(), mk.mlp(SIZES)
    scene = lab._scene
    whole, w = scene.values()[-1], net.pack(scene.weights)
    W, b = net.unpack(w)[1]
    W[2], b[2] = 0, 0
    stroke(lab, scene.diagram, PLACES[2][2])
    lab.controls["knock_out"].click()
    assert scene.values()[-1] == pytest.approx(mk.forward(net, w, scene.values()[:1]).output[0])
    lab.controls["knock_out"].click()
    assert scene.values()[-1] == whole


def test_the_output_cannot_be_knocked_out():
    scene = flowing()
    scene.chosen = UNITS[-1]
    with pytest.raises(Notice, match="hidden unit"):
        scene.knock_out()


def test_the_unit_that_the_lesson_points_to_is_saturated():
    near, far = flowing(x1=1), flowing(x1=2)
    near.chosen = far.chosen = (1, 1)
    assert abs(far.working()[-1] - near.working()[-1]) > 0.9
    assert abs(far.values()[1][1] - near.values()[1][1]) < 0.05
