"""The digit lab reads scripted strokes wherever they are drawn."""

import numpy as np
import pytest
from digit_strokes import DIGITS, placed
from lab_driver import Driver

import mlpkit as mk
from mlpkit.labs.lesson_19.readers import NET, SIDE, inked, normalized, readers


def geometry(pictures):
    """Each picture's centre of mass and its ink, as shares of its side and of its area."""
    places = (np.arange(pictures.shape[-1]) + 0.5) / pictures.shape[-1]
    ink = pictures.sum(axis=(1, 2))
    across, down = pictures.sum(axis=1) @ places / ink, pictures.sum(axis=2) @ places / ink
    return np.column_stack([across, down, ink / pictures[0].size])


def test_strokes_are_centred_and_scaled_as_mnist_was():
    mnist = mk.datasets.mnist()[0].reshape(-1, 28, 28)
    drawn = np.array([normalized([*map(np.array, strokes)]) for _, strokes in DIGITS])
    assert np.allclose(geometry(drawn)[:, :2], geometry(mnist)[:, :2].mean(axis=0), atol=0.01)
    assert geometry(drawn)[:, 2].mean() == pytest.approx(geometry(mnist)[:, 2].mean(), rel=0.3)
    assert np.median(mnist.any(axis=2).sum(axis=1)) == 20
    assert np.allclose((drawn.max(axis=2) > 0.25).sum(axis=1), 20 / 28 * SIDE, atol=1)


def test_wobbly_digits_are_read_and_best_by_the_mlp_when_centred():
    rng, (w, W, b) = np.random.default_rng(1), readers()
    labels, drawings = [], []
    for digit, strokes in DIGITS * 15:
        lean = np.array([[rng.uniform(0.8, 1.3), rng.normal(0, 0.08)], [rng.normal(0, 0.12), 1]])
        phase = rng.uniform(0, 6, 2)
        shaky = [(s + 0.04 * np.sin(5 * s[:, ::-1] + phase)) @ lean for s in map(np.array, strokes)]
        drawings.append([*map(np.array, placed(shaky, *rng.uniform(0.05, 0.5, 2), 0.45))])
        labels.append(digit)
    X, raw = (
        np.array([ink(drawing).ravel() for drawing in drawings]) for ink in (normalized, inked)
    )
    right = mk.accuracy(mk.forward(NET, w, X).output, labels)
    assert right > 0.9 and right > mk.accuracy(X @ W.T + b, labels) + 0.05
    assert mk.accuracy(mk.forward(NET, w, raw).output, labels) < 0.4


def test_the_lab_reads_each_digit_in_a_corner():
    lab = Driver("draw_a_digit")
    for digit, strokes in DIGITS:
        for points in placed(strokes, 0.65, 0.05, 0.4):
            lab.stroke("pad", *points)
        assert f"MLP says {digit}" in lab.titles["mlp"]
        assert not lab.press("clear").marks("pad")


@pytest.mark.parametrize("foot", [[], [[(0.1, 0), (0.6, 0)]]])
@pytest.mark.parametrize("tip", [(0.2, 0.85), (0.05, 0.75), (0, 0.55), (-0.1, 0.6)])
def test_a_1_with_a_flag_is_a_1(tip, foot):
    lab = Driver("draw_a_digit")
    for points in placed([[tip, (0.36, 1), (0.34, 0)], *foot], 0.3, 0.1, 0.8):
        lab.stroke("pad", *points)
    assert "MLP says 1" in lab.titles["mlp"]


def test_both_read_the_sample_only_when_it_is_centred():
    for centred in True, False:
        titles = Driver("draw_a_digit", normalize=centred).titles
        assert ("say 2" in titles["templates"]) == centred == ("says 2" in titles["mlp"])


def test_the_first_stroke_replaces_the_sample_and_undo_takes_one_back():
    lab = Driver("draw_a_digit").stroke("pad", (0.5, 0.5))
    dot, strokes = lab.picture, lab.stroke("pad", (0.2, 0.2), (3, -2)).scene.strokes
    assert len(strokes) == 2 and strokes[-1][-1] == (1, 0)
    assert lab.press("undo").picture == dot
