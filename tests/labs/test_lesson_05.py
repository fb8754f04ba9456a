import numpy as np
from lab_driver import Driver

from mlpkit.labs.lesson_05 import SMALL, digit_templates, read_right, shift


def test_the_first_mistake_changes_two_maps():
    lab = Driver("forming_templates")
    assert lab.titles["image"] == "Image 200"
    scene = lab.press("reset").press("step").scene
    image, W = scene.X[scene.now.row], scene.now.W
    assert np.array_equal(W[scene.y[scene.now.row]], image) and np.array_equal(W[0], -image)
    assert W.any(axis=1).sum() == 2 and "wrong" in lab.caption


def test_a_hinton_square_has_the_area_of_its_weight():
    lab = Driver("forming_templates", data=SMALL)
    W = lab.scene.now.W
    for colour, weights in ("white", W[W > 0]), ("black", -W[W < 0]):
        (squares,) = lab.marks("maps", colour=colour)
        areas = np.ptp(squares.x, axis=1) * np.ptp(squares.y, axis=1)
        assert np.allclose(areas / areas.max(), weights / weights.max())


def test_the_end_of_the_run_is_announced():
    lab = Driver("forming_templates", data=SMALL)
    lab.scene.show(10**6)
    assert "over" in lab.play().alert and not lab.scene.playing


def test_a_one_suffers_more_from_moving_sideways():
    lab = Driver("shifted_digit")
    assert lab.titles["votes"] == "Read as 1: right"
    lab.stroke("digit", (14, 14), (17, 14))
    assert "wrong" in lab.titles["votes"] and "read 0% of the test 1s" in lab.caption
    assert "read 46% of the test 1s" in lab.set(right=0, down=3).caption


def test_moving_the_templates_back_is_moving_the_digits():
    scene = Driver("shifted_digit").scene
    guesses = (shift(scene.X, 2, -3) @ digit_templates().T).argmax(axis=1)
    assert np.array_equal(guesses == scene.y, read_right(2, -3))


def test_every_image_has_its_first_row_on_top():
    for lab in Driver("forming_templates"), Driver("shifted_digit"):
        for name, panel in lab.panels.items():
            for image in lab.marks(name, "image"):
                first, last = panel.up.share(image.y).T
                assert np.all(first > last)
