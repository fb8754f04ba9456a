from lab_driver import Driver


def test_the_neuron_learns_all_eight_and_stops():
    lab = Driver("neuron").play(200)
    assert lab.titles["curve"] == "8 of 8 examples are right"
    assert not lab.scene.playing and lab.scene.weight > 0


def test_the_wrong_examples_are_ringed():
    (rings,) = Driver("neuron", weight=1, bias=0).marks("curve", "markers", colour=None)
    assert rings.x.tolist() == [[0.3]]


def test_reset_goes_back_to_the_weights_that_the_student_chose():
    lab = Driver("neuron").set(weight=-3.0).play(20)
    assert lab.scene.weight > -3
    assert lab.press("reset").session.settings() == {"weight": -3.0, "bias": 1.0}
