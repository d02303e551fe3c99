"""Reads named columns from CSV and TSV files as people save them."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from graphkb.corpus.columns import Columns, fold, locate, pick
from graphkb.corpus.content import (
    MAX_RECORD_CHARACTERS,
    RECORD_TOO_LONG,
    TextFile,
    UnusableFileError,
    excerpt,
    read_text,
    storable,
)
from graphkb.model import Refusal

MAX_TABLE_MEGABYTES = 250
HEADER_WITHIN_LINES = 50
_MAX_HEADER_CHARACTERS = 100_000
_BLOCK = 1 << 18  # characters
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
    lines = table_lines(read_text(path, MAX_TABLE_MEGABYTES))
    header = require_header(path, lines, required)
    return list(rows_under(header, path, lines, {**required, **(optional or {})}))


class Lines:
    """What `table_lines` gives, for a file of any size, which is read anew for each pass."""

    def __init__(self, path: Path) -> None:
        self._text = TextFile(path)
        self._end = _line_end(next(self._text.chunks(_MAX_HEADER_CHARACTERS), ""))

    def __iter__(self) -> Iterator[str]:
        most = MAX_TABLE_MEGABYTES * 1_000_000
        with self._text.opened(self._end[-1]) as text:
            while block := text.read(_BLOCK) + (rest := text.readline(most)):
                if len(rest) == most:
                    cause = f"one line holds more than {MAX_TABLE_MEGABYTES} MB; split it"
                    raise UnusableFileError(self._text.path, cause)
                yield from table_lines(block, self._end)


def require_header(
    path: Path, lines: Iterable[str], required: Columns, remedy: str = NAME_THEM
) -> Header:
    top = list(islice(lines, HEADER_WITHIN_LINES))
    if (header := find_header(top, required)) is None:
        raise no_header(path, top_lines(top), required, remedy)
    return header


def top_lines(lines: list[str]) -> list[Header]:
    """Every way in which one of the first lines could be the header."""
    top = enumerate(lines[:HEADER_WITHIN_LINES], 1)
    return [header for n, line in top if line.strip() for header in _readings(n, line)]


def table_lines(text: str, end: str = "") -> list[str]:
    """Split a table into lines, turning the line end that it is written with into LF."""
    return list(io.StringIO(storable(text.replace(end or _line_end(text), "\n")), newline=""))


def _line_end(text: str) -> str:
    found = re.search(r"\r{0,2}\n|\r", text)
    return found[0] if found else "\n"


def find_header(lines: list[str], required: Columns) -> Header | None:
    """The first line with the required columns. Titles and Excel's `sep=` line may precede it."""
    for number, line in enumerate(lines[:HEADER_WITHIN_LINES], 1):
        readings = [h for h in _readings(number, line) if all(locate(h.names, required).values())]
        if readings:
            return max(readings, key=lambda header: len(header.names))
    return None


def rows_under(
    header: Header, path: Path, lines: Iterable[str], columns: Columns
) -> Iterator[Row | Refusal]:
    """The rows that follow a header. It may go through the lines more than once."""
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


def _split(lines: Iterable[str], header: Header) -> Iterator[_Split]:
    """Split rows by the rules of CSV, unless this is a TSV file written with no quoting."""
    is_literal = header.separator == "\t" and _is_unquoted(lines, header)
    return (_split_literal if is_literal else _split_quoted)(lines, header)


def _is_unquoted(lines: Iterable[str], header: Header) -> bool:
    (quoted, misquoted), (literal, missplit) = (
        _misfits(split(lines, header), header) for split in (_split_quoted, _split_literal)
    )
    if misquoted != missplit:
        return misquoted > missplit
    # Quotes that join lines which are each a full row have paired up by chance.
    return quoted < literal or any(_has_bare_quote(row) for _, row in _split_literal(lines, header))


def _misfits(rows: Iterable[_Split], header: Header) -> tuple[int, float]:
    """How many rows there are, and how many cannot be split. One of another width counts half."""
    count, misfits = 0, 0.0
    for _, cells in rows:
        count += 1
        if isinstance(cells, str):
            misfits += 1
        elif any(cells) and len(cells) != len(header.names):
            misfits += 0.5
    return count, misfits


def _split_literal(lines: Iterable[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    body = enumerate(islice(lines, header.line, None), header.line + 1)
    return ((n, line.rstrip("\r\n").split("\t")) for n, line in body)


def _has_bare_quote(cells: list[str]) -> bool:
    """A program that quotes cells would have quoted one that holds a quote."""
    return any('"' in cell and not cell.startswith('"') for cell in cells)


def _split_quoted(lines: Iterable[str], header: Header) -> Iterator[_Split]:
    # The csv module has one limit for the whole process, and its default is too low for articles.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TABLE_MEGABYTES * 1_000_000))
    start, rest, again = header.line + 1, islice(lines, header.line, None), deque[str]()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(rest, None)) is not None:
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=header.separator, skipinitialspace=header.padded, strict=True
            ):
                yield start, cells
                start += len(taken)
                taken.clear()
            return
        except csv.Error:
            # Go on from the next line, since an open quote has swallowed good rows.
            yield start, _BAD_QUOTE
            start += 1
            again.extendleft(reversed(taken[1:]))
            taken.clear()
