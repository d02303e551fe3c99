"""Erases deleted data from a stopped server's files, for which Neo4j Community has no tool.

Neo4j marks a record as free and leaves its bytes. Those are overwritten here. The indexes are
removed, and Neo4j makes them anew. No byte in use changes, so a kill at any point loses nothing.
The layouts are those of DynamicRecordFormat and PropertyRecordFormat in Neo4j's source.
"""

import os
import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphkb.errors import ServerError
from graphkb.model.progress import Progress
from graphkb.runtime import java
from graphkb.runtime.layout import Layout

_Array = NDArray[Any]

_DATABASE = "neo4j"
_READY = (r"Store format version:\s+record-aligned-1\.1\s", r"needs recovery:\s+false")
_MOST_FILLS = 100
_PAGE, _PAGES_AT_ONCE = 8192, 1024
_DYNAMIC, _DYNAMIC_HEADER = 128, 8  # bytes of a record with part of a long string or list
_PROPERTY, _PROPERTY_HEADER = 41, 9  # and of one with four blocks of short values
_UNKNOWN = 4  # blocks: a value of unknown width keeps the rest of its record
# The bits of a character in each encoding of short strings.
_BITS = np.array([8, 4, 4, 5, 5, 5, 6, 6, 6, 7, 8, 4, 4, *[256] * 19])


def close_logs(layout: Layout, fill: Callable[[], None]) -> set[Path]:
    """Have the running server leave its transaction logs behind. Returns them.

    Neo4j deletes them itself as it stops, all but the one before that of its last transaction.
    """
    logs = partial((layout.data / "transactions" / _DATABASE).glob, "neostore.transaction.db.*")
    earlier = set(logs())
    for _ in range(_MOST_FILLS):
        is_last = len(set(logs()) - earlier) >= 2
        fill()
        if is_last:
            break
    return earlier


def scrub(layout: Layout, logs: set[Path], progress: Progress) -> None:
    said = java.describe_database(java.install_neo4j(progress), layout, _DATABASE)
    store = layout.data / "databases" / _DATABASE
    if any(map(Path.exists, logs)) or not all(re.search(sign, said) for sign in _READY):
        raise ServerError(
            "Neo4j did not stop cleanly, or its store has another format, so its files still hold "
            f"the erased text. See {layout.log}, and run the same command again."
        )
    _overwrite(store / "neostore.propertystore.db", _PROPERTY, _clear_properties)
    for kind in ("strings", "arrays"):
        _overwrite(store / f"neostore.propertystore.db.{kind}", _DYNAMIC, _clear_dynamic)
    indexes = (store / "schema" / "index").iterdir()
    worded = [folder for folder in indexes if not folder.name.startswith("token-lookup")]
    for folder in filter(Path.exists, (layout.discarded, *worded, layout.root / "logs")):
        shutil.rmtree(folder.rename(layout.discarded))  # so Neo4j never finds half an index


def _overwrite(path: Path, size: int, clear: Callable[[_Array], None]) -> None:
    with path.open("r+b") as file:
        # The first record of a dynamic store holds the size of the others.
        header = file.read(size) if size == _DYNAMIC else b""
        if header and int.from_bytes(header[:4]) != size:
            raise ServerError(f"The records of {path} have an unknown size, so it was not erased.")
        file.seek(0)
        while before := file.read(_PAGE * _PAGES_AT_ONCE):
            pages = np.frombuffer(before, np.uint8).reshape(-1, _PAGE).copy()
            used = _PAGE // size * size
            records = pages[:, :used].reshape(-1, size)
            clear(records)
            pages[:, :used] = records.reshape(-1, used)
            if (after := header + pages.tobytes()[len(header) :]) != before:
                file.seek(-len(before), os.SEEK_CUR)
                file.write(after)
            header = b""
        file.flush()
        os.fsync(file.fileno())


def _clear_dynamic(records: _Array) -> None:
    first = records[:, :4].copy().view(">u4")
    length = np.where(first & 0x10000000, first & 0xFFFFFF, 0)
    data = records[:, _DYNAMIC_HEADER:]
    data[np.arange(data.shape[1]) >= length] = 0


def _clear_properties(records: _Array) -> None:
    """A block of zeros, where a value would begin, ends what is in use."""
    blocks = records[:, _PROPERTY_HEADER:].copy().view(">i8")
    start, ended = np.zeros(len(blocks), int), np.zeros(len(blocks), bool)
    for at in range(blocks.shape[1]):
        block, begins = blocks[:, at].astype(np.int64), start == at
        ended |= begins & (block == 0)
        start += np.where(begins, _width(block), 0)
        blocks[ended, at] = 0
    records[:, _PROPERTY_HEADER:] = blocks.view(np.uint8)


def _width(block: _Array) -> _Array:
    """The number of blocks of a value that begins with this one."""

    def bits(lowest: int, count: int) -> _Array:
        return np.asarray((block >> lowest) & (2**count - 1))

    kind, item = bits(24, 4), np.where(bits(38, 6), bits(38, 6), 64)
    widths: list[tuple[_Array, Any]] = [
        (np.isin(kind, (1, 2, 3, 4, 5, 7, 9, 10)), 1),  # small values, and pointers to long ones
        (kind == 6, 2 - bits(28, 1)),  # a whole number
        (kind == 8, 2),  # a float
        (kind == 11, (39 + bits(33, 6) * _BITS[bits(28, 5)] + 63) // 64),  # a short string
        (kind == 12, (44 + bits(32, 6) * item + 63) // 64),  # a short list
        ((kind == 14) & (bits(28, 4) == 1), 2 - bits(32, 1)),  # a date
    ]
    cases, counts = zip(*widths, strict=True)
    return np.asarray(np.select(cases, counts, _UNKNOWN))
