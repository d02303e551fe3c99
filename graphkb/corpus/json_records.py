"""Takes the fields of a document from JSON objects."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

from graphkb.corpus.columns import Positions, headers_used, locate, pick
from graphkb.corpus.content import (
    MAX_RECORD_CHARACTERS,
    RECORD_TOO_LONG,
    UnusableFileError,
    storable,
)
from graphkb.corpus.options import ReadOptions
from graphkb.corpus.records import documents
from graphkb.corpus.tables import Row
from graphkb.model import Document, Refusal

# The position of each record, with its object or the reason why it has none.
Objects = Iterable[tuple[int, dict[str, object] | str]]

NOT_AN_OBJECT = "this is not a JSON object; write an object for each document"
_RECORDS_DESCRIBED = 1000
# Numbers stay text, so that a long id loses no digits; 12.0 is 12 from a column with gaps.
DECODER = json.JSONDecoder(
    parse_int=str,
    parse_float=lambda number: number.removesuffix(".0"),
    parse_constant=lambda _: None,
    strict=False,
)


def read_objects(
    objects: Callable[[], Objects], path: Path, options: ReadOptions
) -> Iterator[Document | Refusal]:
    """A document for each object."""
    _require_named_keys(objects(), path, options)
    positions = lru_cache(maxsize=256)(partial(locate, columns=options.fields))
    return documents(lambda: _rows(objects(), path, positions), path, options)


def keys_used(objects: Objects, options: ReadOptions) -> dict[str, str]:
    """The best key for each field among the first records."""
    keys = {key: None for _, record in islice(objects, _RECORDS_DESCRIBED) for key in _keys(record)}
    return headers_used(list(keys), options.fields)


def _require_named_keys(objects: Objects, path: Path, options: ReadOptions) -> None:
    """A mistyped key would otherwise leave its field empty without a word."""
    missing = {name: [name] for name in options.columns.values()}
    if not missing:
        return
    for _, record in objects:
        found = locate(_keys(record), missing)
        missing = {name: [name] for name in missing if not found[name]}
        if not missing:
            return
    raise UnusableFileError(path, f"no record has the key {min(missing)!r}; correct --column")


def _rows(
    objects: Objects, path: Path, positions: Callable[[tuple[str, ...]], Positions]
) -> Iterator[Row | Refusal]:
    for number, record in objects:
        if isinstance(record, str):
            yield Refusal(str(path), number, record)
            continue
        flat = _flatten(record)
        try:
            yield Row(number, _cells(list(flat.values()), positions(tuple(flat))))
        except ValueError as error:
            yield Refusal(str(path), number, str(error))


def _keys(record: dict[str, object] | str) -> list[str]:
    return [] if isinstance(record, str) else list(_flatten(record))


def _flatten(record: dict[str, object]) -> dict[str, object]:
    """A record with the keys one level down as well: `source.name`."""
    nested = ((key, value) for key, value in record.items() if isinstance(value, dict))
    return record | {f"{key}.{name}": v for key, inner in nested for name, v in inner.items()}


def _cells(values: list[object], positions: Positions) -> dict[str, str]:
    cells = pick([_as_text(value) for value in values], positions)
    for field in ("date", "text"):
        if not cells[field] and any(isinstance(values[i], dict) for i in positions[field]):
            raise ValueError(f"the {field} is a nested object; pass --column {field}=OUTER.INNER")
    if sum(map(len, cells.values())) > MAX_RECORD_CHARACTERS:
        raise ValueError(RECORD_TOO_LONG)
    return {field: storable(cell) for field, cell in cells.items()}


def _as_text(value: object) -> str:
    """A string as it is, and a list of strings as paragraphs, which is how scrapers save them."""
    if isinstance(value, list):
        return "\n\n".join(part for part in value if isinstance(part, str))
    return value if isinstance(value, str) else ""
