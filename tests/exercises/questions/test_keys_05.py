"""Lesson 05's questions that computing can settle."""

import numpy as np

import mlpkit as mk


def test_count_the_votes(key):
    scores = np.array([[2, -9, 1], [1, 9, 1]]) @ [1, 0, 1]
    assert key("05-count-the-votes") == f"{'AB'[scores.argmax()]}, with {scores.max()}"


def test_size_of_w(key):
    images = np.random.default_rng(0).random((5, 10, 10, 3))
    W = mk.linear.templates(images.reshape(5, -1), range(5), epochs=1).W
    assert key("05-size-of-w") == "{} × {}".format(*W.shape)


def test_same_average(key):
    bars = np.vstack([np.repeat(np.eye(3), 3, axis=1), np.tile(np.eye(3), 3)])
    assert key("05-same-average") == str(mk.linear.novikoff(bars, [0, 0, 0, 1, 1, 1]).separable)
