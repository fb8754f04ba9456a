import numpy as np
import pytest
from lab_driver import Driver

from mlpkit.exercises import DRILLS, drill
from mlpkit.labs.lesson_20.practice import FIRST_TIME, IN_THE_END, UNSOLVED


@pytest.fixture
def lab():
    return Driver("exam_practice")


def answer(lab, text=None):
    return lab.set(answer=text or str(lab.scene.drill.answer)).press("check").frame["details"]


@pytest.mark.parametrize("kind", DRILLS)
def test_every_topic_has_a_picture_marks_its_answer_and_keeps_its_working_back(lab, kind):
    assert drill(kind, seed=7).question.html in lab.set(topic=kind, problem=7).caption
    assert "sketch" in lab.panels or "<svg" in lab.caption
    assert "Answer" not in lab.frame["details"] + lab.caption
    assert "Correct" in answer(lab)
    panels = [name for name in lab.panels if name != "sketch"]
    assert sum(lab.marks(name, label=FIRST_TIME)[0].x.size for name in panels) == 1
    assert drill(kind, seed=7).working.html in lab.press("working").frame["details"]


@pytest.mark.parametrize("kind", DRILLS)
def test_no_point_is_off_its_sketch(lab, kind):
    for problem in range(20):
        if sketch := lab.set(topic=kind, problem=problem).panels.get("sketch"):
            for mark in lab.marks("sketch", "markers"):
                assert np.all((abs(mark.x) < sketch.x[1]) & (abs(mark.y) < sketch.y[1]))


def test_the_record_tells_how_each_problem_went(lab):
    blank = lab.picture
    assert "Not marked" in answer(lab, "oops")  # which is not held against the student
    assert "Correct" in answer(lab) and lab.picture != blank
    lab.press("another")
    assert "Not yet" in answer(lab, "1 2 3 4") and "Correct" in answer(lab)
    assert "Correct" in answer(lab.press("another").press("working"))
    assert list(lab.scene.record.values()) == [FIRST_TIME, IN_THE_END, UNSOLVED]


def test_typing_marks_nothing_until_check_is_pressed(lab):
    assert not lab.set(answer="1 2 3 4").frame["details"] and not lab.scene.record


@pytest.mark.parametrize("typed", ["-2 4 9 and 3", "-2, 4, 9, class 3"])
def test_an_answer_may_have_words_in_it(lab, typed):
    assert "Correct" in answer(lab.set(topic="k-class"), typed)


def test_another_clears_the_desk_and_skips_problems_already_tried(lab):
    answer(lab.set(problem=2))
    answer(lab.set(problem=1))
    lab.press("another")
    assert (lab.scene.problem, lab.scene.answer, lab.frame["details"]) == (3, "", "")


def test_checking_an_empty_box_says_what_to_do(lab):
    assert "Type your answer" in lab.press("check").alert and not lab.scene.record
