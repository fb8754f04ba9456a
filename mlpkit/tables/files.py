"""From a file to its rows of cells, each under the line number that an editor shows."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import IO

from mlpkit._examples import listing
from mlpkit.tables.cells import Cell, is_number

File = str | PathLike[str] | bytes | bytearray | memoryview | IO[bytes]
Row = Sequence[Cell]
Rows = dict[int, Row]

MAX_BYTES = 150_000_000
MAX_WORKBOOK_BYTES = 50_000_000  # unzipped; workbooks are ten times slower to read than text
MAX_CELLS = 10_000_000
MAX_COLUMNS = 100_000

# How files begin that are often mistaken for tables, and what to do with each.
NOT_TABLES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture. For a folder of those, use mlpkit.images.read",
    rb"%PDF-": "a PDF. Copy its table into a spreadsheet, and save that as CSV",
    rb"\xd0\xcf\x11\xe0": "an old or locked Office file. Save it as .xlsx, with no password",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "an archive. Unpack it first",
    rb"\x93NUMPY": "a NumPy array. Open it with np.load",
    rb'(\xef\xbb\xbf)?\s*(\[\s*[\[{]|\{\s*"|\[[^\]\[]*,[^\]\[]*\]\s*\Z)': (
        "JSON. Open it with pandas.read_json, and pass the DataFrame"
    ),
    rb"(?i)\s*<(!doctype|html|\?xml)": "a web page or XML. Download the raw CSV file instead",
}


def check_size(size: int, limit: int, unit: str, advice: str = "Keep fewer rows.") -> None:
    if size > limit:
        raise ValueError(
            f"The table is too large: the limit is {limit:,} {unit}, "
            f"and it has {size:,} or more. {advice}"
        )


def contents(file: File) -> bytes:
    """All the bytes of a path, an upload or an open file."""
    if isinstance(file, str | PathLike):
        path = Path(file).expanduser()
        if path.is_dir():
            inside = sorted(entry.name for entry in path.iterdir())
            raise FileNotFoundError(
                f"'{file}' is a folder. Name one file in it ({listing(inside, 5) or 'it is empty'})"
                ". For a folder of pictures, use mlpkit.images.read."
            )
        if not path.is_file():
            here = f"The current folder is {Path.cwd()}"
            advice = "Download it first." if "://" in str(file) else here
            raise FileNotFoundError(f"There is no file '{file}'. {advice}")
        check_size(path.stat().st_size, MAX_BYTES, "bytes")
        return path.read_bytes()
    if isinstance(file, bytes | bytearray | memoryview):
        data = bytes(file)
    elif hasattr(file, "read") and not isinstance(file, io.TextIOBase):
        if file.seekable():
            file.seek(0)
        data = file.read(MAX_BYTES + 1)
    else:
        raise ValueError(
            f"source is a {type(file).__name__}. "
            "Give a path, bytes, a file opened with 'rb', or a DataFrame."
        )
    check_size(len(data), MAX_BYTES, "bytes")
    return data


def decode(data: bytes, encoding: str) -> str:
    """The text of a file that may hold a table."""
    for start, kind in NOT_TABLES.items():
        if re.match(start, data):
            raise ValueError(f"The file is not a table, but {kind}.")
    advice = (
        "Say how it was saved: encoding='cp1252' (Windows, western Europe), 'cp1254' (Turkish), "
        "'cp1250' (central Europe), 'cp1251' (Cyrillic) or 'utf-16' (Excel's Unicode text). "
        "If it is not text, save it as CSV UTF-8 or .xlsx."
    )
    try:
        text = data.decode(encoding)
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is unknown. {advice}") from None
    except UnicodeError as error:
        raise ValueError(f"The file is not {encoding.upper()} text ({error}). {advice}") from None
    if "\0" in text:
        raise ValueError(f"The file is not {encoding.upper()} text (it has NUL bytes). {advice}")
    return text.removeprefix("\ufeff")


def split_lines(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its line. A space stands for any run of spaces and tabs."""
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if any(map(str.strip, row)):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"Line {line} has a quotation mark that does not close at the end of its cell "
            f"({error}). Fix the line, or give separator= if {separator!r} is the wrong one."
        ) from None


def find_separator(lines: list[str]) -> str:
    """The mark that cuts most lines into equally many cells, or else a space."""

    def run_together(cell: str) -> bool:
        parts = cell.replace('"', "").split()
        return len(parts) > 1 and all(map(is_number, parts[:2])) and not is_number(cell)

    def agreement(separator: str) -> float:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        if separator in "\t," and sum(any(map(run_together, row)) for row in rows) > len(rows) / 2:
            return 0  # a decimal comma, or one tab, in a table that is aligned by spaces
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values()) / len(rows) if widths.total() > len(rows) / 2 else 0

    lines = [line[:20_000] for line in lines if line.strip() and not line.startswith("#")]
    try:
        best = max("\t;|,", key=agreement)
        return best if agreement(best) else " "
    except csv.Error:  # an endless quotation, whose line split_lines will name
        return ","


def text_rows(text: str, separator: str | None) -> tuple[Rows, str]:
    """The rows of a delimited file, and its separator."""
    check_size(text.count("\n"), MAX_CELLS // 2, "lines")
    lines = io.StringIO(text, newline=None).readlines()
    if separator is None:
        separator = find_separator(lines[:200])
    elif len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f"separator={separator!r} must be one character: ',', ';', '\\t' or ' '.")
    if separator != " ":
        check_size(text.count(separator) + len(lines), MAX_CELLS, "cells")
    rows: Rows = {}
    cells = 0
    for line, row in split_lines(lines, separator):
        rows[line] = tuple(row)
        cells += len(row)
        check_size(cells, MAX_CELLS, "cells")
    return rows, separator
