from base64 import b64decode

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlpkit.labs._frame import Panel, drawing
from mlpkit.labs._frame.axis import Axis
from mlpkit.labs._frame.packing import packed


def area(x, y):
    return abs(np.sum(x * np.roll(y, 1) - y * np.roll(x, 1))) / 2


def test_the_contour_of_a_bowl_is_its_circle():
    panel = Panel("bowl", x=(-2, 2), y=(-1.5, 3))
    x, y = np.meshgrid(np.linspace(-2, 2, 60), np.linspace(-1.5, 3, 50))
    drawing.contours(panel, x**2 + y**2, [1])
    (mark,) = panel.marks
    assert np.hypot(mark.x, mark.y) == pytest.approx(1, abs=0.005)
    assert np.hypot(np.diff(mark.x), np.diff(mark.y)).sum() == pytest.approx(2 * np.pi, abs=0.02)


@given(*[st.integers(-5, 5)] * 3)
def test_half_planes_share_the_panel_by_the_sign_of_the_score(w1, w2, bias):
    panel = Panel("plane", x=(-1, 3), y=(-2, 1))
    drawing.half_planes(panel, [w1, w2], bias)
    negative, positive, *_ = panel.marks
    assert area(negative.x, negative.y) + area(positive.x, positive.y) == pytest.approx(12)
    assert np.all(w1 * positive.x + w2 * positive.y + bias > -1e-9)
    assert np.all(w1 * negative.x + w2 * negative.y + bias < 1e-9)


@pytest.mark.parametrize(
    ("axis", "texts"),
    [
        (Axis(-0.1, 1.1), "0 0.2 0.4 0.6 0.8 1"),
        (Axis(3, -3), "−3 −2 −1 0 1 2 3"),
        (Axis(0.0008, 12, log=True), "0.001 0.01 0.1 1 10"),
        (Axis(1e-9, 1e3, log=True), "10⁻⁸ 10⁻⁶ 10⁻⁴ 10⁻² 1 10²"),
    ],
)
def test_ticks_are_round_numbers(axis, texts):
    assert [text for _, text in axis.ticks(None)] == texts.split()


def test_places_far_from_zero_keep_their_detail_and_wild_ones_stay_finite():
    panel = Panel("time", x=(1.7e9, 1.7e9 + 100))
    panel.line([1.7e9 + 25, 1e308, -np.inf], 0.5)
    x = np.frombuffer(b64decode(packed(panel)["marks"][0]["x"]), np.float32)
    assert x.tolist() == [0.25, 1000, -1000]
