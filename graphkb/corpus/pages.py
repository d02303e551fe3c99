"""Makes a document of a file that is one text, and settles its date."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from graphkb.corpus.content import (
    MAX_RECORD_CHARACTERS,
    RECORD_TOO_LONG,
    UnusableFileError,
    storable,
)
from graphkb.corpus.datelines import dates_in_path, dates_in_text
from graphkb.corpus.dates import Dated, DateError, days_to_utc, parse_date
from graphkb.corpus.options import ReadOptions
from graphkb.corpus.records import host
from graphkb.model import UNDATED, Document

_UNDATED = (
    "no date at the top, in the file's name or in the input's folders; "
    "start the file with a line such as 'Date: 2024-03-05', or pass --date"
)


@dataclass(frozen=True)
class Page:
    """A text with what its file says about it.

    `dates` are stated dates of publication, best first. The day on which a program made the file
    is none: it is often that of a download, a scan or a template. `guesses` are looked at only
    if neither the text nor the path has a date.
    """

    text: str
    title: str = ""
    dates: tuple[str, ...] = ()
    id: str = ""
    url: str = ""
    source: str = ""
    guesses: tuple[str, ...] = ()


def page_document(page: Page, path: Path, options: ReadOptions) -> Document:
    """The file as a single document. Its modification time is never taken for its date."""
    if not page.text.strip() and not page.title.strip():
        raise UnusableFileError(path, "the file is empty of text; remove it")
    if len(page.text) + len(page.title) > MAX_RECORD_CHARACTERS:
        raise UnusableFileError(path, RECORD_TOO_LONG)
    (published, precision), written = _date(page, path, options)
    url = storable(page.url.strip())
    return Document(
        published=published,
        text=storable(page.text),
        id=storable(page.id.strip()),
        title=" ".join(storable(page.title).split()),
        url=url,
        source=options.source or storable(page.source.strip()) or host(url),
        precision=precision,
        file=str(path),
        days_to_utc=days_to_utc(written),
    )


def _date(page: Page, path: Path, options: ReadOptions) -> tuple[Dated, str]:
    """The first date that can be read, and its wording; else the fault of the first one found."""
    if not options.dated:
        return (UNDATED, "undated"), ""
    faults = []
    for line, value in _candidates(page, path, options):
        try:
            return parse_date(value, options.date_order), value
        except DateError as error:
            faults.append(UnusableFileError(path, str(error), line))
    if faults:
        raise faults[0]
    if options.date:
        return parse_date(options.date, options.date_order), options.date
    if options.background:
        return (UNDATED, "undated"), ""
    raise UnusableFileError(path, _UNDATED)


def _candidates(page: Page, path: Path, options: ReadOptions) -> Iterator[tuple[int | None, str]]:
    yield from ((None, value) for value in page.dates if value.strip())
    yield from dates_in_text(page.text)
    yield from ((None, value) for value in dates_in_path(path, options))
    yield from ((None, value) for value in page.guesses)
