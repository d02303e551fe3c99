"""Parses files on all cores, where there is enough to parse, and only once."""

import gzip
import io
import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from graphkb.corpus.content import format_suffix
from graphkb.model import Document, Refusal
from graphkb.service.intake import Batch
from graphkb.service.workers import K, Workers, processes

# Work is reckoned in bytes of plain records. A page takes far longer than its size suggests.
_PAGES = frozenset({".pdf", ".docx", ".html", ".htm", ".xhtml", ".xlsx", ".xlsm"})
_PAGE_FACTOR, _PER_PAGE, _PER_FILE, _PER_RECORD = 5, 30_000, 1000, 200
_WORTH_A_POOL = 3_000_000
_TASK = 300_000
_LARGEST = 50_000_000  # bytes; a larger file is streamed, not held
_MOST_SPOOLED = 250_000_000  # bytes of disk; past them a streamed file is parsed again


def parsed_ahead(files: Sequence[tuple[Path, Batch]], workers: Workers) -> Iterator[Batch]:
    """A batch for each file, in order, with the same records as the one given."""
    work, spool = [_work(path) for path, _ in files], _Spool()
    here = [_Once(batch, spool) if _is_large(path) else batch for path, batch in files]
    if processes() < 2 or sum(map(bool, work)) < 2 or sum(work) < _WORTH_A_POOL:
        yield from here
        return
    shared = [(batch, cost) for (_, batch), cost in zip(files, work, strict=True) if cost]
    results = (packed for task in workers.map_here(_pack, _grouped(shared)) for packed in task)
    for batch, cost in zip(here, work, strict=True):
        yield (spool.keep(next(results)) or batch) if cost else batch


class _Once:
    """A file that this process parses. The first whole pass leaves its records to the others."""

    def __init__(self, batch: Batch, spool: "_Spool") -> None:
        self._batch, self._spool = batch, spool
        self._parts: list[Batch] = []

    def __call__(self) -> Iterator[Document | Refusal]:
        return (r for part in self._parts for r in part()) if self._parts else self._parsed()

    def _parsed(self) -> Iterator[Document | Refusal]:
        records, parts = iter(self._batch()), []
        for some in _in_parts(records):
            yield from some
            # To compress them would take as long as to parse them again.
            packed = _packed(some, compression=0) if self._spool.size < _MOST_SPOOLED else None
            if not (part := packed and self._spool.keep(packed)):
                yield from records
                return
            parts.append(part)
        self._parts = parts


def _in_parts(records: Iterator[Document | Refusal]) -> Iterator[list[Document | Refusal]]:
    return _grouped((r, _PER_RECORD + len(getattr(r, "text", ""))) for r in records)


class _Spool:
    """Holds parsed records in a file with no name, which goes with the process at the latest."""

    def __init__(self) -> None:
        self._file: IO[bytes] | None = None
        self.size = 0

    def keep(self, packed: bytes) -> Batch | None:
        """None if the disk has no room, and then the file is parsed again."""
        with suppress(OSError):
            if not self._file:
                self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            start = self._file.seek(0, io.SEEK_END)
            if self._file.write(packed) == len(packed):
                self.size += len(packed)
                return partial(self._records, start, len(packed))
        return None

    def _records(self, start: int, size: int) -> Iterator[Document | Refusal]:
        assert self._file
        self._file.seek(start)
        with gzip.open(io.BytesIO(self._file.read(size))) as stream:
            while stream.peek(1):
                yield pickle.load(stream)


def _is_large(path: Path) -> bool:
    return path.is_file() and _WORTH_A_POOL <= path.stat().st_size <= _MOST_SPOOLED


def _work(path: Path) -> int:
    """0 for a file that is left to this process, such as a pipe."""
    size = path.stat().st_size if path.is_file() else 0
    if not 0 < size <= _LARGEST:
        return 0
    return size * _PAGE_FACTOR + _PER_PAGE if format_suffix(path) in _PAGES else size + _PER_FILE


def _grouped(costed: Iterable[tuple[K, int]]) -> Iterator[list[K]]:
    task, total = [], 0
    for item, cost in costed:
        task.append(item)
        if (total := total + cost) >= _TASK:
            yield task
            task, total = [], 0
    if task:
        yield task


def _pack(batches: Sequence[Batch]) -> list[bytes]:
    return [_packed(batch(), compression=1) for batch in batches]


def _packed(records: Iterable[Document | Refusal], compression: int) -> bytes:
    with gzip.open(buffer := io.BytesIO(), "wb", compression) as stream:
        for record in records:
            pickle.dump(record, stream)
    return buffer.getvalue()
