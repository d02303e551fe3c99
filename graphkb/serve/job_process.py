"""The process of one job. It takes its work on standard input, and stops when that closes.

So it also ends with a server that was killed. Events go back as pickles on standard output.
"""

import _thread
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO

import psutil

from graphkb.errors import GraphKBError, InputError
from graphkb.model import Refusal
from graphkb.model.progress import Progress
from graphkb.runtime import interrupts

_GRACE_SECONDS = 5
_EVERY_SECONDS = 0.1


class Reporter(Progress):
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._lock = pipe, threading.Lock()

    def send(self, kind: str, value: object) -> None:
        with self._lock, suppress(OSError):
            self._pipe.write(pickle.dumps((kind, value)))
            self._pipe.flush()

    def note(self, message: str) -> None:
        self.send("note", message)

    def refused(self, refusals: Sequence[Refusal]) -> None:
        self.send("refused", refusals)

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        done, told = 0, 0.0

        def advance(units: int) -> None:
            nonlocal done, told
            done += units
            if (now := time.monotonic()) - told > _EVERY_SECONDS or done == total:
                told = now
                self.send("step", (description, done, total))

        advance(0)
        yield advance


def main() -> None:
    reporter = Reporter(os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # what a library prints is no event
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt, EOFError):
        work = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_stop_when_told, daemon=True).start()
        try:
            outcome = "done", work(reporter)
        except GraphKBError as error:
            outcome = "unfit" if isinstance(error, InputError) else "failed", str(error)
        interrupts.ignore()
        reporter.send(*outcome)


def _stop_when_told() -> None:
    """As by Ctrl-C, and by force if that takes long."""
    os.read(0, 1)
    if sys.platform == "win32":
        _thread.interrupt_main()
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    time.sleep(_GRACE_SECONDS)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(1)


if __name__ == "__main__":
    main()
