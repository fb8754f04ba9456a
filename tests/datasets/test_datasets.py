import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris
from sklearn.preprocessing import StandardScaler

from mlpkit import datasets


@pytest.mark.parametrize(
    ("load", "shapes"),
    [
        (datasets.optdigits, [(3823, 64), (3823,), (1797, 64), (1797,)]),
        (datasets.fashion, [(3000, 784), (3000,), (1000, 784), (1000,)]),
        (datasets.mnist, [(5000, 784), (5000,)]),
        (datasets.penguins, [(342, 4), (342,)]),
        (datasets.auto_mpg, [(392, 6), (392,)]),
        (datasets.sonar, [(208, 60), (208,)]),
        (datasets.sunspots, [(309,), (309,)]),
    ],
)
def test_shapes(load, shapes):
    assert [array.shape for array in load()] == shapes


def test_iris_and_the_test_digits_equal_scikit_learns():
    assert np.array_equal(datasets.iris()[0], load_iris().data)
    *_, X_test, y_test = datasets.optdigits()
    assert np.array_equal(X_test, load_digits().data / 16)
    assert np.array_equal(y_test, load_digits().target)


@pytest.mark.parametrize(
    ("load", "counts", "width", "classes"),
    [(datasets.japanese_vowels, (270, 370), 12, 9), (datasets.spoken_digits, (2400, 600), 13, 10)],
)
def test_sequences(load, counts, width, classes):
    X, y, X_test, y_test = load()
    assert (len(X), len(X_test)) == (len(y), len(y_test)) == counts
    assert all(x.shape[1] == width and len(x) >= 6 for x in X + X_test)
    assert set(y) == set(y_test) == set(range(classes))


def test_every_shipped_file_is_credited():
    credits = datasets.path("README.md")
    files = [file.name for file in credits.parent.iterdir() if file != credits]
    assert all(f"`{name}`" in credits.read_text(encoding="utf-8") for name in files)
    with pytest.raises(ValueError, match="Choose from"):
        datasets.path("titanic.csv")


def test_toy_problems():
    assert datasets.xor()[1].tolist() == [0, 1, 1, 0]
    assert datasets.symmetry()[1].sum() == 8
    X, r = datasets.sine(noise=0)
    assert np.allclose(r, np.sin(6 * X[:, 0]))
    X, y = datasets.spirals()
    assert np.array_equal(X[y == 0], -X[y == 1]) and np.allclose(X[0], [0, 6.5])


@pytest.mark.parametrize("make", [datasets.blobs, datasets.circles, datasets.moons])
def test_random_toys_follow_their_seed(make):
    assert np.array_equal(make(seed=1)[0], make(seed=1)[0])
    assert not np.array_equal(make(seed=1)[0], make(seed=2)[0])


def test_split_keeps_each_row_once_with_its_label():
    X, y, X_held, y_held = datasets.split(np.arange(20)[:, None], np.arange(20))
    assert len(y_held) == 5 and sorted([*y, *y_held]) == list(range(20))
    assert np.array_equal(X[:, 0], y) and np.array_equal(X_held[:, 0], y_held)
    with pytest.raises(ValueError, match="share between 0 and 1"):
        datasets.split(X, y, held_out=25)


def test_standardize_agrees_with_scikit_learn():
    X, _, X_test, _ = datasets.optdigits()
    assert np.allclose(
        datasets.standardize(X_test, like=X), StandardScaler().fit(X).transform(X_test)
    )
