"""The backup file: gzipped JSON Lines with a header, the nodes, the relationships and an end."""

import base64
import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from neo4j.time import Date, DateTime

from graphkb.errors import InputError
from graphkb.store.catalog import FORMAT_VERSION
from graphkb.store.database import Row
from graphkb.store.shape import LABELS, TYPES

PLACE = ("uid", "taxonomy")  # these properties say where a node is stored, and are set anew

_MAGIC = b'{"graphkb":"backup",'
_REQUIRED = frozenset(
    "name root root_id format_version extractor_version revision documents without signals "
    "signal_weights".split()
)
_DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error, ValueError, TypeError, LookupError)


class Item(NamedTuple):
    """A node has a label and one id. A relationship has a type, and the ids of its two ends."""

    kind: str
    ids: list[str]
    properties: Row


class Contents(NamedTuple):
    taxonomy: Row
    nodes: int
    relationships: int


def write(path: Path, taxonomy: Row, items: Iterable[Item]) -> Contents:
    nodes = relationships = 0
    with _replacing(path) as raw, gzip.GzipFile("", "wb", 3, raw, mtime=0) as stream:
        header = {
            "graphkb": "backup",
            "format_version": taxonomy["format_version"],
            "taxonomy": taxonomy,
        }
        stream.write(_line(header))
        for item in items:
            stream.write(_line(item))
            nodes += item.kind in LABELS
            relationships += item.kind in TYPES
        stream.write(_line({"nodes": nodes, "relationships": relationships}))
    return Contents(taxonomy, nodes, relationships)


def verify(file: IO[bytes]) -> Contents:
    """Read all of a backup, and refuse it unless every part can be restored."""
    try:
        return _verify(_lines(file), file.name)
    except _DAMAGE as error:
        raise InputError(
            f"{file.name} is cut short or damaged ({error}), so nothing was restored. "
            "Copy it again, or use another backup."
        ) from error


def items(file: IO[bytes]) -> Iterator[tuple[Item, int]]:
    """Each item of a verified backup, with its size in bytes."""
    for line in _lines(file):
        if line.startswith(b"["):
            yield _item(line), len(line)


def _verify(lines: Iterator[bytes], name: str) -> Contents:
    taxonomy, relationships = _header(next(lines), name), 0
    known: set[str] = set()
    while (line := next(lines, b"")).startswith(b"["):
        kind, ids, properties = _item(line)
        if kind in TYPES and len(ids) == 2 and known.issuperset(ids):
            relationships += 1
        elif kind in LABELS and len(ids) == 1 and ids[0] not in known:
            known.add(ids[0])
        else:
            raise ValueError(f"it holds an unexpected {kind!r}")
        if kind in LABELS and not (isinstance(ids[0], str) and properties.keys().isdisjoint(PLACE)):
            raise ValueError(f"a {kind} is not in its place")
    # Asking for one more line makes gzip compare its checksum.
    if line != _line({"nodes": len(known), "relationships": relationships}) or next(lines, None):
        raise ValueError("its last line does not match its contents")
    return Contents(taxonomy, len(known), relationships)


def _header(line: bytes, name: str) -> Row:
    header = json.loads(line)
    if header["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"{name} is in format {header['format_version']}, and this graphkb reads up to "
            f"{FORMAT_VERSION}. Upgrade graphkb."
        )
    taxonomy = _properties(header["taxonomy"])
    if missing := _REQUIRED - taxonomy.keys():
        raise ValueError(f"its header lacks {min(missing)!r}")
    return taxonomy


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    zipped = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    with gzip.GzipFile(fileobj=file, mode="rb") as stream:
        if not zipped or stream.read(len(_MAGIC)) != _MAGIC:
            raise InputError(f"{file.name} is not a backup. Give a file from `graphkb backup`.")
        yield _MAGIC + stream.readline()
        yield from stream


def _line(record: object) -> bytes:
    """JSON writes the shortest digits that give the same float again."""
    return json.dumps(record, default=_tagged, separators=(",", ":")).encode() + b"\n"


def _tagged(value: object) -> dict[str, str]:
    if isinstance(value, Date):
        return {"date": value.iso_format()}
    if isinstance(value, DateTime):
        return {"datetime": value.iso_format()}
    if isinstance(value, bytes | bytearray):
        return {"bytes": base64.b64encode(value).decode()}
    raise InputError(f"A backup cannot hold the property value {value!r}. Remove it in Neo4j.")


def _item(line: bytes) -> Item:
    kind, ids, properties = json.loads(line)
    return Item(kind, ids, _properties(properties))


def _properties(written: Row) -> Row:
    return {
        name: list(map(_value, value)) if isinstance(value, list) else _value(value)
        for name, value in dict(written).items()
    }


def _value(written: Any) -> Any:
    match written:
        case str() | int() | float():
            return written
        case {"date": str(text)}:
            return Date.from_iso_format(text)
        case {"datetime": str(text)}:
            return DateTime.from_iso_format(text)
        case {"bytes": str(text)}:
            return base64.b64decode(text, validate=True)
    raise ValueError("it holds a value of an unknown type")


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """An earlier backup at `path` stays until the new one is whole and on the disk."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file. Give the name of a file to write.")
    target = path.resolve()
    try:
        handle, draft = tempfile.mkstemp(".part", f"{target.name}.", target.parent)
        try:
            with os.fdopen(handle, "wb") as raw:
                yield raw
                raw.flush()
                os.fsync(handle)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Any earlier backup there is kept. "
            "Free some space, or choose another place."
        ) from error
