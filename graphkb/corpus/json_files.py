"""Reads documents from JSON: an object a line, an array, or an array under a wrapping key."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from graphkb.corpus.columns import locate
from graphkb.corpus.content import UnusableFileError, read_text
from graphkb.corpus.exports.unpacking import contents, plain_objects
from graphkb.corpus.json_feeds import feed_objects, is_json_feed
from graphkb.corpus.json_lines import decode_line, line_objects, numbered_lines
from graphkb.corpus.json_records import (
    DECODER,
    NOT_AN_OBJECT,
    TOO_DEEP,
    Objects,
    keys_used,
    read_objects,
)
from graphkb.corpus.options import ReadOptions
from graphkb.corpus.records import by_position
from graphkb.corpus.tables import MAX_TABLE_MEGABYTES
from graphkb.model import Document, Refusal


def read_json(path: Path, options: ReadOptions) -> Iterator[Document | Refusal]:
    """A document for each object. The layout goes by the content, as suffixes are mixed up."""
    if _has_lines(path, options):
        return read_objects(lambda: _line_objects(path, options), path, options)
    objects = _array_objects(path, options)
    return by_position(read_objects(lambda: objects, path, options))


def json_keys(path: Path, options: ReadOptions) -> dict[str, str]:
    """The key that each field is taken from."""
    objects = (
        _line_objects(path, options) if _has_lines(path, options) else _array_objects(path, options)
    )
    return keys_used(objects, options)


def _line_objects(path: Path, options: ReadOptions) -> Objects:
    return plain_objects(line_objects(path), path, options)


def _has_lines(path: Path, options: ReadOptions) -> bool:
    top = [line.strip() for _, line in islice(numbered_lines(path), 2)]
    if not top or not top[0].startswith(("{", "[")):
        return True
    first = decode_line(top[0])
    if isinstance(first, dict):
        holds_records = contents(first) is not None or is_json_feed(first)
        return len(top) > 1 or not (holds_records or _wrapped(first, options))
    # JSON Lines with a damaged first line, unless that line opens an array.
    opens = top[0].startswith("[") or top[0].endswith(("[", "{"))
    return not opens and len(top) > 1 and isinstance(decode_line(top[1]), dict)


def _array_objects(path: Path, options: ReadOptions) -> Objects:
    value = _decode(path)
    if is_json_feed(value):
        return feed_objects(value, path)
    if isinstance(value, dict) and contents(value) is not None:
        return list(plain_objects([(1, value)], path, options, whole=True))
    if isinstance(value, dict) and (arrays := _wrapped(value, options)):
        if len(arrays) > 1:
            cause = f"there are records under {' and '.join(map(repr, arrays))}; keep one of them"
            raise UnusableFileError(path, cause)
        value = value[arrays[0]]
    records = value if isinstance(value, list) else [value]
    objects = ((n, r if isinstance(r, dict) else NOT_AN_OBJECT) for n, r in enumerate(records, 1))
    return list(plain_objects(objects, path, options))


def _decode(path: Path) -> object:
    try:
        return DECODER.decode(read_text(path, MAX_TABLE_MEGABYTES))
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON at character {error.colno} ({error.msg}); correct it"
        raise UnusableFileError(path, cause, error.lineno) from None
    except RecursionError:
        raise UnusableFileError(path, TOO_DEEP) from None


def _wrapped(outer: dict[str, object], options: ReadOptions) -> list[str]:
    """The keys that hold arrays of documents. An article with comments is itself the document."""
    if _has(outer, options, "date") and _has(outer, options, "text"):
        return []
    return [
        key
        for key, value in outer.items()
        if isinstance(value, list) and any(_has(item, options, "text", "title") for item in value)
    ]


def _has(record: object, options: ReadOptions, *wanted: str) -> bool:
    if not isinstance(record, dict):
        return False
    names = options.fields
    # A name such as `content.rendered` is looked for by its outer key.
    columns = {field: [name.partition(".")[0] for name in names[field]] for field in wanted}
    return any(locate(list(record), columns).values())
