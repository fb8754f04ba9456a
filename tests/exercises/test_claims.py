"""A claim is quiet, a note or a failure."""

import numpy as np
import pytest

from mlpkit.exercises import claim


@pytest.mark.parametrize("strict", ["0", "1"])
def test_a_true_claim_shows_nothing(strict, monkeypatch, capsys):
    monkeypatch.setenv("MLPKIT_STRICT", strict)
    claim("two is more than one", np.float64(2) > 1)
    assert capsys.readouterr().out == ""


def test_a_false_claim_is_a_note_for_a_student(monkeypatch, capsys):
    monkeypatch.delenv("MLPKIT_STRICT", raising=False)
    claim("the error falls", np.nan < 1)
    assert capsys.readouterr().out == (
        "The text says that the error falls; with your settings that no longer holds.\n"
    )


def test_a_false_claim_fails_when_strict(monkeypatch):
    monkeypatch.setenv("MLPKIT_STRICT", "1")
    with pytest.raises(AssertionError, match="the error falls"):
        claim("the error falls", False)


@pytest.mark.parametrize("holds", [(False, False), np.zeros(2) > 1, lambda: False, 0.3])
def test_only_true_or_false_can_settle_a_claim(holds):
    with pytest.raises(TypeError, match="True or False"):
        claim("all is well", holds)
