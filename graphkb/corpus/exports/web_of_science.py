"""Reads Web of Science's plain text and tab-delimited exports."""

import re
from collections.abc import Iterator
from pathlib import Path

from graphkb.corpus.exports.tagged import Tags, first_of, tagged_records
from graphkb.corpus.exports.values import issue_date
from graphkb.corpus.records import record
from graphkb.corpus.tables import Lines, Row, require_header, rows_under
from graphkb.model import Refusal

_TAG = re.compile(r"([A-Z][A-Z0-9])(?:\s|$)")
_UNENDED = "the record has no 'ER' line, so it may be cut short; export it again"

PLAIN = re.compile(r"\A\s*(?:FN .*\n\s*VR \d|PT +[A-Z] *\n\s*[A-Z][A-Z0-9] )")
TABLE = re.compile(r'\A\s*(?=.*\bTI\b)(?=.*\bPY\b)(?:"?[A-Z][A-Z0-9]"?[\t,;]){4}')


def plain_rows(path: Path) -> Iterator[Row | Refusal]:
    """A record for each reference in plain text."""
    for line, tags in tagged_records(path, _TAG, "PT"):
        yield _reference(path, line, tags) if "ER" in tags else Refusal(str(path), line, _UNENDED)


def table_rows(path: Path) -> Iterator[Row | Refusal]:
    """A record for each row of a table that has the tags for its header."""
    required, optional = ({tag: [tag] for tag in t.split()} for t in ("TI PY", "AB PD EA DI UT"))
    header = require_header(path, lines := Lines(path), required)
    for row in rows_under(header, path, lines, required | optional):
        if isinstance(row, Row):
            yield _reference(path, row.line, {tag: [v.strip()] for tag, v in row.cells.items()})
        else:
            yield row


def _reference(path: Path, line: int, tags: Tags) -> Row | Refusal:
    # DA is the day of the export. A paper that is in no issue yet has a date of early access.
    year, within = first_of(tags, "PY"), first_of(tags, "PD")
    return record(
        path,
        line,
        date=issue_date(year, within) or issue_date(first_of(tags, "EA")),
        title=first_of(tags, "TI"),
        text=first_of(tags, "AB"),
        id=first_of(tags, "UT"),
        doi=first_of(tags, "DI"),
    )
