"""Finds dates at the top of a text, in a file's name and in its folders."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from graphkb.corpus.content import split_lines
from graphkb.corpus.options import ReadOptions

_DATELINE_WITHIN_LINES = 5

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_YEAR = r"(?:1[5-9]|2\d)\d\d"
_NTH = r"\d\d?(?:st|nd|rd|th)?"
_DAY = (
    rf"(?:{_YEAR}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]{_YEAR}"
    rf"|{_NTH}(?: of |[- ]){_MONTH},?[- ]{_YEAR}|{_MONTH}[- ]{_NTH},?[- ]{_YEAR})"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_TIME = (
    r"(?:(?:T|,? (?:at )?)\d\d?:\d\d[\d:.]*(?: ?[ap]m)?(?: ?(?-i:[A-Z]{1,4}))?(?: ?[+-][\d:]+)?)?"
)
_MOMENT = rf"{_WEEKDAY}{_DAY}{_TIME}"
_LABEL = r"(?:dated?|(?:first |date )?published|posted|publication date|pubdate)(?: on)?"

_FIELD = re.compile(rf"{_LABEL} ?[:=] ?[\"']?(.*\d.*?)[\"']?", re.I)
_DATELINES = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?:{_LABEL} )?({_MOMENT}|{_MONTH} {_YEAR})\.?$",
        rf"(?:by [^|]+?[|,\u00b7-] )?(?:{_LABEL}:? )?({_MOMENT})(?:$|:? [-|\u2013\u2014]|: | by )",
        # A news agency's opening: "OSLO, March 5, 2024 (Agency) - ..."
        rf"(?:(?-i:[A-Z][\w.]*)[ ,]+){{1,4}}(?<=, )({_MOMENT})(?:$| ?[-(/\u2013\u2014])",
    )
]
_ANY_DAY = re.compile(rf"(?<![\w./-]){_DAY}(?!\d)", re.I)
_IN_NAME = [
    re.compile(rf"(?<!\d)({pattern})(?!\d)", re.I)
    for pattern in (
        _DAY,
        rf"{_YEAR}(?:0[1-9]|1[0-2])[0-3]\d",
        rf"(?<![a-z]){_MONTH}[- ]{_YEAR}|{_YEAR}-(?:0[1-9]|1[0-2])",
    )
]
_IN_FOLDERS = re.compile(
    rf"/({_YEAR}(?:[-/]?(?:0[1-9]|1[0-2])[-/]?[0-3]\d"
    rf"|[-/](?:0?[1-9]|1[0-2]|{_MONTH})(?:[-/][0-3]?\d)?)?|{_DAY})(?=/)",
    re.I,
)


def dates_in_text(text: str) -> Iterator[tuple[int, str]]:
    """The dates of datelines with their line numbers, labelled ones first."""
    top = _top(split_lines(text))
    yield from ((n, match[1]) for n, line in top if (match := _FIELD.fullmatch(line)))
    for number, line in top:
        yield from ((number, match[1]) for form in _DATELINES if (match := form.match(line)))


def days_in(line: str) -> Iterator[re.Match[str]]:
    """The whole dates anywhere in a line."""
    return _ANY_DAY.finditer(line)


def dates_in_path(path: Path, options: ReadOptions) -> Iterator[str]:
    """The date in a file's name, then that of its nearest dated folders in the input.

    Folders that begin above the input count only if they reach it, as 2024/03 reaches its 03 and
    its notes.txt, and only if the user gave no date.
    """
    name = path.name.replace("_", "-")
    # Only the most exact form counts, or 2024-02-31 would pass for February.
    if match := next(filter(None, (form.search(name) for form in _IN_NAME)), None):
        yield match[1]
    top = options.folder or path.parent
    resolved = top.resolve()
    # The name joins the folders for the sake of 2024/03/05.txt.
    stem = re.sub(r"(?i)\.\w+(\.gz)?$", "", path.name)
    place = resolved / path.parent.relative_to(top) / stem
    if folders := list(_IN_FOLDERS.finditer(place.as_posix().replace("_", "-") + "/")):
        nearest, end = folders[-1], len(resolved.as_posix().rstrip("/"))
        inside = nearest.start() >= end - (len(resolved.name) + 1 if options.folder else 0)
        if inside or (nearest.end() >= end and not options.date):
            yield nearest[1].replace("/", "-")


def _top(lines: list[str]) -> list[tuple[int, str]]:
    """The numbered lines of any front matter and the first few after it, without Markdown."""
    fence = lines[0].strip()
    fenced = fence in ("---", "+++") and fence in lines[1:100]
    matter = lines.index(fence, 1) + 1 if fenced else 0
    filled = ((n, line[:300]) for n, line in enumerate(lines, 1) if line.strip())
    count = sum(bool(line.strip()) for line in lines[:matter]) + _DATELINE_WITHIN_LINES
    return [(n, " ".join(re.sub(r"[*_#>]", "", s).split())) for n, s in islice(filled, count)]
