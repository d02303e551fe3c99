"""Keeps Ctrl-C from worker processes. A terminal sends it to all, but their parent ends them."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def held() -> Iterator[None]:
    """Ctrl-C waits until the block ends, and never reaches a process that is started in it."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.enter_context(_deferred())
        if sys.platform != "win32":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # its first start would lift the mask
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})  # children inherit it
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def ignore() -> None:
    """For a worker on Windows, which has no mask to inherit."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _deferred() -> Iterator[None]:
    """A mask is one thread's, and Python runs the handler whichever thread took the signal."""
    caught: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if caught:
            signal.raise_signal(signal.SIGINT)
