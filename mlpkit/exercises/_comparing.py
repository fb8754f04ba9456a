"""Run an answer, say whether two results are the same, and show one."""

from __future__ import annotations

import copy
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

Case = tuple[Any, ...]  # the arguments of one call


def outcome(function: Callable[..., Any], case: Case) -> Any:
    """What the call returns, or the exception that it raises.

    It gets copies, so that a solution may update its arguments in place.
    """
    try:
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            return function(*copy.deepcopy(case))
    except Exception as problem:
        return problem


def same(given: Any, expected: Any, tolerance: float) -> bool:
    """Compare by value. Lists stand for arrays, and a tuple is an answer in several parts."""
    if isinstance(expected, str):
        return isinstance(given, str) and given.strip(" .()").lower() == expected.lower()
    if isinstance(expected, tuple) or (isinstance(expected, list) and as_numbers(expected) is None):
        return has_parts(given, len(expected)) and all_same(given, expected, tolerance)
    given, expected = as_numbers(given), as_numbers(expected)
    if given is None or expected is None or not same_shape(given, expected):
        return False
    with np.errstate(all="ignore"):
        return bool(np.allclose(given, expected, rtol=1e-6, atol=tolerance, equal_nan=True))


def all_same(given: Sequence[Any], expected: Sequence[Any], tolerance: float) -> bool:
    return all(same(one, other, tolerance) for one, other in zip(given, expected))


def has_parts(given: Any, count: int) -> bool:
    if isinstance(given, Exception):  # NumPy's AxisError has an `ndim` of its own
        return False
    return (isinstance(given, tuple | list) or np.ndim(given) > 0) and len(given) == count


def as_numbers(value: Any) -> np.ndarray | None:
    try:
        return None if value is None else np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return None


def same_shape(given: Any, expected: Any) -> bool:
    return np.shape(given) == np.shape(expected) or np.size(given) == np.size(expected) == 1


def show(name: str, value: Any) -> str:
    """`name = value` with an array's rows lined up, and enough digits to see a difference."""
    if callable(value):
        return f"{name} = {getattr(value, '__name__', value)}"
    if isinstance(value, np.ndarray | np.generic):
        array, prefix = np.asarray(value), f"{name} = "
        return prefix + np.array2string(
            array, precision=8, separator=", ", prefix=prefix, threshold=60, suppress_small=True
        )
    with np.printoptions(legacy="1.25"):  # [0.5], and not [np.float64(0.5)]
        return f"{name} = {value!r}"
