"""Parses files on all cores, where there is enough to parse, and only once."""

import gzip
import io
import pickle
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from graphkb.corpus.content import format_suffix
from graphkb.model import Document, Refusal
from graphkb.service.intake import Batch
from graphkb.service.workers import Workers, processes

# Work is reckoned in bytes of plain records. A page takes far longer than its size suggests.
_PAGES = frozenset({".pdf", ".docx", ".html", ".htm", ".xhtml", ".xlsx", ".xlsm"})
_PAGE_FACTOR, _PER_PAGE, _PER_FILE = 5, 30_000, 1000
_WORTH_A_POOL = 3_000_000
_TASK = 300_000
_LARGEST = 50_000_000  # bytes; a larger file is streamed, not held


def parsed_ahead(files: Sequence[tuple[Path, Batch]], workers: Workers) -> Iterator[Batch]:
    """A batch for each file, in order, with the same records as the one given."""
    work = [_work(path) for path, _ in files]
    if processes() < 2 or sum(map(bool, work)) < 2 or sum(work) < _WORTH_A_POOL:
        yield from (batch for _, batch in files)
        return
    shared = [(batch, cost) for (_, batch), cost in zip(files, work, strict=True) if cost]
    results = (packed for task in workers.map_here(_pack, _tasks(shared)) for packed in task)
    spool = _Spool()
    for (_, batch), cost in zip(files, work, strict=True):
        yield (spool.keep(next(results)) or batch) if cost else batch


class _Spool:
    """Holds parsed records in a file with no name, which goes with the process at the latest."""

    def __init__(self) -> None:
        self._file: IO[bytes] | None = None

    def keep(self, packed: bytes) -> Batch | None:
        """None if the disk has no room, and then the file is parsed again."""
        with suppress(OSError):
            if not self._file:
                self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            start = self._file.seek(0, io.SEEK_END)
            if self._file.write(packed) == len(packed):
                return partial(self._records, start, len(packed))
        return None

    def _records(self, start: int, size: int) -> Iterator[Document | Refusal]:
        assert self._file
        self._file.seek(start)
        with gzip.open(io.BytesIO(self._file.read(size))) as stream:
            while stream.peek(1):
                yield pickle.load(stream)


def _work(path: Path) -> int:
    """0 for a file that is left to this process, such as a pipe."""
    size = path.stat().st_size if path.is_file() else 0
    if not 0 < size <= _LARGEST:
        return 0
    return size * _PAGE_FACTOR + _PER_PAGE if format_suffix(path) in _PAGES else size + _PER_FILE


def _tasks(files: Sequence[tuple[Batch, int]]) -> Iterator[list[Batch]]:
    task, total = [], 0
    for batch, cost in files:
        task.append(batch)
        if (total := total + cost) >= _TASK:
            yield task
            task, total = [], 0
    if task:
        yield task


def _pack(batches: Sequence[Batch]) -> list[bytes]:
    packed = [io.BytesIO() for _ in batches]
    for batch, buffer in zip(batches, packed, strict=True):
        with gzip.open(buffer, "wb", compresslevel=1) as stream:
            for record in batch():
                pickle.dump(record, stream)
    return [buffer.getvalue() for buffer in packed]
