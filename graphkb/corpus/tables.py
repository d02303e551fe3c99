"""Reads named columns from CSV and TSV files as people save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from graphkb.corpus.columns import Columns, fold, locate, pick
from graphkb.corpus.content import (
    MAX_RECORD_CHARACTERS,
    RECORD_TOO_LONG,
    UnusableFileError,
    excerpt,
    read_text,
    storable,
)
from graphkb.model import Refusal

MAX_TABLE_MEGABYTES = 250
HEADER_WITHIN_LINES = 50
_MAX_HEADER_CHARACTERS = 100_000
_SEPARATORS = "\t,;|"
NAME_THEM = "name the columns in a header row"
_BAD_QUOTE = "a quote is left open or is followed by more text; double the quotes inside a cell"

# The line on which a row starts, with its cells or the reason why it has none.
_Split = tuple[int, list[str] | str]


@dataclass(frozen=True)
class Row:
    """The line on which a record starts, and a cell for every column asked for ("" if absent)."""

    line: int
    cells: dict[str, str]


@dataclass(frozen=True)
class Header:
    """The line that names the columns, and what it shows about how the table is written."""

    line: int
    names: list[str]
    separator: str
    padded: bool


def read_table(
    path: Path, required: Columns, optional: Columns | None = None
) -> list[Row | Refusal]:
    """Read a table, given each column with the header names that it may go by, best first.

    Cells come as stored. Empty rows are left out and a malformed row is a `Refusal`. Raises
    `InputError` when the file cannot be read or no header has the required columns.
    """
    header, lines = open_table(path, required)
    return list(rows_under(header, path, lines, {**required, **(optional or {})}))


def open_table(path: Path, required: Columns, remedy: str = NAME_THEM) -> tuple[Header, list[str]]:
    """The header and all the lines of a table."""
    lines = table_lines(read_text(path, MAX_TABLE_MEGABYTES))
    header = find_header(lines, required)
    if header is None:
        raise no_header(path, top_lines(lines), required, remedy)
    return header, lines


def top_lines(lines: list[str]) -> list[Header]:
    """Every way in which one of the first lines could be the header."""
    top = enumerate(lines[:HEADER_WITHIN_LINES], 1)
    return [header for n, line in top if line.strip() for header in _readings(n, line)]


def table_lines(text: str) -> list[str]:
    """Split a table into lines, turning the line end that it is written with into LF."""
    if line_end := re.search(r"\r{0,2}\n|\r", text):
        text = text.replace(line_end[0], "\n")
    return list(io.StringIO(storable(text), newline=""))


def find_header(lines: list[str], required: Columns) -> Header | None:
    """The first line with the required columns. Titles and Excel's `sep=` line may precede it."""
    for number, line in enumerate(lines[:HEADER_WITHIN_LINES], 1):
        readings = [h for h in _readings(number, line) if all(locate(h.names, required).values())]
        if readings:
            return max(readings, key=lambda header: len(header.names))
    return None


def rows_under(
    header: Header, path: Path, lines: list[str], columns: Columns
) -> Iterator[Row | Refusal]:
    """The rows that follow a header."""
    return named_rows(header, path, _split(lines, header), columns)


def named_rows(
    header: Header, path: Path, rows: Iterable[_Split], columns: Columns
) -> Iterator[Row | Refusal]:
    """Rows that are already split into cells, with the cells named."""
    positions = locate(header.names, columns)
    for column, places in positions.items():
        if column != "doi":  # merged exports have one from each database, and either will do
            _refuse_twins(path, header, [header.names[i] for i in places])
    width = len(header.names)
    for line, cells in rows:
        if isinstance(cells, str):
            yield Refusal(str(path), line, cells)
        elif any(cell.strip() for cell in cells[width:]):
            cause = f"the row has {len(cells)} cells where {width} fit"
            yield Refusal(str(path), line, f"{cause}; quote cells that hold {header.separator!r}")
        elif sum(map(len, cells)) > MAX_RECORD_CHARACTERS:
            yield Refusal(str(path), line, RECORD_TOO_LONG)
        # Exports that were joined end to end repeat their header.
        elif any(cell.strip() for cell in cells) and cells != header.names:
            yield Row(line, pick(cells, positions))


def _readings(number: int, line: str) -> Iterator[Header]:
    """A line as a header under each separator. Tab comes first, so one column keeps its commas."""
    line = line[:_MAX_HEADER_CHARACTERS]
    for separator in _SEPARATORS:
        padded = line.count(separator + " ") == line.count(separator) > 0
        names = next(csv.reader([line], delimiter=separator, skipinitialspace=padded), [])
        yield Header(number, names, separator, padded)


def no_header(
    path: Path, readings: Sequence[Header], required: Columns, remedy: str = NAME_THEM
) -> UnusableFileError:
    """The refusal of a table, which shows the row that came nearest to being its header."""
    if not readings:
        return UnusableFileError(path, "the table is empty; give it a header and rows")
    nearest = max(readings, key=lambda h: sum(map(bool, locate(h.names, required).values())))
    missing = [
        required[c][0] for c, places in locate(nearest.names, required).items() if not places
    ]
    cause = (
        f"{excerpt(nearest.separator.join(nearest.names).strip())} has no column named "
        f"{' or '.join(map(repr, missing))}; {remedy}"
    )
    return UnusableFileError(path, cause, nearest.line)


def _refuse_twins(path: Path, header: Header, names: list[str]) -> None:
    if len(names) > 1 and fold(names[0]) == fold(names[1]):
        cause = f"two columns are named {excerpt(names[0])}; rename one"
        raise UnusableFileError(path, cause, header.line)


def _split(lines: list[str], header: Header) -> list[_Split]:
    """Split rows by the rules of CSV, unless this is a TSV file written with no quoting."""
    quoted = list(_split_quoted(lines, header))
    if header.separator != "\t":
        return quoted
    body = enumerate(lines[header.line :], header.line + 1)
    literal = [(n, line.rstrip("\r\n").split("\t")) for n, line in body]
    gain = _misfits(quoted, header) - _misfits(literal, header)
    # Quotes that join lines which are each a full row have paired up by chance.
    unquoted = len(quoted) < len(literal) or any(_has_bare_quote(cells) for _, cells in literal)
    return list(literal) if gain > 0 or (gain == 0 and unquoted) else quoted


def _misfits(rows: Sequence[_Split], header: Header) -> float:
    """Rows that cannot be split, and at half weight those that are not as wide as the header."""
    return sum(
        1 if isinstance(cells, str) else 0.5 * (any(cells) and len(cells) != len(header.names))
        for _, cells in rows
    )


def _has_bare_quote(cells: list[str]) -> bool:
    """A program that quotes cells would have quoted one that holds a quote."""
    return any('"' in cell and not cell.startswith('"') for cell in cells)


def _split_quoted(lines: list[str], header: Header) -> Iterator[_Split]:
    # The csv module has one limit for the whole process, and its default is too low for articles.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TABLE_MEGABYTES * 1_000_000))
    start = header.line
    while start < len(lines):
        rest = (lines[i] for i in range(start, len(lines)))
        reader = csv.reader(
            rest, delimiter=header.separator, skipinitialspace=header.padded, strict=True
        )
        try:
            yield start + 1, next(reader)
            start += reader.line_num
        except csv.Error:
            # Go on from the next line, since an open quote has swallowed good rows.
            yield start + 1, _BAD_QUOTE
            start += 1
