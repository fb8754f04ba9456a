"""Find an exercise by its id."""

from __future__ import annotations

import difflib
import importlib
from dataclasses import replace
from functools import cache
from pathlib import Path

from ._checker import Exercise

# Multiple-choice exercises that the lessons set as "ID-2", with these two options swapped, so that
# the right letters are spread evenly. Older notebooks still use "ID", with the first order.
SWAPPED: dict[str, str] = {
    "notation-swap": "ab",
    "k-class-same-decisions": "ac",
    "inseparable-boolean-function": "cd",
    "universal-approximation-promise": "cd",
    "split-before-copying": "ab",
    "score-to-report": "bd",
}


def exercise(id: str) -> Exercise:
    """The exercise with this `id`, which is the name in quotes at the end of its cell.

    It has `check(answer)`, `hint()` and `solution()`.

    >>> exercise("novikoff-bound").check(12)
    Not yet. That bounds √k. **Square** it.
    """
    known = every_exercise()
    if id not in known:
        nearest = difflib.get_close_matches(str(id), catalogue(), cutoff=0)
        raise ValueError(f"There is no exercise {id!r}. The nearest ids are {nearest}.")
    return known[id]


def current_id(id: str) -> str:
    """The id under which the lessons set this exercise."""
    return f"{id}-2" if id in SWAPPED else id


@cache
def catalogue() -> dict[str, Exercise]:
    """The exercises that the lessons set, by id, in the order of the course."""
    return {
        current_id(id): _swap_options(task, SWAPPED[id]) if id in SWAPPED else task
        for id, task in _as_written().items()
    }


def every_exercise() -> dict[str, Exercise]:
    """The catalogue, and the exercises that only older notebooks set."""
    return _as_written() | catalogue()


@cache
def _as_written() -> dict[str, Exercise]:
    files = sorted(Path(__file__).parent.glob("lesson_*.py"))
    lessons = [importlib.import_module(f".{file.stem}", __package__) for file in files]
    return {task.id: task for lesson in lessons for task in lesson.EXERCISES}


def _swap_options(task: Exercise, pair: str) -> Exercise:
    swap = str.maketrans(pair, pair[::-1])

    def right() -> str:
        return str(task.right().translate(swap))

    right.__doc__, right.__module__ = task.right.__doc__, task.right.__module__
    mistakes = {
        message: lambda wrong=wrong: wrong().translate(swap)
        for message, wrong in task.mistakes.items()
    }
    return replace(task, id=f"{task.id}-2", right=right, mistakes=mistakes)
