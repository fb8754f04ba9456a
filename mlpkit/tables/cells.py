"""What a single cell says: a number, a label, or nothing."""

from __future__ import annotations

import math
import re
import unicodedata
from numbers import Real
from typing import Any

import pandas as pd

Cell = str | float

UNSAVED = "#unsaved formula"  # stands for a formula whose value is not in the workbook
MISSING = {UNSAVED, "", "?", "na", "n/a", "n.a.", "nan", "null", "<na>"}
MISSING |= {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
# Gaps among numbers, but good labels among text: the classes may be + and -.
NO_NUMBER = MISSING | {"-", "--", "–", "—", ".", "none", "missing"}

THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([,'’ ])\d{3}(\1\d{3})*(\.\d*)?")


def as_cell(value: Any) -> Cell:
    """A value from a workbook or a DataFrame, where numbers need no reading."""
    if isinstance(value, (float, Real)) and not isinstance(value, bool):
        return "" if math.isnan(value) else float(value)
    return "" if pd.isna(value) is True else str(value)


def label(cell: Cell) -> str:
    """The cell as text, with one way to write each accent and each space."""
    if isinstance(cell, str):
        return " ".join(unicodedata.normalize("NFC", cell).split())
    return f"{cell:.15g}"


def key(text: str) -> str:
    """What the spellings of one name share: 'Body Mass', 'body_mass' and 'body mass.'."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("_", " ")
    return " ".join(plain.removesuffix(".").split())


def number(cell: Cell, decimal: str = ".") -> float:
    """The number in a cell, which may have its thousands marked, or NaN if there is none."""
    if not isinstance(cell, str):
        return cell
    if "_" in cell:  # float() would take 2024_01 for 202401
        return math.nan
    if decimal == ",":
        cell = cell.replace(".", "'").replace(",", ".")
    try:
        return float(cell)
    except ValueError:
        text = label(cell)
    if text.startswith("−"):
        return -number(text[1:])
    grouped = THOUSANDS.fullmatch(text)
    return float(text.replace(grouped[1], "")) if grouped else math.nan


def is_number(cell: Cell) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return not (math.isnan(number(cell, ".")) and math.isnan(number(cell, ",")))


def is_word(cell: Cell) -> bool:
    """Whether the cell is neither a number nor a gap."""
    return label(cell).casefold() not in NO_NUMBER and not is_number(cell)
