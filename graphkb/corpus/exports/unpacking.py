"""Turns the JSON of known exports into plain records."""

from collections.abc import Iterator
from pathlib import Path

from graphkb.corpus.content import UnusableFileError
from graphkb.corpus.exports.threats import entries_in
from graphkb.corpus.exports.works import Record, plain_work, works_in
from graphkb.corpus.json_records import NOT_AN_OBJECT, Objects
from graphkb.corpus.options import ReadOptions

_NO_PROSE = "none of its entries has a description, so it holds no text to read; leave it out"


def contents(outer: Record) -> list[object] | None:
    """What a known export holds, with None for each entry that is no document."""
    works = works_in(outer)
    return entries_in(outer) if works is None else works


def plain_objects(
    objects: Objects, path: Path, options: ReadOptions, *, whole: bool = False
) -> Objects:
    """Records in place of the exports that hold them. Those of a `whole` file are counted anew."""
    found = skipped = False
    for number, outer in objects:
        inner = contents(outer) if isinstance(outer, dict) else None
        for place, each in _plain(outer, inner, options):
            skipped |= each is None
            if each is not None:
                found = True
                yield place if whole else number, each
    if skipped and not found:
        raise UnusableFileError(path, _NO_PROSE)


def _plain(
    outer: Record | str, inner: list[object] | None, options: ReadOptions
) -> Iterator[tuple[int, Record | str | None]]:
    if isinstance(outer, str):
        yield 1, outer
        return
    for place, each in enumerate([outer] if inner is None else inner, 1):
        try:
            if isinstance(each, dict):
                yield place, plain_work(each, options)
            else:
                yield place, None if each is None else NOT_AN_OBJECT
        except ValueError as error:
            yield place, str(error)
