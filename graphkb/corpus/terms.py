"""Reads a list of terms."""

from collections.abc import Iterable
from pathlib import Path

from graphkb.corpus.aliases import ALIASES, split_aliases
from graphkb.corpus.content import UnusableFileError, format_suffix
from graphkb.corpus.names import require_few, require_short, tidy
from graphkb.corpus.published import PUBLISHED_SUFFIXES, read_published
from graphkb.corpus.tables import Header, Row, find_header, rows_under
from graphkb.corpus.whole_tables import pasted_lines, unrefused
from graphkb.corpus.workbooks import (
    WORKBOOK_SUFFIXES,
    headed_sheets,
    read_sheets,
    sheet_header,
    sheet_rows,
)
from graphkb.model import Refusal, Term
from graphkb.model.progress import QUIET, Progress
from graphkb.model.spreadsheets import unguarded

MAX_LIST_MEGABYTES = 20

_TERM = {"term": ("term", "terms", "term name", "preferred term")}
_COLUMNS = {
    **_TERM,
    "aliases": ALIASES,
    "origin": ("origin",),
}
_DISCOVERED = ("kind", "apart")  # any other origin is a column of the user's own
_TABLE_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_NO_HEADER = "the line has several columns; add a header row that names them 'term' and 'aliases'"


def read_terms(path: Path, progress: Progress = QUIET) -> list[Term]:
    """The terms of a list or table, in order and as typed. Repeats pool their aliases.
    Those of a thesaurus or ontology are sorted.

    Raises `InputError` if any line is unusable, since a taxonomy of part of a list would mislead.
    """
    if format_suffix(path) in PUBLISHED_SUFFIXES:
        return read_published(path, progress).terms
    aliases: dict[str, list[str]] = {}
    origins: dict[str, str] = {}
    read = _sheet_rows if format_suffix(path) in WORKBOOK_SUFFIXES else _rows
    rows = unrefused(path, read(path))
    for row, others in zip(rows, split_aliases(path, rows, "term", progress.note), strict=True):
        term = _term(path, row, others)
        aliases.setdefault(term.name, []).extend(term.aliases)
        origins.setdefault(term.name, term.origin)
    require_few(path, len(aliases))
    if not aliases:
        raise UnusableFileError(path, "it has no terms; write one term a line")
    return [Term(name, tuple(dict.fromkeys(aliases[name])), origins[name]) for name in aliases]


def _rows(path: Path) -> Iterable[Row | Refusal]:
    lines = pasted_lines(path, MAX_LIST_MEGABYTES)
    separator = _TABLE_SEPARATORS.get(format_suffix(path))
    header = find_header(lines, _TERM)
    if header and (separator or _heads_a_text_file(header, lines)):
        return map(_unguarded, rows_under(header, path, lines, _COLUMNS))
    if separator and find_header(lines[:1], {"aliases": _COLUMNS["aliases"]}):
        raise UnusableFileError(path, "the header has no column named 'term'; add one", 1)
    if separator:
        rows = rows_under(Header(0, ["term"], separator, padded=False), path, lines, _COLUMNS)
        return (_without_header(row) for row in rows)
    return (_plain_row(path, n, line) for n, line in enumerate(lines, 1) if tidy(line))


def _sheet_rows(path: Path) -> Iterable[Row | Refusal]:
    """The first sheet with a `term` column, else the first sheet as a single column."""
    sheets = read_sheets(path)
    if any(sheet_header(sheet, _TERM) for sheet in sheets):
        header, sheet = headed_sheets(path, sheets, _TERM, _NO_HEADER)[0]
        return map(_unguarded, sheet_rows(header, path, sheet, _COLUMNS))
    rows = sheets[0].rows if sheets else []
    return (_plain_row(path, number, "\t".join(cells)) for number, cells in rows)


def _unguarded(row: Row | Refusal) -> Row | Refusal:
    if isinstance(row, Refusal):
        return row
    return Row(row.line, row.cells | {"term": unguarded(row.cells["term"])})


def _heads_a_text_file(header: Header, lines: list[str]) -> bool:
    """Further down a plain list, a line that says "term" is a term like any other."""
    return "\t" in lines[header.line - 1].strip() or not "".join(lines[: header.line - 1]).strip()


def _without_header(row: Row | Refusal) -> Row | Refusal:
    return Refusal(row.file, row.line, _NO_HEADER) if isinstance(row, Refusal) else row


def _plain_row(path: Path, number: int, line: str) -> Row | Refusal:
    if "\t" in line.strip():
        return Refusal(str(path), number, _NO_HEADER)
    return Row(number, {"term": line, "aliases": "", "origin": ""})


def _term(path: Path, row: Row, aliases: list[str]) -> Term:
    name = tidy(row.cells["term"])
    if not name:
        raise UnusableFileError(path, "the row has no term; fill it in or remove it", row.line)
    require_short(path, [name, *aliases], row.line)
    origin = next((o for o in _DISCOVERED if o == row.cells["origin"].strip()), "listed")
    return Term(name, tuple(alias for alias in aliases if alias and alias != name), origin)
