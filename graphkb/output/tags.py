"""The terms of new texts, for a terminal, a program or a spreadsheet."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from textwrap import shorten

from graphkb.output.tables import to_csv
from graphkb.output.terminal import Lines, columns, printable
from graphkb.results import Tag, TaggedDocument

_HEADER = ("id", "field", "term", "start", "end", "text", "status", "ancestors")
_NOT_ASCII = re.compile(rb"[\x80-\xff]+")
_PLACES = 3  # of one term, in a terminal
_NO_ANCESTORS = {"root": "(the root)", "unplaced": "(unplaced)", "absent": "(not in the tree)"}


def tags_text(documents: Iterable[TaggedDocument]) -> Iterator[bytes | str]:
    return (printable("\n".join(_lines(document))) + "\n" for document in documents)


def tags_json(documents: Iterable[TaggedDocument]) -> Iterator[bytes | str]:
    """A line for each document, in ASCII like all other JSON."""
    import msgspec

    for document in documents:
        line = msgspec.json.encode(document)
        yield (line if line.isascii() else _in_ascii(line)) + b"\n"


def _in_ascii(line: bytes) -> bytes:
    return _NOT_ASCII.sub(lambda found: json.dumps(found[0].decode())[1:-1].encode(), line)


def tags_csv(documents: Iterable[TaggedDocument]) -> Iterator[bytes | str]:
    """A row for each place."""
    header = to_csv(_HEADER, ())
    yield header.encode()
    for d in documents:
        rows = (
            (d.id, field, t.term, t.start, t.end, t.text, t.status, "|".join(t.ancestors))
            for field, tags in (("title", d.title_terms), ("text", d.terms))
            for t in tags
        )
        yield to_csv(_HEADER, rows).removeprefix(header).encode()


def _lines(document: TaggedDocument) -> Lines:
    """A row for each term, the most often named first."""
    yield "  ".join(filter(None, (document.id, shorten(document.title, 80, placeholder="…"))))
    places: dict[str, list[tuple[Tag, str]]] = defaultdict(list)
    for tag in document.title_terms:
        places[tag.term].append((tag, "title"))
    for tag in document.terms:
        places[tag.term].append((tag, f"{tag.start}-{tag.end}"))
    ranked = sorted(places.values(), key=lambda found: -len(found))
    yield from (f"  {line}" for line in columns(map(_row, ranked)))
    if not ranked:
        yield "  No terms."
    yield ""


def _row(found: list[tuple[Tag, str]]) -> tuple[str, ...]:
    tag = found[0][0]
    where = ", ".join(place for _, place in found[:_PLACES]) + ", …" * (len(found) > _PLACES)
    written = (" ".join(each.text.split()) for each, _ in found)
    other = next((text for text in written if tag.term.lower() not in text.lower()), "")
    name = f"{tag.term} (“{shorten(other, 30, placeholder='…')}”)" if other else tag.term
    above = f"→ {', '.join(tag.ancestors)}" if tag.ancestors else _NO_ANCESTORS[tag.status]
    return f"{len(found):>2}×", name, where, above
