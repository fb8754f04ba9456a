"""Distortions against NumPy and SciPy, and the hint terms against their formulas."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import mlpkit as mk
from mlpkit.hints import distort, interval, invariance, virtual_examples

rng = np.random.default_rng(0)
IMAGES, X, X_SAME = rng.random((3, 6, 6)), rng.normal(size=(5, 4)), rng.normal(size=(5, 4))
NET = mk.mlp([4, 3, 2])
W = NET.initial_weights()


def test_whole_pixels_and_quarter_turns_are_exact():
    np.testing.assert_allclose(distort(IMAGES), IMAGES)
    np.testing.assert_allclose(distort(IMAGES, angle=90), np.rot90(IMAGES, axes=(1, 2)), atol=1e-12)
    moved = np.pad(IMAGES[:, 1:, :-2], [(0, 0), (0, 1), (2, 0)])
    np.testing.assert_allclose(distort(IMAGES, right=2, down=-1), moved)
    assert not distort(IMAGES, right=1e30).any()


@given(st.floats(-3, 3), st.floats(-3, 3), st.floats(-180, 180), st.floats(0.5, 2))
def test_distort_agrees_with_scipy(right, down, angle, scale):
    image, centre, turn = IMAGES[0, :4], np.array([1.5, 2.5]), np.radians(angle)
    back = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) / scale
    offset = centre - back @ (centre + np.array([down, right]))
    expected = ndimage.affine_transform(image, back, offset, order=1, mode="grid-constant")
    ours = distort([image.ravel()], right=right, down=down, angle=angle, scale=scale, shape=(4, 6))
    np.testing.assert_allclose(ours[0], expected.ravel(), atol=1e-9)


def test_each_image_may_have_its_own_setting():
    together = distort(IMAGES, angle=[0, 10, 20], scale=1.2)
    np.testing.assert_allclose(together[2:], distort(IMAGES[2:], angle=20, scale=1.2))


def test_virtual_examples_follow_the_originals_with_their_labels():
    flat = IMAGES.reshape(3, 36).astype(np.float32)
    more, labels = virtual_examples(flat, ["a", "b", "c"], copies=2)
    assert more.shape == (9, 36) and more.dtype == np.float32 and "".join(labels) == "abcabcabc"
    assert np.array_equal(more[:3], flat) and len(np.unique(more, axis=0)) == 9
    assert np.array_equal(more, virtual_examples(flat, [1, 2, 3], copies=2)[0])
    assert not np.array_equal(more, virtual_examples(flat, [1, 2, 3], copies=2, seed=1)[0])
    still, _ = virtual_examples(flat, [1, 2, 3], copies=1, shift=0, angle=0, zoom=0)
    assert np.array_equal(still[3:], flat)


def test_the_terms_are_the_lectures_formulas():
    g, same = (mk.forward(NET, W, x).output for x in (X, X_SAME))
    assert invariance(NET, X, X_SAME)(W)[0] == pytest.approx(np.sum((g - same) ** 2) / 5)
    charges = np.select([g < -0.1, g > 0.2], [(g + 0.1) ** 2, (g - 0.2) ** 2])
    assert interval(NET, X, low=-0.1, high=0.2)(W)[0] == pytest.approx(charges.sum() / 5)
    for satisfied in interval(NET, X), interval(NET, X, low=g - 1, high=g), invariance(NET, X, X):
        value, gradient = satisfied(W)
        assert value == 0 and not gradient.any()


def test_a_flat_bound_belongs_to_its_own_row():
    line = mk.mlp([1, 1])
    hint = interval(line, [[1], [2], [3]], low=[2, -np.inf, 0], high=[np.inf, 0, 5])
    assert hint([1, 0])[0] == pytest.approx((1 + 4 + 0) / 3)


@pytest.mark.parametrize(
    "net",
    [
        NET,
        mk.Network(
            mk.local.Local((2, 2), field=2, padding=1, activation=mk.tanh),
            mk.growth.CascadeUnit(9),
            mk.Dense(10, 2),
        ),
    ],
)
def test_gradients_alone_and_stacked(net):
    same, between = invariance(net, X[:3], X_SAME[:3]), interval(net, X_SAME, low=-0.1, high=0.2)
    E = mk.error(net, X, [0, 1, 1, 0, 1], mk.softmax_loss) + mk.weight_decay(net, 0.1)
    for term in same, between, E + 0.5 * same + 2 * between:
        assert mk.check_gradient(term, net.initial_weights()) < 1e-7


def test_a_hint_follows_the_batch_only_if_asked():
    rows = [1, 3]
    assert invariance(NET, X, X_SAME)(W, rows)[0] == invariance(NET, X, X_SAME)(W)[0]
    batched = invariance(NET, X, X_SAME, batched=True)
    assert batched(W, rows)[0] == invariance(NET, X[rows], X_SAME[rows])(W)[0]
    batched = interval(NET, X, high=X[:, :2], batched=True)
    assert batched(W, rows)[0] == interval(NET, X[rows], high=X[rows, :2])(W)[0] > 0


def test_a_population_equals_its_members_and_float32_stays():
    x, same, w = (a.astype(np.float32) for a in (X, X_SAME, NET.initial_weights(count=3)))
    E = invariance(NET, x, same) + interval(NET, x, high=0)
    values, gradients = E(w)
    assert values.dtype == gradients.dtype == np.float32
    for member, value, gradient in zip(w, values, gradients):
        np.testing.assert_allclose(np.hstack(E(member)), [value, *gradient], atol=1e-5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: distort(np.ones((2, 5))), "shape="),
        (lambda: distort(IMAGES, scale=0), "scale must be positive"),
        (lambda: distort(IMAGES, angle=[1, 2]), "each of the 3 images"),
        (lambda: distort(IMAGES, down=np.nan), "down holds NaN"),
        (lambda: virtual_examples(IMAGES, [0, 1]), "y has 2 rows"),
        (lambda: virtual_examples(IMAGES, [0, 1, 2], zoom=1.1), "zoom must be below 1"),
        (lambda: virtual_examples(IMAGES, [0, 1, 2], copies=-1), "copies"),
        (lambda: invariance(NET, X, X[:2]), "one partner"),
        (lambda: invariance(NET, X.T, X.T), "does not fit"),
        (lambda: interval(NET, X, low=1, high=0), "swap"),
        (lambda: interval(NET, X, low=np.nan), "low holds NaN"),
        (lambda: interval(NET, X, low="small"), "low must hold only numbers"),
        (lambda: interval(NET, X, high=np.ones(5)), r"shape \(5, 2\)"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
