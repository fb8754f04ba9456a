import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neural_network import MLPClassifier

import mlpkit as mk

X, Y = mk.datasets.blobs(30, classes=3)
NET = mk.mlp([2, 4, 3])
E, START = mk.error(NET, X, Y, mk.softmax_loss), NET.initial_weights()
BOWL = mk.Objective(lambda w, rows: (np.vecdot(w, w) / 2, w))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("updates", [1, 5])
def test_updates_agree_with_scikit_learns_from_the_same_weights(updates):
    theirs = MLPClassifier(
        [4], activation="tanh", solver="sgd", alpha=0.3, learning_rate_init=0.2, momentum=0.8,
        nesterovs_momentum=False, max_iter=1, warm_start=True, random_state=0,
    ).fit(X, Y)  # fmt: skip

    def their_weights():
        return NET.pack([(W.T, b) for W, b in zip(theirs.coefs_, theirs.intercepts_)])

    decayed = E + mk.weight_decay(NET, 0.3 / len(X))
    ours = mk.train(decayed, their_weights(), rate=0.2, momentum=0.8, epochs=updates)
    theirs.set_params(max_iter=updates).fit(X, Y)
    assert np.abs(ours.w - their_weights()).max() < 1e-12


def test_descent_on_a_bowl_has_a_closed_form():
    run = mk.train(BOWL, [2.0], rate=0.25, epochs=5)
    assert np.allclose(run.w, 2 * 0.75**5)
    assert np.allclose(run.errors, 2 * 0.75 ** (2 * np.arange(5)))
    assert run.diverged is False


@given(st.integers(1, 40), st.integers(0, 99))
def test_an_epoch_meets_each_example_once_and_reports_the_mean(batch_size, seed):
    met = []

    def evaluate(w, rows):
        met.extend(np.arange(30)[rows])
        return np.arange(30)[rows].mean(), w * 0

    run = mk.train(
        mk.Objective(evaluate, 30), [0.0], rate=1, batch_size=batch_size, epochs=1, seed=seed
    )
    assert sorted(met) == list(range(30))
    assert run.errors == pytest.approx([14.5])


@given(st.sampled_from([1, 7, None]), st.integers(0, 99), st.booleans())
def test_each_of_a_population_equals_that_network_alone(batch_size, seed, scheduled):
    rate = mk.Schedule(2, lambda rate, old, new: np.where(new < old, rate + 0.1, rate / 2))
    options = {"rate": rate if scheduled else 0.1, "momentum": 0.5, "epochs": 4}
    starts = NET.initial_weights(seed, count=3)
    together = mk.train(E, starts, batch_size=batch_size, seed=seed, **options)
    for i, start in enumerate(starts):
        alone = mk.train(E, start, batch_size=batch_size, seed=seed, **options)
        assert np.allclose(together.w[i], alone.w) and np.allclose(
            together.errors[:, i], alone.errors
        )


def test_snapshots_are_separate_and_arguments_unchanged():
    start = START.copy()
    epochs = list(mk.descend(E, start, rate=0.1, epochs=3))
    assert [epoch.number for epoch in epochs] == [1, 2, 3]
    assert np.array_equal(start, START)
    assert np.array_equal(epochs[1].w, mk.train(E, start, rate=0.1, epochs=2).w)
    assert np.array_equal(mk.train(E, start, rate=0.1, epochs=0).w, start)


def test_float32_stays_float32():
    small = mk.error(NET, X.astype("f4"), Y, mk.softmax_loss) + mk.weight_decay(NET, np.float64(1))
    run = mk.train(small, START.astype("f4"), rate=np.float64(0.1), batch_size=4, epochs=2)
    assert run.w.dtype == run.errors.dtype == np.float32


def test_divergence_stops_at_finite_weights_and_says_why():
    with pytest.warns(RuntimeWarning, match="rate is too high or the inputs are unscaled"):
        run = mk.train(BOWL, [1.0], rate=1e6, epochs=1000)
    assert run.diverged is True and len(run.errors) < 1000
    assert np.isfinite(run.w).all() and np.isfinite(run.errors).all()


def test_one_network_diverging_leaves_the_others_training():
    quartic = mk.Objective(lambda w, rows: (np.sum(w**4, axis=-1), 4 * w**3))
    with pytest.warns(RuntimeWarning, match="diverged") as caught:
        together = mk.train(quartic, [[0.5], [9.0]], rate=0.1, epochs=30)
        alone = [mk.train(quartic, [w], rate=0.1, epochs=30).w for w in (0.5, 9.0)]
    assert len(caught) == 2
    assert together.diverged.tolist() == [False, True]
    assert np.allclose(together.w, alone)


def test_memory_does_not_grow_with_epochs():
    def peak(epochs):
        tracemalloc.start()
        mk.train(BOWL, np.ones(20_000), rate=0.1, epochs=epochs)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(100) < 1.1 * peak(10)


def test_the_progress_bar_is_optional(capsys):
    mk.train(E, START, rate=0.1, epochs=3)
    assert capsys.readouterr() == ("", "")
    mk.train(E, START, rate=0.1, epochs=3, progress=True)
    assert "3/3" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "value"),
    [("rate", 0), ("rate", -1), ("rate", np.nan), ("rate", "0.1"), ("epochs", -1), ("epochs", 2.5),
     ("momentum", 1), ("momentum", -0.1), ("batch_size", 0)],
)  # fmt: skip
def test_bad_options_are_refused_at_the_call(name, value):
    with pytest.raises(ValueError, match=f"{name} must be .* but was {value!r}"):
        mk.descend(E, START, **{"rate": 0.1, "epochs": 1, name: value})


def test_an_interrupt_still_stops_the_program_and_keeps_the_finished_epochs():
    calls = iter(range(100))

    def evaluate(w, rows):
        if next(calls) == 3:
            raise KeyboardInterrupt
        return BOWL.evaluate(w, rows)

    with pytest.raises(KeyboardInterrupt, match=r"3 of 9 epochs.*mk\.interrupted\(\)"):
        mk.train(mk.Objective(evaluate), [8.0], rate=0.5, epochs=9)
    assert mk.interrupted().w == [1] and mk.interrupted().errors.tolist() == [32, 8, 2]


@pytest.mark.parametrize("count", [None, 3])
def test_validation_errors_are_measured_after_each_epoch_and_change_nothing(count):
    other = mk.error(NET, *mk.datasets.blobs(20, classes=3, seed=1), mk.softmax_loss)
    start, options = NET.initial_weights(count=count), {"rate": 0.1, "epochs": 4, "batch_size": 7}
    run, plain = mk.train(E, start, validation=other, **options), mk.train(E, start, **options)
    assert np.array_equal(run.w, plain.w) and plain.validation_errors is None
    expected = [other(epoch.w)[0] for epoch in mk.descend(E, start, **options)]
    assert np.array_equal(run.validation_errors, expected)
    with pytest.raises(TypeError, match="validation was a tuple"):
        mk.train(E, start, validation=(X, Y), **options)
