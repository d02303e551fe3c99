"""Reads MEDLINE and Web of Science records, whose lines each begin with a tag."""

import re
from collections.abc import Iterator
from pathlib import Path

from graphkb.corpus.content import text_lines

Tags = dict[str, list[str]]


def tagged_records(path: Path, tag: re.Pattern[str], first: str = "") -> Iterator[tuple[int, Tags]]:
    """The line on which each record starts, and its values by tag. Other lines go on a value.

    A record starts with the tag `first`, which is by default the one that the file starts with.
    """
    start = 0
    tags: dict[str, list[list[str]]] = {}
    value: list[str] = []
    for number, line in text_lines(path):
        if found := tag.match(line):
            first = first or found[1]
            if found[1] == first:
                if start:
                    yield start, _joined(tags)
                start, tags = number, {}
            value = [line[found.end() :].strip()]
            tags.setdefault(found[1], []).append(value)
        elif line.strip():
            value.append(line.strip())
    if start:
        yield start, _joined(tags)


def first_of(tags: Tags, *names: str) -> str:
    """The first value under any of these tags."""
    return next((value for name in names for value in tags.get(name, ()) if value), "")


def _joined(tags: dict[str, list[list[str]]]) -> Tags:
    return {tag: [" ".join(lines).strip() for lines in values] for tag, values in tags.items()}
