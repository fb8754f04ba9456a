import numpy as np
import pytest
from lab_driver import Driver

from mlpkit.labs.lesson_16 import REACH


@pytest.mark.parametrize("name", ["deep", "linear"])
def test_a_digits_place_decodes_to_its_reconstruction(name):
    scene = Driver("code_plane", network=name).scene
    assert np.allclose(scene.decode(scene.places[5]), scene.decoder(scene.Z)[5], atol=1e-5)


@pytest.mark.parametrize(("name", "fades"), [("deep", False), ("linear", True)])
def test_only_the_linear_walk_from_0_to_7_is_a_double_exposure(name, fades):
    scene = Driver("code_plane", network=name).scene
    zero, seven = (np.median(scene.places[scene.y == digit], axis=0) for digit in (0, 7))
    blend = (scene.decode(zero) + scene.decode(seven)) / 2
    assert np.allclose(scene.decode((zero + seven) / 2), blend, atol=0.01) == fades


def test_the_ring_follows_the_pointer_to_the_edge_of_the_plane():
    scene = Driver("code_plane").stroke("plane", (0, 0), (-1.5, 9)).stroke("decoded", (2, 2)).scene
    assert (scene.z1, scene.z2) == (-1.5, REACH)
