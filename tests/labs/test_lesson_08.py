import html
import re

import numpy as np
import pytest
from lab_driver import Driver

from mlpkit.labs.lesson_08.working import Update


@pytest.mark.parametrize("outputs", ["sigmoid", "linear"])
@pytest.mark.parametrize("rate", [0.5, 2.0])
def test_the_arithmetic_on_show_is_true(outputs, rate):
    """Work out each side that is all numbers, and compare it with the result beside it."""
    checked = 0
    for line in Update.mazur(outputs, rate).next().lines("B")[1:]:
        for formula in line.formulas:
            for sign, code in {"−": "-", "×": "*", "½": "0.5*", "²": "**2"}.items():
                formula = formula.replace(sign, code)
            *sides, result = html.unescape(formula).split(" = ")
            for working in (side for side in sides if "<" not in side):
                assert eval(working, {"exp": np.exp}) == pytest.approx(float(result), abs=1e-4)
                checked += 1
    assert checked == (30 if outputs == "sigmoid" else 26)


def test_the_two_notations_swap_w_and_v_and_keep_the_numbers():
    update = Update.mazur("sigmoid", 0.5)
    a, b = (" ".join(update.lines(notation)[1].formulas) for notation in "AB")
    assert "<i>v</i>" in a and "<i>h</i>" in a and "<i>w</i>" in b and "<i>z</i>" in b
    assert re.findall(r"[\d.]+", a) == re.findall(r"[\d.]+", b)


def test_the_working_has_mazurs_numbers_and_says_that_they_are_rounded():
    lab = Driver("backpropagation").press("step")
    assert "0.35 + 0.15 × 0.05 + 0.2 × 0.1 = 0.3775" in lab.caption and "rounded" in lab.caption
    assert "= 0.35892" in lab.press("step", 9).caption


def test_play_stops_after_an_update_and_back_retraces_the_steps():
    lab = Driver("backpropagation").play(20)
    last_line = lab.picture
    assert lab.titles["network"] == "Update 1, line 15 of 15"
    first, second = lab.press("step").scene.updates
    assert second.error < first.error
    assert lab.press("back").picture == last_line


@pytest.mark.parametrize("setting", [{"rate": 2.0}, {"outputs": "linear"}, {"notation": "A"}])
def test_a_new_setting_stays_at_the_same_line_of_the_same_update(setting):
    late = Driver("backpropagation").press("step", 33).set(**setting)
    assert late.titles["network"] == "Update 3, line 4 of 15"
    assert late.picture == Driver("backpropagation", **setting).press("step", 33).picture


def test_linear_outputs_overshoot_at_a_high_rate():
    assert "rose" in Update.mazur("linear", 2.0).lines("B")[-1].words


@pytest.mark.parametrize(("notation", "name"), [("B", "v₂₁ = 0.5"), ("A", "w₂₁ = 0.5")])
def test_the_picture_names_the_weights_in_use(notation, name):
    assert name in texts_drawn(line=8, notation=notation)


def test_the_last_line_draws_the_new_values_and_no_stale_delta():
    assert "y₁\n0.751" in texts_drawn(line=13)
    last = texts_drawn(line=14)
    assert "y₁\n0.728" in last and not any("δ" in text for text in last)


def texts_drawn(line, **settings):
    lab = Driver("backpropagation", **settings).press("step", line)
    return [text for mark in lab.marks("network", "text") for text in mark.look["texts"]]
