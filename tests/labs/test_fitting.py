import numpy as np
import pytest

import mlpkit as mk
from mlpkit.labs._old_frame import Notice
from mlpkit.labs.fitting import HiddenSpace, SineFit


def played(scene):
    scene.reset()
    scene.playing = True
    while scene.playing:
        scene.step()
    return scene


def test_playing_is_training_and_ends_with_a_notice():
    scene = played(SineFit())
    net, E = scene.problem()
    run = mk.train(E, net.initial_weights(0), rate=0.1, momentum=0.9, epochs=scene.limit)
    assert np.array_equal(scene.w, run.w) and scene.errors[-1] < 0.01
    with pytest.raises(Notice, match="Reset"):
        scene.step()


def test_the_fit_opens_half_formed_and_resets_to_its_start():
    scene = SineFit()
    scene.reset()
    assert scene.epoch == 300
    scene.reset()
    assert scene.epoch == 0


@pytest.mark.parametrize("settings", [{"hidden": 1}, {"rate": 0.01}, {"rate": 1.0}])
def test_the_settings_that_the_lesson_says_fail_do(settings):
    assert np.mean(played(SineFit(**settings)).errors[-100:]) > 0.01


def test_an_explosion_is_explained():
    with pytest.raises(Notice, match="Lower the rate"):
        played(SineFit(hidden=8, rate=1.0, head_start=0))


def test_xor_is_untangled_from_the_first_start():
    assert played(HiddenSpace()).right == 4


def test_start_2_sticks_with_two_unlike_examples_on_one_spot_until_the_rate_is_lowered():
    scene = played(HiddenSpace(seed=2))
    z = scene.values(scene.X)[1]
    gaps = np.linalg.norm(z[scene.r == 0, None] - z[scene.r == 1], axis=-1)
    assert scene.right < 4 and gaps.min() < 0.02
    assert played(HiddenSpace(seed=2, rate=0.3)).right == 4
