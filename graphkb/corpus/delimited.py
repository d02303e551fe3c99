"""Reads documents from tables: CSV, TSV and Excel."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from graphkb.corpus.columns import Columns, headers_used
from graphkb.corpus.content import UnusableFileError
from graphkb.corpus.datelines import dates_in_path
from graphkb.corpus.options import ReadOptions
from graphkb.corpus.records import Records, documents
from graphkb.corpus.tables import Lines, Row, require_header, rows_under
from graphkb.corpus.workbooks import headed_sheets, read_sheets, sheet_rows
from graphkb.model import Document, Refusal

_Found = TypeVar("_Found")
# A text or an id that is merged over several rows is still that of one document.
_SHARED = ("date", "month", "day")
_REMEDY = "name it with --column FIELD=NAME, or pass --date if the rows have no dates"


def read_delimited(path: Path, options: ReadOptions) -> Iterator[Document | Refusal]:
    """A document for each row."""
    header = _find_header(path, options, partial(require_header, path, lines := Lines(path)))
    return _documents(partial(rows_under, header, path, lines, options.fields), path, options)


def delimited_headers(path: Path, options: ReadOptions) -> dict[str, str]:
    """The header that each field is taken from."""
    header = _find_header(path, options, partial(require_header, path, Lines(path)))
    return headers_used(header.names, options.fields)


def read_workbook(path: Path, options: ReadOptions) -> Iterator[Document | Refusal]:
    """A document for each row of every sheet that has the columns."""
    sheets = _find_header(path, options, partial(headed_sheets, path, read_sheets(path)))
    for header, sheet in sheets:
        rows = partial(sheet_rows, header, path, sheet, options.fields, _SHARED)
        for result in _documents(rows, path, options):
            if isinstance(result, Refusal) and len(sheets) > 1:
                result = Refusal(result.file, result.line, f"in {sheet.name!r}, {result.cause}")
            yield result


def workbook_headers(path: Path, options: ReadOptions) -> dict[str, str]:
    """The header that each field is taken from, in the first sheet that is read."""
    header, _ = _find_header(path, options, partial(headed_sheets, path, read_sheets(path)))[0]
    return headers_used(header.names, options.fields)


def _find_header(
    path: Path, options: ReadOptions, find: Callable[[Columns, str], _Found]
) -> _Found:
    """A header with a date comes first, or a title such as "Summary" would pass for one."""
    names = options.fields
    required = {field: names[field] for field in options.columns}
    # A table of headlines has no text column, and is still a table of documents.
    required["words"] = (*names["text"], *(() if options.background else names["title"]))
    try:
        return find({"date": names["date"], **required}, _REMEDY)
    except UnusableFileError:
        undated = options.background or not options.dated
        if options.date or undated or any(dates_in_path(path, options)):
            return find(required, _REMEDY)
        raise


def _documents(rows: Records, path: Path, options: ReadOptions) -> Iterator[Document | Refusal]:
    return documents(lambda: map(_with_whole_id, rows()), path, options)


def _with_whole_id(row: Row | Refusal) -> Row | Refusal:
    """An id column with gaps is saved as floats, and 12.0 must stay the document 12."""
    if isinstance(row, Row) and re.fullmatch(r"\d+\.0", row.cells["id"]):
        row.cells["id"] = row.cells["id"].removesuffix(".0")
    return row
