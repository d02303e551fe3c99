"""Runs a function over batches of documents, on all cores when there is enough to do."""

import gc
import importlib
import os
import sys
import threading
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
from graphkb.language.pipeline import load_tagger
from graphkb.model import Text
from graphkb.runtime import interrupts
from graphkb.runtime.parser import present_parser

K = TypeVar("K")
R = TypeVar("R")
Work = Callable[[Sequence[Text]], R]

_BATCH_CHARACTERS = 500_000
_BATCH_DOCUMENTS = 500
_WORTH_A_POOL = 6  # batches; each worker takes half a second to start
_MOST_WORKERS = 8  # more would only wait for the one process that stores their results
_GIVES_WAY = 5  # seconds for each batch, at most
# loky replaces a worker that has grown by so many bytes, and its caches would go with it.
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "6e8",
}


def processes() -> int:
    return int(min(loky.cpu_count(), _MOST_WORKERS))


class Workers:
    """This machine's cores. The processes start when they are first needed.

    Work that is quick, and needs no parser, is `worth_a_pool` only from more batches on.
    """

    def __init__(self, *, with_parser: bool = True, worth_a_pool: int = _WORTH_A_POOL) -> None:
        self._with_parser, self._worth_a_pool = with_parser, worth_a_pool
        self._pool: Any = None
        self._size, self._starting = processes(), threading.Lock()
        self._free = threading.Event()
        self._free.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        """Give back the processes' memory. More work would start them again."""
        if self._pool:
            self._pool.shutdown(kill_workers=True)
            self._pool = None
            # loky leaves this thread running. If Python exits while it frees the pool's locks,
            # the user is warned of a leak.
            for thread in threading.enumerate():
                if thread.name == "QueueFeederThread":
                    thread.join(0.2)

    def expect(self, characters: int) -> None:
        """Start the processes if this much text is worth them, while the caller goes on."""
        if processes() > 1 and characters >= _WORTH_A_POOL * _BATCH_CHARACTERS:
            self._start(int)

    def run(self, work: Work[R], texts: Iterable[tuple[K, Text]]) -> Iterator[tuple[list[K], R]]:
        """For each batch in order, its keys and its result.

        Few are in flight at once, so memory does not grow with the corpus.
        """
        self._free.clear()
        try:
            yield from self._run(work, texts, 3, lambda: None)
        finally:
            self._free.set()

    def run_between(
        self, work: Work[R], texts: Iterable[tuple[K, Text]]
    ) -> Iterator[tuple[list[K], R]]:
        """The same for another thread, which gives way to any `run`."""
        return self._run(work, texts, 2, partial(self._free.wait, _GIVES_WAY))

    def _run(
        self, work: Work[R], texts: Iterable[tuple[K, Text]], depth: int, turn: Callable[[], object]
    ) -> Iterator[tuple[list[K], R]]:
        batches = _batches(texts)
        first = list(islice(batches, self._worth_a_pool))
        width = self._width(len(first))
        running: deque[tuple[list[K], Callable[[], R]]] = deque()
        for batch in chain(first, batches):
            turn()
            keys, given = [key for key, _ in batch], [text for _, text in batch]
            running.append((keys, self._submit(work, given) if width else partial(work, given)))
            if len(running) > depth * width:
                keys, wait = running.popleft()
                yield keys, wait()
        yield from ((keys, wait()) for keys, wait in running)

    def map_here(self, function: Callable[[K], R], tasks: Iterable[K]) -> Iterator[R]:
        """The results in order, from this machine's cores, since a cluster may lack its files."""
        running: deque[Future[R]] = deque()
        with _worded_errors():
            for task in tasks:
                running.append(self._start(function, task))
                if len(running) > 3 * self._size:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()

    def _width(self, batches: int) -> int:
        """How many work at once, given the first few batches. With 0, this process does it all."""
        enough = batches == self._worth_a_pool
        return self._size if processes() > 1 and (self._pool or enough) else 0

    def _submit(self, work: Work[R], documents: list[Text]) -> Callable[[], R]:
        with _worded_errors():
            future = self._start(work, documents)
        return _worded_errors()(future.result)

    def _start(self, function: Callable[..., R], *arguments: object) -> Future[R]:
        """Any call may start processes."""
        with interrupts.held(), self._starting:
            if not self._pool:
                # loky replaces a worker whose caches have grown, which is no cause for alarm.
                warnings.filterwarnings("ignore", "A worker (was restarted|stopped)", module="loky")
                parser = present_parser() if self._with_parser else None
                self._pool = loky.ProcessPoolExecutor(
                    self._size, initializer=_ready, initargs=(parser,), env=_ENVIRONMENT
                )
            future: Future[R] = self._pool.submit(function, *arguments)
        return future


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
    interrupts.ignore()
    if sys.platform != "win32":
        os.nice(10)  # the process that stores their results is the one that all wait for
    gc.set_threshold(200_000)  # reading makes many objects, and next to no cycles
    if parser:
        importlib.import_module("graphkb.service.extracting")
        load_tagger(parser)
    gc.freeze()


def _batches(documents: Iterable[tuple[K, Text]]) -> Iterator[list[tuple[K, Text]]]:
    batch, size = [], 0
    for key, text in documents:
        batch.append((key, text))
        size += len(text.document.text)
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
