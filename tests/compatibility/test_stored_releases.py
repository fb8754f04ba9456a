"""What a release computed and stored is what the present package computes and opens.

Each folder here was written by `release.py store`. Never write one again to make a test pass.
"""

import hashlib
import json
import pickle
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from compatibility import program

from mlpkit._files import shipped

pytestmark = pytest.mark.filterwarnings("ignore:Training has not converged")  # the runs are short

RESULTS = {
    file.parent: json.loads(file.read_text(encoding="utf-8"))
    for file in sorted(Path(__file__).parent.glob("*/results.json"))
}
networks, models, calculations = map(
    cache, (program.networks, program.models, program.calculations)
)


def each_stored(kind):
    cases = [
        pytest.param(folder, key.partition(": ")[2], old, id=f"{folder.name} {key}")
        for folder, results in RESULTS.items()
        for key, old in results.items()
        if key.partition(": ")[0] == kind
    ]
    assert cases
    return pytest.mark.parametrize(("folder", "name", "old"), cases)


def unpickled(folder, name):
    return pickle.loads(pickle.loads((folder / "objects.pickle").read_bytes())[name])


def assert_keeps(old, new, where="the result"):
    """`new` is `old` up to rounding, though a dictionary may have gained entries."""
    if isinstance(old, dict):
        for key in old:
            assert key in new, f"{where} has lost {key}"
            assert_keeps(old[key], new[key], f"{where}[{key!r}]")
    elif isinstance(old, list):
        assert len(new) == len(old), where
        for i, pair in enumerate(zip(old, new)):
            assert_keeps(*pair, f"{where}[{i}]")
    else:
        assert new == (pytest.approx(old, rel=1e-6, abs=1e-9) if type(old) is float else old), where


@each_stored("network")
def test_saved_weights_mean_the_same_in_a_new_network_and_in_a_pickled_one(folder, name, old):
    net, inputs = networks()[name]
    with np.load(folder / "weights.npz") as file:
        w = file[name]
    assert_keeps(old, program.use_network(net, w, inputs))
    assert_keeps(old, program.use_network(unpickled(folder, name), w, inputs))
    np.testing.assert_allclose(unpickled(folder, name).initial_weights(7), w)


@each_stored("model")
def test_training_gives_the_same_model(folder, name, old):
    assert_keeps(old, program.use_model(models()[name]))


@each_stored("model")
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_a_pickled_model_opens_whole(folder, name, old):
    model = unpickled(folder, name)
    assert_keeps(old, program.use_model(model))
    assert repr(model)


@each_stored("calculation")
@pytest.mark.filterwarnings("ignore::UserWarning")  # an old call that is ambiguous may now warn
def test_a_calculation_gives_the_same(folder, name, old):
    assert_keeps(old, calculations()[name])


@each_stored("drill")
def test_a_seed_gives_the_same_drill(folder, name, old):
    assert_keeps(old, {seed: program.drill(name, int(seed)) for seed in old})


@each_stored("exam")
def test_a_seed_gives_the_same_exam(folder, name, old):
    pages = program.exam(*name.split())
    for number, then in old.items():
        paper, key = pages[f"paper-{number}"], pages[f"key-{number}"]
        now = [[*pair, program.drill(*pair)] for pair in program.drills_in(key)]
        assert_keeps(then["drills"], now)
        assert set(then["decimals"]) <= set(program.decimals_in(paper))
        printed = np.array(program.decimals_in(key), float)
        for answer in np.abs(np.hstack([drill["answer"] for _, _, drill in then["drills"]])):
            assert min(abs(answer - round(answer)), *abs(printed - answer)) < 0.00051


@each_stored("receipts")
def test_an_old_lessons_folder_keeps_its_work_and_its_receipts(folder, name, old, tmp_path):
    first, second = sorted(shipped("notebooks").glob("[0-9][0-9]_*.ipynb"))[:2]
    seen = f"{first.stem}.{hashlib.sha256(first.read_bytes()).hexdigest()[:8]}"
    receipts = {seen, *(receipt for receipt in old if not receipt.startswith(second.stem))}
    work = json.dumps({"cells": [], "metadata": {"mine": 1}, "nbformat": 4, "nbformat_minor": 5})
    lessons = [tmp_path / f"{receipt.partition('.')[0]}.ipynb" for receipt in old]
    (tmp_path / ".mlpkit").mkdir()
    for receipt in receipts:
        (tmp_path / ".mlpkit" / receipt).touch()
    for lesson in lessons:
        lesson.write_text(work)

    said = program.command("lessons", str(tmp_path))
    assert first.name not in said  # its receipt shows that the student changed it, and not we
    assert second.name in said
    assert all(lesson.read_text() == work for lesson in lessons)
    assert receipts <= {file.name for file in (tmp_path / ".mlpkit").iterdir()}
    assert all((shipped("notebooks") / lesson.name).exists() for lesson in lessons)
