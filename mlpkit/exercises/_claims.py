"""A lesson checks what its text says about a result, and tells a student when an edit undoes it."""

from __future__ import annotations

import os

import numpy as np

from ._feedback import Note


def claim(statement: str, holds: bool | np.bool_) -> None:
    """Check a `statement` of a lesson's text, such as "the error falls at every step".

    Nothing is shown if it `holds`. Otherwise a note says so, and the lesson runs on. With the
    environment variable MLPKIT_STRICT=1, as in the tests, it raises AssertionError instead.
    """
    if not isinstance(holds, bool | np.bool_):
        raise TypeError(
            f"holds was a {type(holds).__name__}, but must be True or False. "
            "For an array of conditions, use np.all."
        )
    if holds:
        return
    if os.environ.get("MLPKIT_STRICT") == "1":
        raise AssertionError(f"The text says that {statement}, and that does not hold.")

    from IPython.display import display  # here, since the site runs exercises without IPython

    note = Note(f"The text says that {statement}; with your settings that no longer holds.")
    display(note)
