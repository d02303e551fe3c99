"""Reads documents from JSON: an object a line, an array, or an array under a wrapping key."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path

from graphkb.corpus.columns import locate
from graphkb.corpus.content import TextFile, UnusableFileError
from graphkb.corpus.exports.unpacking import contents, plain_objects
from graphkb.corpus.json_feeds import feed_objects, is_json_feed
from graphkb.corpus.json_lines import decode_line, line_objects, numbered_lines
from graphkb.corpus.json_records import NOT_AN_OBJECT, Objects, keys_used, read_objects
from graphkb.corpus.json_streams import parts
from graphkb.corpus.options import ReadOptions
from graphkb.corpus.records import by_position
from graphkb.corpus.tables import MAX_TABLE_MEGABYTES
from graphkb.model import Document, Refusal


def read_json(path: Path, options: ReadOptions) -> Iterator[Document | Refusal]:
    """A document for each object. The layout goes by the content, as suffixes are mixed up."""
    if _has_lines(path, options):
        return read_objects(lambda: _line_objects(path, options), path, options)
    return by_position(read_objects(_array_objects(path, options), path, options))


def json_keys(path: Path, options: ReadOptions) -> dict[str, str]:
    """The key that each field is taken from."""
    if _has_lines(path, options):
        return keys_used(_line_objects(path, options), options)
    return keys_used(_array_objects(path, options)(), options)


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


def _array_objects(path: Path, options: ReadOptions) -> Callable[[], Objects]:
    if keys := _plain_arrays(text := TextFile(path), options):
        if len(keys) > 1:
            cause = f"there are records under {' and '.join(map(repr, keys))}; keep one of them"
            raise UnusableFileError(path, cause)
        return partial(_streamed, text, keys[0], options)
    objects = _held(text, options)
    return lambda: objects


def _plain_arrays(text: TextFile, options: ReadOptions) -> Sequence[str | None]:
    """Their keys, or None for one at the top. This refuses a file that is not valid to its end."""
    outline = _top_value(text, partial(_sample, options=options))
    if not isinstance(outline, dict):
        return [None] * isinstance(outline, list)
    is_export = is_json_feed(outline) or contents(outline) is not None
    return [] if is_export else _wrapped(outline, options)


def _streamed(text: TextFile, key: str | None, options: ReadOptions) -> Objects:
    arrays = (part for name, part in parts(text) if name == key and isinstance(part, Iterator))
    return plain_objects(_numbered(chain.from_iterable(arrays)), text.path, options)


def _held(text: TextFile, options: ReadOptions) -> Objects:
    """One record, or an export whose entries depend on one another or on what is around them."""
    if sum(map(len, text.chunks())) > MAX_TABLE_MEGABYTES * 1_000_000:
        cause = f"it holds more than {MAX_TABLE_MEGABYTES} MB; split it"
        raise UnusableFileError(text.path, cause)
    if is_json_feed(value := _top_value(text, list)):
        return feed_objects(value, text.path)
    return list(plain_objects(_numbered([value]), text.path, options, whole=True))


def _top_value(text: TextFile, kept: Callable[[Iterator[object]], list[object]]) -> object:
    """With what is `kept` of its outer arrays."""
    found = {key: kept(part) if isinstance(part, Iterator) else part for key, part in parts(text)}
    return found.get(None, found)


def _sample(items: Iterator[object], options: ReadOptions) -> list[object]:
    """The first item, and the first that looks like a document."""
    sample = list(islice(items, 1))
    fitting = (item for item in chain(sample, items) if _has(item, options, "text", "title"))
    return [*sample, *islice(fitting, 1)]


def _numbered(records: Iterable[object]) -> Objects:
    return ((n, r if isinstance(r, dict) else NOT_AN_OBJECT) for n, r in enumerate(records, 1))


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
