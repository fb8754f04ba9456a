import numpy as np
import pytest
from lab_driver import Driver, in_view

import mlpkit as mk


def test_playing_on_from_the_head_start_is_training_and_ends_with_a_notice():
    lab = Driver("sine_fit").play()
    scene = lab.scene
    run = mk.train(scene.E, scene.net.initial_weights(0), rate=0.1, momentum=0.9, epochs=1500)
    assert np.array_equal(scene.w, run.w) and np.array_equal(scene.errors[:-1], run.errors)
    assert scene.errors[-1] < 0.01 and "Reset" in lab.press("step").alert


def test_the_fit_opens_half_formed_and_resets_to_its_start():
    lab = Driver("sine_fit")
    assert lab.scene.epoch == 300 and lab.press("reset").scene.epoch == 0


@pytest.mark.parametrize("settings", [{"hidden": 1}, {"rate": 0.01}, {"rate": 1.0}])
def test_the_settings_that_the_lesson_says_fail_do(settings):
    assert np.mean(Driver("sine_fit", **settings).play().scene.errors[-100:]) > 0.01


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("sine_fit", {}),
        ("sine_fit", {"rate": 1.0}),
        ("sine_fit", {"hidden": 8, "rate": 1.0}),
        ("hidden_space", {}),
        ("hidden_space", {"rate": 10, "seed": 2}),
    ],
)
def test_no_curve_leaves_its_chart(name, settings):
    lab = Driver(name, **settings).press("play")
    while lab.scene.playing:
        for key in lab.tick().panels.keys() & {"fit", "parts", "chart"}:
            assert all(in_view(lab.panels[key], mark) for mark in lab.marks(key))


def test_an_explosion_is_explained():
    assert "Lower the rate" in Driver("sine_fit", hidden=8, rate=1.0).play().alert


def test_xor_is_untangled_from_the_first_start():
    assert Driver("hidden_space").play().scene.right == 4


def test_start_2_sticks_with_two_unlike_examples_on_one_spot_until_the_rate_is_lowered():
    scene = Driver("hidden_space", seed=2).play().scene
    z = scene.values(scene.X)[1]
    gaps = np.linalg.norm(z[scene.r == 0, None] - z[scene.r == 1], axis=-1)
    assert scene.right < 4 and gaps.min() < 0.02
    assert Driver("hidden_space", seed=2, rate=0.3).play().scene.right == 4
