"""Work that is far too large is refused before it starts, with its size."""

import tracemalloc

import numpy as np
import pytest

import mlpkit as mk
from mlpkit import plots

WIDE, SMALL = mk.mlp([1, 100_000]), mk.mlp([1, 1000, 1])
MANY = np.linspace(0, 1, 200_000)[:, None]
LOOP = mk.Network(mk.recurrent.Recurrent(1, 100))
DEEP = mk.recurrent.unfold(LOOP, 20)
PATCHES = mk.Network(mk.local.Local((200, 200), field=100))


def prior(net):
    return mk.bayes.Prior(net, weights=1, biases=1)


def laplace(net, X, **options):
    return mk.bayes.laplace(prior(net), net.initial_weights(), X, noise=1, **options)


TOO_LARGE = {
    "200,000 weights .* 320.0 GB": lambda: laplace(WIDE, [[0]]),
    "3,001 weights would take 4.8 GB": lambda: laplace(SMALL, MANY),
    "10,000 networks would take 16 GB": lambda: prior(WIDE).draw(10_000),
    "320 GB": lambda: mk.features.gaussian_kernel()(MANY, MANY),
    "200,000 rows with 200,000": lambda: mk.features.polynomial_kernel()(MANY, MANY),
    "8,006,000 features": lambda: mk.features.kernel_features(np.ones((1, 4000))),
    "2,000 brackets": lambda: mk.features.kernel_features([[1]], degree=2000),
    "100,000 copies .* 6.2 GB": lambda: mk.hints.virtual_examples(
        np.ones((10, 784)), range(10), copies=100_000
    ),
    "table of patches would take": lambda: mk.local.Local((4000, 4000), field=50).fields,
    "patches of these examples would take 8.1 GB": lambda: mk.forward(
        PATCHES, PATCHES.initial_weights(), np.ones((10, 40_000))
    ),
    "100,000 steps would take": lambda: mk.recurrent.unfold(LOOP, 100_000),
    "100,000 windows .* 80 GB": lambda: mk.series.windows(MANY, 100_000),
    "2 sequences .* 16 GB": lambda: mk.series.resample([[0, 1], [0]], steps=10**9),
    "1,000,000,000 examples": lambda: mk.datasets.blobs(10**9),
    "candidates on 4 rows": lambda: mk.growth.cascade_correlation(
        *mk.datasets.xor(), candidates=10**9
    ),
    "200,000 inputs": lambda: mk.linear.fisher([MANY[:, 0], -MANY[:, 0]], [0, 1]),
    "499,500 pairs": lambda: mk.linear.one_vs_one(MANY[:1000], range(1000)),
    "200,000 classes would take": lambda: mk.linear.lms(
        MANY, range(200_000), rate=1, epochs=1, output="softmax"
    ),
    "100,000,000 points": lambda: plots.decision_regions(np.sin, resolution=10_000),
    "1,200,000 squares": lambda: plots.hinton(np.ones((1200, 1000))),
    "500 rows of pictures": lambda: plots.images(np.ones((5000, 4))),
    "1,000 classes": lambda: plots.points(np.ones((1000, 2)), MANY[:1000]),
    "2,000 classes": lambda: plots.confusion_matrix(range(2000), range(2000)),
    "3,000 classes": lambda: plots.class_histograms(range(3000), range(3000)),
    "192,000 links": lambda: plots.unfolded(DEEP, np.ones(DEEP.size)),
    "600,000 links": lambda: plots.delays([3, 3], steps=100_000),
    "399,992 links": lambda: plots.local_links(mk.local.Local((100_000,), field=3)),
    "10,002 units": lambda: plots.cascade(2, 10_000),
}


@pytest.mark.parametrize("size", TOO_LARGE)
def test_it_is_refused_before_the_memory_is_taken(size):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=size):
            TOO_LARGE[size]()
        assert tracemalloc.get_traced_memory()[1] < 1e8
    finally:
        tracemalloc.stop()


def test_laplace_takes_a_limit_of_your_own():
    assert laplace(mk.mlp([1, 1]), [[0]], limit=2).covariance.shape == (2, 2)
    with pytest.raises(ValueError, match="limit is 1"):
        laplace(mk.mlp([1, 1]), [[0]], limit=1)
