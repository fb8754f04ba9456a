import dataclasses
import re
from pathlib import Path

import numpy as np
import pytest

from mlpkit.exercises import exercise

TASK = exercise("backprop-step")


def in_place_with_loops(W, V, x, r, eta):
    x = [1, *x]
    z = [1] + [1 / (1 + np.exp(-sum(a * b for a, b in zip(row, x)))) for row in W]
    miss = [r[i] - sum(a * b for a, b in zip(V[i], z)) for i in range(len(V))]
    for h in range(1, len(z)):
        W[h - 1] += eta * sum(miss * V[:, h]) * z[h] * (1 - z[h]) * np.array(x)
    for i in range(len(V)):
        V[i] += eta * miss[i] * np.array(z)
    return [W.tolist(), V.tolist()]


def test_loops_lists_and_updating_in_place_are_accepted():
    assert TASK.check(in_place_with_loops).passed


def test_a_students_own_mistake_is_named():
    def step(W, V, x, r, eta):
        x = np.r_[1, x]
        z = np.r_[1, 1 / (1 + np.exp(-W @ x))]
        miss = r - V @ z
        V += eta * np.outer(miss, z)
        return W + eta * np.outer((miss @ V * z * (1 - z))[1:], x), V

    assert "**updated** V" in TASK.check(step).message


def test_an_unknown_mistake_gets_the_smallest_failing_input():
    def step(W, V, x, r, eta):
        new_W, new_V = in_place_with_loops(W, V, x, r, eta)
        return new_W, np.array(new_V) + (len(x) > 1)

    message = TASK.check(step).message
    assert "W is right. V is not right." in message
    assert "expected V" in message and "actual V" in message
    assert re.search(r"^x = \[[^,]+,[^,]+\]$", message, re.MULTILINE)  # two inputs, not five


def test_an_exception_is_shown_with_its_line():
    def step(W, V, x, r, eta):
        hidden = W @ x
        return hidden, V

    result = TASK.check(step)
    assert not result.passed
    assert "hidden = W @ x" in result.message and "ValueError" in result.message


def test_blank_and_nearly_blank_answers():
    def stub(W, V, x, r, eta):
        """To do."""

    def forgets_to_return(W, V, x, r, eta):
        in_place_with_loops(W, V, x, r, eta)

    assert all("not attempted" in TASK.check(blank).message for blank in (stub, ..., None))
    assert "`return` missing" in TASK.check(forgets_to_return).message
    assert "Pass the function itself" in TASK.check(3).message
    assert "2 parts: W, V" in TASK.check(lambda W, V, x, r, eta: 1.0).message
    assert "W is an array of shape (2, 1)" in TASK.check(lambda W, V, x, r, eta: (W.T, V)).message


def test_a_wrong_value_does_not_give_the_answer_away():
    result = exercise("hidden-delta").check(0.5)
    assert not result and "0.128" not in result.message


def test_hints_come_one_at_a_time_and_then_point_to_the_solution():
    task = dataclasses.replace(TASK)
    for hint in task.hints:
        message = task.hint().message
        assert [other for other in task.hints if other in message] == [hint]
    assert ".solution()" in task.hint().message


def test_a_students_text_stays_text():
    def step(*arguments):
        raise ValueError("<b>x</b>")

    assert "&lt;b&gt;x" in TASK.check(step)._repr_html_()


def test_an_unknown_id_suggests_the_nearest():
    with pytest.raises(ValueError, match="backprop-step"):
        exercise("backprop_step")


def test_a_half_done_answer_is_marked_as_far_as_it_goes():
    task = dataclasses.replace(TASK, right=lambda: (1, 2), cases=None, mistakes={})
    assert "W is right. V is still to do." in task.check((1, ...)).message
    assert "not attempted" in task.check((..., ...)).message


def test_a_list_of_numpy_numbers_is_shown_plainly():
    result = exercise("first-neuron").check(lambda X, w, bias: [np.float64(7) for _ in X])
    assert "actual = [7.0]" in repr(result)


def test_the_examples_in_the_manual_run():
    page = (Path(__file__).parents[2] / "docs/exercises.md").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert names["by_hand"].solution().text.endswith("= 8.\n\n**Answer:** 8")
