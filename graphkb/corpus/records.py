"""Turns records with named fields into documents, whichever format they came from."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from graphkb.corpus.columns import FIELDS
from graphkb.corpus.content import (
    MAX_RECORD_CHARACTERS,
    RECORD_TOO_LONG,
    UnusableFileError,
    storable,
)
from graphkb.corpus.datelines import dates_in_path, dates_in_text
from graphkb.corpus.dates import DateColumn, DateError, days_to_utc
from graphkb.corpus.exports.values import find_doi, uninverted, whole_date
from graphkb.corpus.options import ReadOptions
from graphkb.corpus.tables import Row
from graphkb.model import UNDATED, Document, Refusal

_NO_ABSTRACT = "[No abstract available]"  # what Scopus writes in an empty cell

Records = Callable[[], Iterable[Row | Refusal]]


def documents(records: Records, path: Path, options: ReadOptions) -> Iterator[Document | Refusal]:
    """The documents of a file. `records` is called a second time if a date is ambiguous."""
    dates = DateColumn(lambda: _date_values(records), options.date_order)
    fallback = cache(lambda: _date_of_undated(records, path, options))
    for row in records():
        if isinstance(row, Row):
            yield _document(row, dates, fallback, str(path), options)
        else:
            yield row


def record(path: Path, line: int, **cells: str) -> Row | Refusal:
    """A record of a format whose fields have fixed names."""
    if sum(map(len, cells.values())) > MAX_RECORD_CHARACTERS:
        return Refusal(str(path), line, RECORD_TOO_LONG)
    return Row(line, {field: storable(cells.get(field, "")) for field in FIELDS})


def within_limit(document: Document) -> Document | Refusal:
    """For one that comes from a program, and so has passed no reader."""
    if len(document.text) + len(document.title) <= MAX_RECORD_CHARACTERS:
        return document
    name = document.label or f"the document of {document.published}"
    return Refusal(name, None, RECORD_TOO_LONG)


def by_position(results: Iterable[Document | Refusal]) -> Iterator[Document | Refusal]:
    """For a format whose records are counted, since they do not start on lines of their own."""
    for result in results:
        if isinstance(result, Refusal) and result.line is not None:
            yield Refusal(result.file, None, f"record {result.line}: {result.cause}")
        else:
            yield result


def _date_of_undated(records: Records, path: Path, options: ReadOptions) -> str:
    """Where records have dates of their own, the one in the file's name is that of the export."""
    named = next(dates_in_path(path, options), "")
    return named if named and not any(_date_values(records)) else options.date or ""


def _date_values(records: Records) -> Iterator[str]:
    # The main pass reports a damaged end, after the records that come before it.
    with suppress(UnusableFileError):
        yield from (row.cells["date"] for row in records() if isinstance(row, Row))


def _document(
    row: Row, dates: DateColumn, fallback: Callable[[], str], file: str, options: ReadOptions
) -> Document | Refusal:
    cells = row.cells
    text = "" if cells["text"] == _NO_ABSTRACT else uninverted(cells["text"])
    if not text and options.background:
        return Refusal(file, row.line, "the entry has no text; fill in 'text' or 'definition'")
    if not text and not cells["title"]:
        cause = "the record has no text and no title; fill in 'text' or pass --column text=NAME"
        return Refusal(file, row.line, cause)
    # A glossary's entry may well open with a date that is not its own.
    needs_date = options.dated and not options.background
    dateline = (value for _, value in (dates_in_text(text) if needs_date else []))
    value = (whole_date(cells) or next(dateline, "") or fallback()) if options.dated else ""
    if not value and needs_date:
        return Refusal(file, row.line, "the record has no date; fill in 'date' or pass --date")
    try:
        published, precision = dates.parse(value) if value else (UNDATED, "undated")
    except DateError as error:
        return Refusal(file, row.line, str(error))
    url = cells["url"].strip()
    return Document(
        published=published,
        text=text,
        id=cells["id"].strip(),
        title=" ".join(cells["title"].split()),
        url=url,
        source=options.source or cells["source"].strip() or host(url),
        precision=precision,
        file=file,
        line=row.line,
        days_to_utc=days_to_utc(value),
        doi=find_doi(cells["doi"], cells["id"], url),
    )


def host(url: str) -> str:
    """The host of a URL, if it has one."""
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
