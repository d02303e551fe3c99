"""Runs a function over batches of documents, on all cores when there is enough to do."""

import gc
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self, TypeVar

import loky

from graphkb.errors import SetupError
from graphkb.language.words import load_parser
from graphkb.model import Document
from graphkb.runtime.parser import present_parser

K = TypeVar("K")
R = TypeVar("R")
Work = Callable[[Sequence[Document]], Sequence[R]]

_BATCH_CHARACTERS = 500_000
_BATCH_DOCUMENTS = 500
_WORTH_A_POOL = 6  # batches; each worker takes a second to load spaCy
_MOST_WORKERS = 8  # more would only wait for the one process that stores their results
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def processes() -> int:
    return int(min(loky.cpu_count(), _MOST_WORKERS))


class Workers:
    """This machine's cores. The processes start when they are first needed."""

    def __init__(self) -> None:
        self._pool: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        """Give back the processes' memory. More work would start them again."""
        if self._pool:
            self._pool.shutdown(kill_workers=True)
            self._pool = None

    def expect(self, characters: int) -> None:
        """If this much text is worth a pool, have it load the parser while the caller goes on."""
        if processes() > 1 and characters >= _WORTH_A_POOL * _BATCH_CHARACTERS:
            self._started().submit(int)

    def read_all(
        self, work: Work[R], documents: Iterable[tuple[K, Document]]
    ) -> Iterator[list[tuple[K, Document, R]]]:
        """Batches of each document with its key and its result, in order.

        Few are in flight at once, so memory does not grow with the corpus.
        """
        batches = _batches(documents)
        first = list(islice(batches, _WORTH_A_POOL))
        width = self._width(len(first))
        running: deque[tuple[list[tuple[K, Document]], Callable[[], Sequence[R]]]] = deque()

        def oldest() -> list[tuple[K, Document, R]]:
            batch, wait = running.popleft()
            return [(*pair, found) for pair, found in zip(batch, wait(), strict=True)]

        for batch in chain(first, batches):
            texts = [document for _, document in batch]
            running.append((batch, self._submit(work, texts) if width else partial(work, texts)))
            if len(running) > 3 * width:
                yield oldest()
        while running:
            yield oldest()

    def _width(self, batches: int) -> int:
        """How many work at once, given the first few batches. With 0, this process does it all."""
        return processes() if processes() > 1 and (self._pool or batches == _WORTH_A_POOL) else 0

    def _submit(self, work: Work[R], documents: list[Document]) -> Callable[[], Sequence[R]]:
        with _worded_errors():
            future: Future[Sequence[R]] = self._started().submit(work, documents)
        return _worded_errors()(future.result)

    def _started(self) -> Any:
        if not self._pool:
            # loky replaces a worker whose caches have grown, which is no cause for alarm.
            warnings.filterwarnings("ignore", "A worker (was restarted|stopped)", module="loky")
            self._pool = loky.ProcessPoolExecutor(
                processes(), initializer=_ready, initargs=(present_parser(),), env=_ONE_THREAD
            )
        return self._pool


@contextmanager
def _worded_errors() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise SetupError(
            "A process that read documents was ended, perhaps for want of memory. Run the same "
            "command again, with LOKY_MAX_CPU_COUNT set to fewer processes: what was read is kept."
        ) from error


def _ready(parser: Path | None) -> None:
    gc.set_threshold(200_000)  # reading makes many objects, and next to no cycles
    if parser:
        load_parser(parser)
    gc.freeze()


def _batches(documents: Iterable[tuple[K, Document]]) -> Iterator[list[tuple[K, Document]]]:
    batch, size = [], 0
    for key, document in documents:
        batch.append((key, document))
        size += len(document.text)
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
