from lab_driver import Driver

from mlpkit.labs.lesson_14 import STRENGTHS


def test_a_hint_helps_only_as_far_as_it_reached():
    plain, hinted = Driver("distorted_digit", angle=20).scene.accuracies
    assert hinted > plain + 0.15
    assert max(Driver("distorted_digit", angle=60).scene.accuracies) < 0.35


def test_a_strong_invariance_term_flattens_the_probabilities():
    mild, strong = (Driver("distorted_digit", hint=hint, angle=0).scene for hint in STRENGTHS)
    assert strong.beliefs[1].max() < 0.3 and strong.accuracies[1] < mild.accuracies[1]
