"""Reads the sheets of an Excel workbook as rows of text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from graphkb.corpus.archives import checked_archive
from graphkb.corpus.columns import Columns, locate
from graphkb.corpus.content import UnusableFileError, storable
from graphkb.corpus.libraries import parsing
from graphkb.corpus.tables import (
    HEADER_WITHIN_LINES,
    MAX_TABLE_MEGABYTES,
    Header,
    Row,
    named_rows,
    no_header,
)
from graphkb.model import Refusal

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
MAX_CELLS = 20_000_000
_TOO_LARGE = f"it has more than {MAX_CELLS:,} cells or {MAX_TABLE_MEGABYTES} MB of text; split it"
_ESCAPE = re.compile(r"_x00([01][0-9A-F])_")  # how Excel stores a control character
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)""")


@dataclass(frozen=True)
class Sheet:
    """The rows that are not empty, each with its number. A cell that is `merged` over several rows
    is given by its column, counted from 0, and the numbers of its first and last row."""

    name: str
    rows: list[tuple[int, list[str]]]
    merged: list[tuple[int, int, int]]


def read_sheets(path: Path) -> list[Sheet]:
    """The visible sheets that hold anything. A formula counts as its last computed value."""
    from openpyxl import load_workbook

    budget = _Budget(path)
    with parsing(path, "an Excel workbook"):
        archive = checked_archive(path)
        with closing(load_workbook(archive, read_only=True, data_only=True)) as book:
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            sheets = [
                Sheet(sheet.title, list(_rows(sheet, budget)), _merged(sheet)) for sheet in visible
            ]
    return [sheet for sheet in sheets if sheet.rows]


def headed_sheets(
    path: Path, sheets: list[Sheet], required: Columns, remedy: str
) -> list[tuple[Header, Sheet]]:
    """The sheets that have the required columns, each with its header."""
    found = [(header, sheet) for sheet in sheets if (header := sheet_header(sheet, required))]
    if not found:
        raise no_header(path, [h for sheet in sheets for h in top_rows(sheet)], required, remedy)
    return found


def sheet_rows(
    header: Header,
    path: Path,
    sheet: Sheet,
    columns: Columns,
    shared: Collection[str] | None = None,
) -> Iterator[Row | Refusal]:
    """The rows under a header. A merged cell counts in each of its rows, in the `shared` columns
    or else in all."""
    # Cells to the right of the header are notes in the margin, not a row that was badly split.
    width = len(header.names)
    rows = [(n, cells[:width]) for n, cells in sheet.rows if n > header.line]
    rows = [(n, cells) for n, cells in rows if any(cell.strip() for cell in cells)]
    located = locate(header.names, {c: columns[c] for c in shared or columns})
    places = {place for found in located.values() for place in found}
    _fill_down(rows, [merge for merge in sheet.merged if merge[0] in places], _Budget(path))
    return named_rows(header, path, rows, columns)


def sheet_header(sheet: Sheet, required: Columns) -> Header | None:
    """The first row with the required columns."""
    return next((h for h in top_rows(sheet) if all(locate(h.names, required).values())), None)


def top_rows(sheet: Sheet) -> list[Header]:
    return [Header(n, cells, ",", padded=False) for n, cells in sheet.rows[:HEADER_WITHIN_LINES]]


def _fill_down(
    rows: list[tuple[int, list[str]]], merged: list[tuple[int, int, int]], budget: "_Budget"
) -> None:
    numbers = [number for number, _ in rows]
    for column, first, last in merged:
        start, end = bisect_left(numbers, first), bisect_right(numbers, last)
        if (
            start < end
            and numbers[start] == first
            and (value := rows[start][1][column : column + 1])
        ):
            for _, cells in rows[start + 1 : end]:
                budget.spend(value)
                cells.extend([""] * (column - len(cells)))
                cells[column : column + 1] = value


class _Budget:
    """A small file can hold a far-off cell, or one long string that every cell refers to."""

    def __init__(self, path: Path) -> None:
        self._path, self._cells, self._characters = path, 0, 0

    def spend(self, cells: list[str]) -> None:
        self._cells += len(cells) or 1
        self._characters += sum(map(len, cells))
        if self._cells > MAX_CELLS or self._characters > MAX_TABLE_MEGABYTES * 1_000_000:
            raise UnusableFileError(self._path, _TOO_LARGE)


def _rows(sheet: Any, budget: _Budget) -> Iterable[tuple[int, list[str]]]:
    # Some programs declare the wrong size, and rows beyond it would be lost.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_text(cell) for cell in row]
        budget.spend(cells)
        if any(cell.strip() for cell in cells):
            yield number, cells


def _merged(sheet: Any) -> list[tuple[int, int, int]]:
    """openpyxl knows of merged cells only if it holds the whole workbook in memory."""
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:
        ranges = _MERGED.findall(source.read())
    return [
        (column_index_from_string(c.decode()) - 1, int(a), int(b)) for c, a, b in ranges if a != b
    ]


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, date):
        # A cell shown as "Mar 2024" stores a day that nobody typed.
        shown = re.sub(r'\[.*?\]|".*?"', "", cell.number_format.lower())
        month_only = "y" in shown and "m" in shown and "d" not in shown
        return value.isoformat()[: 7 if month_only else 10]
    text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), str(value))
    return storable(text.replace("\r\n", "\n"))
