"""Keeps an iterator going while its consumer is busy with something else."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from queue import Empty, Queue
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def ahead(items: Iterator[T], most: int) -> Iterator[Iterator[T]]:
    """The same items and errors. A thread makes up to `most` of them before they are asked for."""
    made, over = Queue[Future[T] | None](most), threading.Event()

    def make() -> None:
        try:
            for item in items:
                (done := Future[T]()).set_result(item)
                made.put(done)
                if over.is_set():
                    return
            made.put(None)
        except BaseException as error:
            (failed := Future[T]()).set_exception(error)
            made.put(failed)

    (thread := threading.Thread(target=make, daemon=True)).start()
    try:
        yield (each.result() for each in iter(made.get, None))
    finally:
        over.set()
        with suppress(Empty):
            while True:
                made.get_nowait()  # so that the thread is not left waiting for room
        thread.join()
