import re

import numpy as np
import pytest
from lab_driver import Driver, in_view

import mlpkit as mk
from mlpkit.labs.lesson_11 import GRID, MOST_EPOCHS, SLICE, STOPS


def trained(epochs=3000, samples=0, **settings):
    lab = Driver("overfitting", epochs=epochs, **settings).press("resample", samples)
    while lab.scene.playing:
        lab.scene.step()
    return lab.send(type="hello")


@pytest.mark.parametrize(
    ("epochs", "settings"), [(2 * SLICE + 7, {"units": 5, "strength": 0.01}), (3400, {})]
)
def test_training_in_slices_or_on_from_the_head_start_is_training_with_decay(epochs, settings):
    scene = trained(epochs, **settings).scene
    E = mk.error(scene.net, scene.x, scene.r)
    decay = mk.weight_decay(scene.net, scene.strength)
    run = mk.train(E + decay, scene.states[0][0], rate=0.15, momentum=0.95, epochs=epochs)
    assert scene.now == epochs and np.array_equal(scene.states[epochs][0], run.w)
    validation = mk.error(scene.net, GRID, scene.held_out)
    assert scene.errors[epochs] == pytest.approx((E(run.w)[0], validation(run.w)[0]))


def test_going_back_in_time_trains_nothing():
    lab = Driver("overfitting")
    known = set(lab.scene.states)
    assert set(lab.set(epochs=10).scene.states) == known and not lab.scene.playing


def test_the_best_epoch_can_be_chosen_and_so_can_one_that_is_typed():
    lab = Driver("overfitting")
    best, lowest = re.search(r"(\d+) has the lowest .*: (.*)\.", lab.caption).groups()
    lab.set(epochs=STOPS[int(best)])
    assert lab.titles["fit"].endswith(f"epoch {best}") and lab.titles["chart"].endswith(lowest)
    assert lab.set(epochs=57).titles["fit"].endswith("epoch 57")


def test_the_title_agrees_with_the_slider_all_through_play():
    lab = Driver("overfitting", units=2).press("reset").press("play")
    while lab.scene.playing:
        assert lab.tick().titles["fit"].endswith(f" {lab.scene.epochs:,.0f}")
    assert lab.scene.now == MOST_EPOCHS and "over" in lab.press("step").alert


@pytest.mark.parametrize("samples", range(3))
def test_decay_raises_the_training_error_and_lowers_the_validation_error(samples):
    free, held = (trained(samples=samples, strength=s) for s in (1e-6, 1e-2))
    assert held.scene.errors[3000][0] > free.scene.errors[3000][0]
    assert held.scene.errors[3000][1] < free.scene.errors[3000][1]
    assert all(in_view(panel, mark) for panel in free.panels.values() for mark in panel.marks)


def test_descent_needs_a_spare_unit_to_follow_three_slopes():
    *fewer, four = (trained(units=H).scene.errors[3000][1] for H in (1, 2, 3, 4))
    assert min(fewer) > 0.18 and four < 0.16


def test_evenly_spaced_inputs_overfit_far_less():
    def distance_from_the_truth(x, rng):
        net = mk.mlp([1, 30, 1])
        w = net.initial_weights(scale=4) * (np.arange(net.size) < 60)
        E = mk.error(net, x[:, None], rng.normal(np.sin(2 * x), 0.4))
        w = mk.train(E, w, rate=0.15, momentum=0.95, epochs=2000).w
        return mk.error(net, GRID, np.sin(2 * GRID))(w)[0]

    rng = np.random.default_rng(0)
    even = [distance_from_the_truth(np.linspace(-2, 2, 20), rng) for _ in range(8)]
    uneven = [distance_from_the_truth(rng.uniform(-2, 2, 20), rng) for _ in range(8)]
    assert np.mean(uneven) > 1.5 * np.mean(even)
