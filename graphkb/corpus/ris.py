"""Reads references in RIS, as libraries and reference managers export them."""

import re
from collections.abc import Iterator
from pathlib import Path

from graphkb.corpus.content import text_lines
from graphkb.corpus.libraries import parsing
from graphkb.corpus.records import record
from graphkb.corpus.tables import Row
from graphkb.model import Refusal

_TAG = re.compile(r"([A-Z][A-Z0-9])\s{1,2}-(?:\s|$)")
_YEAR = re.compile(r"\d{4}")
_UNENDED = "the record has no 'ER  -' line, so it may be cut short; export it again"

RECORDS = re.compile(r"\A(?:.*\n){0,10}?TY {1,2}- [A-Z]+ *\n\s*[A-Z][A-Z0-9] {1,2}- ")


def ris_rows(path: Path) -> Iterator[Row | Refusal]:
    """A record for each reference, of its title and abstract."""
    return (_record(path, start, tagged) for start, tagged in _references(path))


def _references(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The lines of each reference, without what vendors put between references."""
    start, inside = 0, False
    lines: list[str] = []
    for number, line in text_lines(path):
        tag = _TAG.match(line)
        if tag and tag[1] == "TY":
            if lines:
                yield start, lines
            start, inside, lines = number, True, []
        if inside and tag:
            lines.append(f"{tag[1]}  - {line[tag.end() :]}")
            inside = tag[1] != "ER"
        elif inside and line.strip():
            lines[-1] += " " + line.strip()
    if lines:
        yield start, lines


def _record(path: Path, start: int, lines: list[str]) -> Row | Refusal:
    import rispy

    if not lines[-1].startswith("ER"):
        return Refusal(str(path), start, _UNENDED)
    with parsing(path, "RIS"):
        [entry] = rispy.loads("\n".join(lines), enforce_list_tags=False)
    return record(
        path,
        start,
        date=_date(_first(entry, "date"), _first(entry, "year", "publication_year")),
        text="\n\n".join(_values(entry, "abstract") or _values(entry, "notes_abstract")),
        title=_first(entry, "title", "primary_title"),
        id=_first(entry, "doi"),  # the ID tag only numbers the records of one export
        url=_first(entry, "urls"),
    )


def _values(entry: dict[str, str | list[str]], key: str) -> list[str]:
    value = entry.get(key, [])
    return [each for each in ([value] if isinstance(value, str) else value) if each]


def _first(entry: dict[str, str | list[str]], *keys: str) -> str:
    return next((value for key in keys for value in _values(entry, key)), "")


def _date(date: str, year: str) -> str:
    """RIS writes `2018/04//Spring`. Some vendors write `APR 2`, with the year in another tag."""
    if not _YEAR.search(date):
        day = re.match(r"(?i)(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)\w*(?: \d\d?)?", date)
        date = f"{day[0]} {year[:4]}" if day and year else year
    if not re.match(r"\d{4}/", date):
        return date
    return "-".join(part for part in date.split("/")[:3] if part.isdecimal() and int(part))
