"""The drills with many right answers, against linear programming and mlpkit's own networks."""

import itertools
import re
import unicodedata

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial import Delaunay

import mlpkit as mk
from mlpkit.exercises import drill

SEEDS = range(200)


def points(problem):
    found = re.findall(r"\((\d), (\d)\)", problem.question.splitlines()[0])
    return np.array(found, dtype=float)


def run(design, X, H):
    hidden, output = np.reshape(design[: -H - 1], (H, -1)), np.array([design[-H - 1 :]])
    net = mk.mlp([X.shape[1], H, 1], hidden=mk.threshold)
    w = net.pack([(units[:, :-1], units[:, -1]) for units in (hidden, output)])
    return mk.forward(net, w, X).output[:, 0] > 0


def truth_table(problem):
    """The printed formula, as Python runs it."""
    text = unicodedata.normalize("NFKC", problem.question)
    d, formula = re.search(r"a (\d)-2-1 .* computes (.*), for", text).groups()
    X = np.array(list(itertools.product([0, 1], repeat=int(d))))
    values = [eval(formula.lower(), {f"x{j}": v for j, v in enumerate(x, 1)}) for x in X]
    return X, np.array(values, dtype=bool)


def test_separable_agrees_with_linear_programming_and_its_proofs_hold():
    verdicts = []
    for seed in SEEDS:
        problem = drill("separable", seed=seed)
        X, (word, *proof) = points(problem), problem.answer
        signed = np.repeat([1, -1], 3)[:, None] * np.column_stack([X, np.ones(6)])
        found = linprog(np.zeros(3), -signed, -np.ones(6), bounds=(None, None))
        assert word == ("yes" if found.success else "no")
        if found.success:
            assert (signed @ proof > 0).all() and problem.check(["yes", found.x]).passed
            assert "do not meet" in problem.check("no").message
            assert "**opposite**" in problem.check(["yes", -found.x]).message
        else:
            assert all(Delaunay(own).find_simplex(proof, tol=1e-9) >= 0 for own in (X[:3], X[3:]))
            assert not problem.check("yes 1 1 1").passed and not problem.check("no 7 7").passed
        assert problem.check(problem.answer).passed
        verdicts.append(found.success)
    assert 0.4 < np.mean(verdicts) < 0.6


def test_a_boolean_design_passes_exactly_when_it_computes_the_formula():
    rng, passed = np.random.default_rng(0), []
    for seed in SEEDS:
        problem = drill("boolean-network", seed=seed)
        X, r = truth_table(problem)
        assert (run(problem.answer, X, 2) == r).all() and problem.check(problem.answer).passed
        for _ in range(5):
            design = problem.answer + rng.normal(0, 0.2, len(problem.answer))
            passed.append(problem.check(design).passed)
            assert passed[-1] == (run(design, X, 2) == r).all()
    assert 0.2 < np.mean(passed) < 0.8


def test_a_region_design_passes_in_any_form_and_fails_when_an_edge_moves():
    X = np.random.default_rng(0).uniform(-3, 9, (2000, 2))
    for seed in SEEDS[:100]:
        problem = drill("region-network", seed=seed)
        inside = Delaunay(points(problem)).find_simplex(X) >= 0
        assert (run(problem.answer, X, 3) == (inside == ("1 inside" in problem.question))).all()

        # By De Morgan's law: the units face outwards, in another order, rounded, and meet in a NOR.
        hidden, output = np.reshape(problem.answer[:9], (3, 3)), np.array(problem.answer[9:])
        other = [*(-hidden[::-1] / 3).round(3), np.sign(output[0]) * np.array([-2, -2, -2, 1])]
        assert problem.check(other).passed
        hidden[seed % 3, 2] += 0.1 * np.linalg.norm(hidden[seed % 3, :2]) * (-1) ** seed
        assert "**hidden units**" in problem.check([*hidden, output]).message


@pytest.mark.parametrize(
    ("kind", "answer", "named"),
    [
        # (NOT x₁ AND x₂ AND NOT x₃) OR (x₁ AND x₂)
        ("boolean-network", "-1 1 -1 -.5, 1 1 0 -1.5, -1 -1 .5", "**opposite**"),
        ("boolean-network", "-1 1 -1 .5, 1 1 0 1.5, 1 1 .5", "**biases** have the wrong sign"),
        ("boolean-network", "-1 1 -1 -1, 1 1 0 -2, 1 1 -1", "**exactly 0**"),
        ("boolean-network", "-1 1 -1 -.5, 1 1 0 -1.5, 1 1 -1.5", "**output unit**"),
        ("boolean-network", "1 1 1 -2.5, 1 1 0 -1.5, 1 1 -.5", "(0, 1, 0) your network gives 0"),
        # Outside (1, 1), (3, 3) and (5, 1)
        ("region-network", "1 -1 0, -1 -1 6, 0 1 -1, 1 1 1 -2.5", "**opposite**"),
        ("region-network", "1 -1 0, -1 -1 6, 0 1 -1, -1 -1 -1 1.5", "**output unit**"),
        # (1, 4), (4, 6) and (1, 5) against (0, 2), (1, 1) and (5, 4)
        ("separable", "yes -1 2 5.5", "**bias** has the wrong sign"),
        ("separable", "yes -1 2 -4", "(0, 2) lies **on the line**"),
        ("separable", "yes 0 1 -3", "(5, 4) is on the **wrong side**"),
    ],
)
def test_a_wrong_design_is_told_what_is_wrong(kind, answer, named):
    result = drill(kind, seed=0).check(answer)
    assert named in result.message and not result.passed
