"""Reads the tables that would mislead with a row missing, so that a bad row stops it all."""

import re
from collections.abc import Iterable
from pathlib import Path

from graphkb.corpus.columns import Columns
from graphkb.corpus.content import UnusableFileError, format_suffix, read_text
from graphkb.corpus.tables import NAME_THEM, Row, read_table, table_lines
from graphkb.corpus.workbooks import WORKBOOK_SUFFIXES, headed_sheets, read_sheets, sheet_rows
from graphkb.model import Refusal

_FENCE = re.compile(r"^```\w*\s*$")


def whole_rows(
    path: Path,
    required: Columns,
    optional: Columns | None = None,
    *,
    may_be_empty: bool = False,
    may_have_gaps: bool = False,
) -> list[Row]:
    """With their spacing tidied. The required cells must be filled, unless it `may_have_gaps`."""
    rows = []
    for row in unrefused(path, _rows(path, required, optional or {})):
        cells = {name: " ".join(cell.split()) for name, cell in row.cells.items()}
        if not may_have_gaps and (empty := [name for name in required if not cells[name]]):
            raise UnusableFileError(path, f"the {empty[0]} is empty; fill it in", row.line)
        rows.append(Row(row.line, cells))
    if not rows and not may_be_empty:
        raise UnusableFileError(path, "it has no rows below its header; add some")
    return rows


def pasted_lines(path: Path, max_megabytes: int) -> list[str]:
    """The lines of a table, without the fence that comes along from Markdown."""
    return [_FENCE.sub("", line) for line in table_lines(read_text(path, max_megabytes))]


def unrefused(path: Path, rows: Iterable[Row | Refusal]) -> list[Row]:
    found = []
    for row in rows:
        if isinstance(row, Refusal):
            raise UnusableFileError(path, row.cause, row.line)
        found.append(row)
    return found


def _rows(path: Path, required: Columns, optional: Columns) -> Iterable[Row | Refusal]:
    if format_suffix(path) not in WORKBOOK_SUFFIXES:
        return read_table(path, required, optional)
    header, sheet = headed_sheets(path, read_sheets(path), required, NAME_THEM)[0]
    return sheet_rows(header, path, sheet, {**required, **optional})
