"""The backup file: gzipped JSON Lines with a header, the nodes, the relationships and an end."""

import gzip
import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import IO, NamedTuple

from graphkb.errors import InputError
from graphkb.model import digest
from graphkb.runtime.files import replacing
from graphkb.store.backup_values import from_json, to_json
from graphkb.store.catalog import FORMAT_VERSION
from graphkb.store.database import Row
from graphkb.store.disk_set import DiskSet
from graphkb.store.shape import LABELS, TYPES

PLACE = ("uid", "taxonomy")  # these properties say where a node is stored, and are set anew
TOP = ""  # the id of the Taxonomy node
OUTSIDE = "~"  # the kind of a node that is only linked to the taxonomy, and how its id begins

_MAGIC = b'{"graphkb":"backup",'
_REQUIRED = frozenset(
    "name root root_id format_version extractor_version revision documents without signals "
    "signal_weights".split()
)
_DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error, ValueError, TypeError, LookupError)


class Item(NamedTuple):
    """A node has a label and one id. A relationship has a type, and the ids of its two ends.

    `labels` are those that users gave to a node.
    """

    kind: str
    ids: list[str]
    properties: Row
    labels: Sequence[str] = ()


class Contents(NamedTuple):
    taxonomy: Row
    labels: Sequence[str]
    nodes: int
    relationships: int


def write(path: Path, taxonomy: Row, labels: Sequence[str], items: Iterable[Item]) -> Contents:
    nodes = relationships = 0
    with replacing(path, private=True) as raw, gzip.GzipFile("", "wb", 3, raw, mtime=0) as stream:
        header = {
            "graphkb": "backup",
            "format_version": taxonomy["format_version"],
            "taxonomy": to_json(taxonomy),
            "labels": labels,
        }
        stream.write(line := _line(header))
        checksum = hashlib.sha256(line)
        for kind, ids, properties, added in items:
            stream.write(line := _line([kind, ids, to_json(properties), *[added] * bool(added)]))
            checksum.update(line)
            nodes += len(ids) == 1
            relationships += len(ids) == 2
        end = {"nodes": nodes, "relationships": relationships, "sha256": checksum.hexdigest()}
        stream.write(_line(end))
    return Contents(taxonomy, labels, nodes, relationships)


def verify(file: IO[bytes]) -> Contents:
    """Read all of a backup, and refuse it unless every part can be restored."""
    try:
        with closing(DiskSet()) as known:
            return _verify(_lines(file), file.name, known)
    except sqlite3.OperationalError as error:
        raise InputError(
            f"There is no room to verify {file.name} ({error}), so nothing was restored. "
            "Free some space, or set TMPDIR to a folder that has it."
        ) from error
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


def _verify(lines: Iterator[bytes], name: str, known: DiskSet) -> Contents:
    taxonomy, labels = _header(line := next(lines), name)
    checksum, is_sealed = hashlib.sha256(line), taxonomy["format_version"] > 1
    relationships = 0
    known.add(TOP)
    while (line := next(lines, b"")).startswith(b"["):
        checksum.update(line)
        kind, ids, properties, _ = _item(line)
        if len(ids) == 2 and all(end in known for end in ids) and (is_sealed or kind in TYPES):
            relationships += 1
            continue
        if len(ids) != 1 or ids[0] in known or not (kind in LABELS or kind == OUTSIDE):
            raise ValueError(f"it holds an unexpected {kind!r}")
        if not isinstance(ids[0], str) or (kind in LABELS and properties.keys() & PLACE):
            raise ValueError(f"a {kind} is not in its place")
        if kind == "Document" and not is_sealed and not _is_as_loaded(properties):
            raise ValueError(f"the document {properties['id']!r} was altered")
        known.add(ids[0])
    end: Row = {"nodes": len(known) - 1, "relationships": relationships}
    if is_sealed:
        end["sha256"] = checksum.hexdigest()
    # Asking for one more line makes gzip compare its checksum.
    if line != _line(end) or next(lines, None):
        raise ValueError("its last line does not match its contents")
    return Contents(taxonomy, labels, end["nodes"], relationships)


def _is_as_loaded(document: Row) -> bool:
    """Format 1 has no checksum, but there a document's version is a hash of its date and text."""
    day, title, text = str(document["published"]), document["title"], document["text"]
    unnamed = digest(day, text or title, *[title] * bool(document.get("outside")))
    return (
        not (title or text)  # it was purged
        or document["version"] == digest(document["slot"], day, title, text)
        or document["id"] == unnamed
    )


def _header(line: bytes, name: str) -> tuple[Row, list[str]]:
    header = json.loads(line)
    if header["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"{name} is in format {header['format_version']}, and this graphkb reads up to "
            f"{FORMAT_VERSION}. Upgrade graphkb."
        )
    taxonomy = from_json(header["taxonomy"])
    if missing := _REQUIRED - taxonomy.keys():
        raise ValueError(f"its header lacks {min(missing)!r}")
    return taxonomy, header.get("labels", [])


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
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


def _item(line: bytes) -> Item:
    kind, ids, properties, *labels = json.loads(line)
    return Item(kind, ids, from_json(properties), *labels)
