import pytest
from lab_driver import Driver


def test_fishers_direction_runs_across_the_classes():
    lab = Driver("fisher_direction")
    assert lab.titles["curve"] == "J = 1.20"  # the best is kept back until w has been turned
    assert lab.press("to_fisher").scene.angle == -46
    assert lab.titles["curve"] == "J = 5.29 (best 5.29)"
    assert lab.stroke("plane", (-2, -2)).scene.angle == 45
    assert lab.stroke("curve", (10, 0.5), (200, 0.5)).scene.angle == 90


@pytest.mark.parametrize("shape", [{"stretch": 1}, {"tilt": 0}, {"tilt": 90}])
def test_when_the_difference_of_means_is_already_best(shape):
    assert Driver("fisher_direction", angle=30, **shape).press("to_fisher").scene.angle == 0


@pytest.mark.parametrize("angle", [-90, -46, 0, 40])
def test_the_histograms_hold_every_example_and_stay_below_the_means(angle):
    for steps in Driver("fisher_direction", angle=angle, stretch=5).marks("histograms", "polygon"):
        assert steps.y.sum() == 2 * 60 and steps.y.max() < 30
