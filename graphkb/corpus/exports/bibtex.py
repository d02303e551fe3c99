"""Reads references in BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graphkb.corpus.content import text_lines
from graphkb.corpus.exports.latex import latex_text
from graphkb.corpus.exports.values import find_doi, issue_date
from graphkb.corpus.records import record
from graphkb.corpus.tables import Row
from graphkb.model import Refusal

_START = re.compile(r"\s*@\w+\s*[{(]")
_GLUED = re.compile(r"(?<=\})(?=@[A-Za-z]+\{[^{}=]*,)")
_ENTRY_KEY = re.compile(r"\A(\s*@\w+\s*[{(])\s*(?=,)")
_BROKEN = "the entry is cut short, or its braces or quotes do not pair; correct it"
_DATE_FIELDS = ("date", "year", "month", "day")

ENTRIES = re.compile(r"\A(?:\s|%.*\n|Scopus *\n|EXPORT DATE.*\n)*+@\w+ ?\{.*,\s*[\w-]+\s*=")


def bibtex_rows(path: Path) -> Iterator[Row | Refusal]:
    """A record for each entry. They are parsed singly, so a broken one costs only itself."""
    from bibtexparser.entrypoint import parse_string

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # its failures become refusals
    strings: dict[str, str] = {}
    dates: dict[str, dict[str, str]] = {}
    waiting: list[tuple[int, dict[str, str]]] = []
    for line, block in _blocks(path):
        library = parse_string(_ENTRY_KEY.sub(r"\1key", block), parse_stack=[])
        strings |= {each.key.lower(): _value(each.value, strings) for each in library.strings}
        # An entry with a field twice, as Mendeley and Scopus write them, is whole all the same.
        entries: list[Any] = [f.ignore_error_block for f in library.failed_blocks]
        for entry in (*library.entries, *entries):
            if not hasattr(entry, "fields"):
                yield Refusal(str(path), line, _BROKEN)
                continue
            fields = {f.key.lower(): _value(f.value, strings) for f in reversed(entry.fields)}
            if entry.entry_type.lower() in ("proceedings", "book", "collection"):
                dates[entry.key.lower()] = {f: fields[f] for f in _DATE_FIELDS if f in fields}
            if "crossref" in fields and not fields.keys() & {"date", "year"}:
                waiting.append((line, fields))  # the volume that dates it comes later
            else:
                yield _reference(path, line, fields)
    for line, fields in waiting:
        yield _reference(path, line, dates.get(fields["crossref"].lower(), {}) | fields)


def _blocks(path: Path) -> Iterator[tuple[int, str]]:
    start = 0
    lines: list[str] = []
    # IEEE Xplore begins an entry on the last line of the one before.
    parts = ((n, part) for n, whole in text_lines(path) for part in _GLUED.split(whole))
    for number, line in parts:
        if _START.match(line):
            if lines:
                yield start, "\n".join(lines)
            start, lines = number, []
        if start and not re.match(r"\s*%+\s*(?:@|\w+\s*=|\}\s*$)", line):  # commented out
            lines.append(line)
    if lines:
        yield start, "\n".join(lines)


def _value(written: str, strings: dict[str, str]) -> str:
    """A value with its `@string` names filled in, and the parts around each `#` joined."""
    parts, start, depth, quoted = [], 0, 0, False
    for sign in re.finditer(r'(?<!\\)[{}"#]', written) if "#" in written else ():
        depth += (sign[0] == "{") - (sign[0] == "}")
        quoted ^= sign[0] == '"' and not depth
        if sign[0] == "#" and not depth and not quoted:
            parts.append(written[start : sign.start()].strip())
            start = sign.end()
    parts.append(written[start:].strip())
    return "".join(
        p[1:-1] if p.startswith(("{", '"')) else strings.get(p.lower(), p) for p in parts
    )


def _reference(path: Path, line: int, fields: dict[str, str]) -> Row | Refusal:
    def plain(name: str) -> str:
        return latex_text(fields.get(name, ""))

    url, written = (re.sub(r"\\url|[\\{}]", "", fields.get(name, "")) for name in ("url", "doi"))
    doi = find_doi(written, url)
    date = plain("date")
    if re.match(r"\d{4}[-\d]*/(?:\d{4}|$)", date):  # a range
        date = date.partition("/")[0]
    within = f"{plain('month')} {plain('day')}".strip()
    return record(
        path,
        line,
        date=date or issue_date(plain("year"), within) or issue_date(plain("earlyaccessdate")),
        title=": ".join(filter(None, (plain("title"), plain("subtitle")))),
        text=plain("abstract") or plain("abstractnote"),
        id=doi,  # a key such as doe2023 names other papers in other files
        url=url,
    )
