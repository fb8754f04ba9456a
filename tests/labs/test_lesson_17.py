import numpy as np
from lab_driver import Driver

import mlpkit as mk
from mlpkit.labs.lesson_17 import NET, PLACES, trained


def test_the_vote_is_nearly_always_right_and_hardly_ever_unanimous():
    w, X, digits = trained()
    *_, columns, vote = mk.forward(NET, w, X).values
    assert mk.accuracy(vote, digits) > 0.95
    assert np.mean(np.all(columns.argmax(axis=-1) == digits[:, None], axis=1)) < 0.1


def test_the_window_slides_to_the_end_where_the_vote_is_the_networks():
    scene, (w, _, _) = Driver("sliding_window").play(PLACES).scene, trained()
    assert scene.place == PLACES and not scene.playing
    assert np.allclose(scene.vote, mk.probabilities(mk.forward(NET, w, [scene.sound]).output))


def test_the_window_follows_the_pointer_and_stays_on_the_sound():
    lab = Driver("sliding_window")
    for frame, place in (5, 3), (1, 1), (16, PLACES):
        assert lab.stroke("sound", (frame, 6)).scene.place == place


def test_reset_goes_to_the_first_frame_of_the_same_word():
    scene = Driver("sliding_window", digit=3).press("reset").scene
    assert (scene.place, scene.digit) == (1, 3)
