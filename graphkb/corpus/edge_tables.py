"""Reads a table of child and parent, or one with a column for each level."""

import re
from collections.abc import Iterator
from pathlib import Path

from graphkb.corpus.columns import Columns, fold, locate
from graphkb.corpus.content import UnusableFileError, format_suffix
from graphkb.corpus.names import tidy
from graphkb.corpus.tables import (
    MAX_TABLE_MEGABYTES,
    Header,
    Row,
    no_header,
    rows_under,
    top_lines,
)
from graphkb.corpus.whole_tables import pasted_lines, unrefused
from graphkb.corpus.workbooks import WORKBOOK_SUFFIXES, read_sheets, sheet_rows, top_rows
from graphkb.model.spreadsheets import unguarded

_EDGE: Columns = {
    "child": ["child", "hyponym", "narrower", "term", "child term", "narrower term", "subclass"],
    "parent": ["parent", "hypernym", "broader", "parent term", "broader term", "superclass"],
}
_NUMBERED = re.compile(r"(?:(?:category)?(?:level|lvl|tier|l)|category)(\d+)(?:name|label)?")
_RANKS = (
    "domain", "kingdom", "phylum", "class", "subclass", "order", "family", "subfamily", "genus",
    "species", "category", "subcategory", "subsubcategory",
)  # fmt: skip
_REMEDY = "name the columns 'child' and 'parent', or 'level 1', 'level 2' and so on"


def edge_rows(path: Path, optional: Columns) -> list[Row]:
    """Rows with a `child`, a `parent` that may be empty, and the optional cells as stored."""
    if format_suffix(path) in WORKBOOK_SUFFIXES:
        rows = list(_from_workbook(path, optional))
    else:
        lines = pasted_lines(path, MAX_TABLE_MEGABYTES)
        header, columns = _required_header(path, top_lines(lines))
        found = unrefused(path, rows_under(header, path, lines, {**optional, **columns}))
        rows = list(_edges(path, found, columns))
    if not rows:
        raise UnusableFileError(path, "it has no rows below its header; add some")
    return rows


def _from_workbook(path: Path, optional: Columns) -> Iterator[Row]:
    sheets = read_sheets(path)
    _required_header(path, [header for sheet in sheets for header in top_rows(sheet)])
    for sheet in sheets:
        if found := _header(top_rows(sheet)):
            header, columns = found
            rows = unrefused(path, sheet_rows(header, path, sheet, {**optional, **columns}))
            yield from _edges(path, rows, columns)


def _required_header(path: Path, readings: list[Header]) -> tuple[Header, Columns]:
    if found := _header(readings):
        return found
    raise no_header(path, readings, _EDGE, _REMEDY)


def _header(readings: list[Header]) -> tuple[Header, Columns] | None:
    """The first line that names the columns, with those that hold the terms."""
    for header in sorted(readings, key=lambda header: (header.line, -len(header.names))):
        if all(locate(header.names, _EDGE).values()):
            return header, _EDGE
        if len(levels := _levels(header.names)) > 1:
            return header, {f"level {depth}": [name] for depth, name in enumerate(levels)}
    return None


def _levels(names: list[str]) -> list[str]:
    """The columns from the top down. One named `term` holds the leaves."""
    numbered = [(int(m[1]), name) for name in names if (m := _NUMBERED.fullmatch(fold(name)))]
    levels = [name for _, name in sorted(numbered)] or [n for n in names if fold(n) in _RANKS]
    return [*levels, *(name for name in names if levels[1:] and fold(name) == "term")]


def _edges(path: Path, rows: list[Row], columns: Columns) -> Iterator[Row]:
    above: list[str] = []
    for row in rows:
        names = [tidy(unguarded(row.cells[column].strip())) for column in columns]
        if columns is _EDGE:
            if not names[0]:
                raise UnusableFileError(path, "the child is empty; fill it in", row.line)
            yield Row(row.line, row.cells | {"child": names[0], "parent": names[1]})
        elif any(names):
            # An outline names each term once, and leaves the cells below it empty.
            first = next(depth for depth, name in enumerate(names) if name)
            above = (above or names)[:first] + names[first:]
            yield from _chain(row, [name for name in above if name])


def _chain(row: Row, names: list[str]) -> Iterator[Row]:
    """The other cells of a row are about its last term."""
    for depth, (parent, child) in enumerate(zip(["", *names], names, strict=False), 1):
        cells = row.cells if depth == len(names) else dict.fromkeys(row.cells, "")
        yield Row(row.line, cells | {"child": child, "parent": "" if parent == child else parent})
