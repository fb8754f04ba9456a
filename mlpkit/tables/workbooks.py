"""From an .xlsx workbook to its rows of cells, as the spreadsheet shows them."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from mlpkit._examples import listing
from mlpkit.tables import files
from mlpkit.tables.cells import UNSAVED, Cell, as_cell, label

Sheet = dict[int, list[Cell]]


def read_rows(data: bytes, sheet: str | int | None, notes: list[str]) -> files.Rows:
    """The rows of the chosen sheet, or of the only one that holds a table."""
    with explaining_damage():
        archive = zipfile.ZipFile(io.BytesIO(data))
    if not any(name.startswith("xl/") for name in archive.namelist()):
        raise ValueError(
            f"The file is not an .xlsx workbook, but an archive of {listing(archive.namelist(), 3)}"
            ". Unpack it, or if it is a document such as .ods, save its table as .xlsx or CSV."
        )
    size = sum(part.file_size for part in archive.infolist())
    files.check_size(size, files.MAX_WORKBOOK_BYTES, "bytes once unzipped", "Save it as CSV.")
    with explaining_damage():
        book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        with closing(book):
            sheets = {page.title: values(page) for page in book.worksheets}
    name = choose(sheets, sheet)
    if len(sheets) > 1:
        notes.append(f"Read the sheet {name!r}, one of {len(sheets)} (sheet= picks another).")

    rows = sheets[name]
    # openpyxl's fast reader reports neither merged cells nor formulas, so look in the sheet's XML.
    xml = archive.read(book[name]._worksheet_path)
    if re.search(rb"[<:](f|mergeCell)\b", xml):
        tree = ElementTree.fromstring(xml)
        mark_unsaved_formulas(rows, tree, notes)
        fill_merged_cells(rows, tree, notes)
    width = max(map(len, rows.values()), default=0)
    files.check_size(len(rows) * width, files.MAX_CELLS, "cells", "Delete far-off cells.")
    return {line: rows[line] + [""] * (width - len(rows[line])) for line in sorted(rows)}


@contextmanager
def explaining_damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a damaged workbook fails in a dozen ways
        raise ValueError(
            f"The file is not a readable .xlsx workbook ({error}). Save it as .xlsx or as CSV."
        ) from error


def values(page: Any) -> Sheet:
    """Each row that is not empty, up to its last value."""
    page.reset_dimensions()  # the size that a sheet states is often wrong
    rows, count = {}, 0
    for line, cells in enumerate(page.rows, 1):
        count += len(cells)
        files.check_size(count, files.MAX_CELLS, "cells", "Delete far-off cells.")
        row = ["" if c.value is None or c.data_type == "e" else as_cell(c.value) for c in cells]
        while row and not label(row[-1]):
            row.pop()
        if row:
            rows[line] = row
    return rows


def choose(sheets: dict[str, Sheet], sheet: str | int | None) -> str:
    names = list(sheets)
    if sheet is None:
        wide = [name for name in names if any(len(row) > 1 for row in sheets[name].values())]
        chosen = [name for name in wide if len(sheets[name]) > 1] or names[:1]
    elif isinstance(sheet, str):
        chosen = [name for name in names if name.casefold() == sheet.casefold()]
    else:
        chosen = names[sheet:][:1] if sheet >= -len(names) else []
    if len(chosen) != 1:
        problem = "Several sheets hold a table" if chosen else f"There is no sheet {sheet!r}"
        raise ValueError(f"{problem}. Choose one of {listing(chosen or names)} with sheet=.")
    return chosen[0]


def put(row: list[Cell], column: int, cell: Cell) -> None:
    row += [""] * (column - len(row))
    row[column - 1] = cell


def mark_unsaved_formulas(rows: Sheet, tree: ElementTree.Element, notes: list[str]) -> None:
    """A program that writes a formula does not work it out: only a spreadsheet does."""
    places = [
        cell.attrib["r"]
        for cell in tree.iterfind(".//{*}c[@r]")
        if cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t") != "str"
    ]
    for line, column in map(coordinate_to_tuple, places):
        put(rows.setdefault(line, []), column, UNSAVED)
    if places:
        notes.append(
            f"The formulas in {listing(places, 3)} have no saved values, and so count as gaps. "
            "Open the workbook in a spreadsheet, and save it."
        )


def fill_merged_cells(rows: Sheet, tree: ElementTree.Element, notes: list[str]) -> None:
    """A cell that is merged down several rows belongs to each, but is stored in the first."""
    filled = []
    for merged in tree.iterfind(".//{*}mergeCell"):
        block = CellRange(merged.attrib["ref"])
        top = rows.get(block.min_row, [])[block.min_col - 1 : block.min_col]
        below = [rows[line] for line in range(block.min_row + 1, block.max_row + 1) if line in rows]
        if top and below:
            for row in below:
                put(row, block.min_col, top[0])
            filled.append(block.coord)
    if filled:
        notes.append(f"Copied the merged cells {listing(filled, 3)} into each of their rows.")
