"""Known mistakes, each written as a wrong value, a wrong function or an edit of the solution."""

from __future__ import annotations

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from typing import Any

import numpy as np

from ..activations import sigmoid

Function = Callable[..., Any]
Changes = tuple[tuple[str, str], ...]  # (old, new) pieces of code, replaced in this order


@dataclass(frozen=True)
class Edit:
    """Ways to make one mistake. `a | b` is either edit, and `a + b` is both together."""

    ways: tuple[Changes, ...]

    def __or__(self, other: Edit) -> Edit:
        return Edit(self.ways + other.ways)

    def __add__(self, other: Edit) -> Edit:
        return Edit(tuple(first + second for first, second in product(self.ways, other.ways)))


def edit(old: str, *new: str) -> Edit:
    """The solution with every `old` in its code replaced. Each `new` is one way to go wrong.

    The new code may use `np` and `sigmoid`.
    """
    return Edit(tuple(((old, text),) for text in new))


@dataclass(frozen=True)
class Edited:
    """The function `right` with `changes` made to its code. It is compiled when first called."""

    right: Function
    changes: Changes

    def __call__(self, *case: Any) -> Any:
        return _compile(self.right, self.changes)(*case)


@dataclass(frozen=True)
class Mistake:
    """The wrong `versions` of a solution that share one message. A call runs the first."""

    versions: Sequence[Function]

    def __call__(self, *case: Any) -> Any:
        return self.versions[0](*case)


def as_mistake(wrong: Any, right: Function) -> Mistake:
    """A mistake from an edit of `right`, a function, a value or a set of values."""
    if isinstance(wrong, Mistake):
        return wrong
    if isinstance(wrong, Edit):
        return Mistake([Edited(right, changes) for changes in wrong.ways])
    if callable(wrong):
        return Mistake([wrong])
    values = sorted(wrong) if isinstance(wrong, set) else [wrong]
    return Mistake([lambda *case, value=value: value for value in values])


def singles(mistakes: Mapping[str, Mistake]) -> Iterator[tuple[str, Function]]:
    """Every wrong version, with its message."""
    return ((message, wrong) for message in mistakes for wrong in mistakes[message].versions)


def pairs(mistakes: Mapping[str, Mistake]) -> Iterator[tuple[str, Function]]:
    """The solution with two different mistakes in it, wherever both edits fit."""
    edits = [(message, wrong) for message, wrong in singles(mistakes) if isinstance(wrong, Edited)]
    for (one, first), (other, second) in combinations(edits, 2):
        for changes in first.changes + second.changes, second.changes + first.changes:
            if one != other and _edited_source(first.right, changes):
                message = f"There seem to be two mistakes.\n\n1. {one}\n2. {other}"
                yield message, Edited(first.right, changes)
                break


@cache
def source(function: Function) -> str:
    """The code of a function without its annotations, so that it runs when pasted into a cell."""
    text = textwrap.dedent(inspect.getsource(function))
    definition = ast.parse(text).body[0]
    assert isinstance(definition, ast.FunctionDef)
    for argument in definition.args.args + definition.args.kwonlyargs:
        argument.annotation = None
    body = text.splitlines()[definition.body[0].lineno - 1 :]
    return "\n".join([f"def {definition.name}({ast.unparse(definition.args)}):", *body])


def _edited_source(right: Function, changes: Changes) -> str | None:
    """The changed code, or None if a piece that should be replaced is not there."""
    opening, _, code = source(right).partition("\n")
    code = code.rpartition('"""')[2]  # all that follows the docstring
    for old, new in changes:
        if old not in code:
            return None
        code = code.replace(old, new)
    return f"{opening}\n{code}"


@cache
def _compile(right: Function, changes: Changes) -> Function:
    code = _edited_source(right, changes)
    if code is None:
        raise LookupError(f"The edit {changes} does not fit the code of {right.__name__}.")
    names = {"np": np, "sigmoid": sigmoid, **right.__globals__}
    exec(code, names)
    edited: Function = names[right.__name__]
    return edited
