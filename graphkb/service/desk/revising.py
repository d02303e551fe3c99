"""Revises again and again with one ledger. A large taxonomy gets a process of its own for that."""

import gc
import os
import threading
import time
import warnings
from concurrent.futures import BrokenExecutor
from functools import cache
from typing import Any

import loky

from graphkb.errors import SetupError
from graphkb.model import Connection
from graphkb.model.progress import QUIET
from graphkb.runtime import interrupts
from graphkb.store.catalog import State
from graphkb.store.database import Database

_SMALL = 1000  # listed terms, whose revision is over before a process has started
_IDLE = 900  # seconds, after which the process gives back its memory
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "4e9",  # the ledger is kept on purpose
}


class _Keeper:
    def __init__(self, database: Database, name: str) -> None:
        from graphkb.service.workers import Workers

        self._database, self._name, self._workers = database, name, Workers()
        self._revisers: dict[str, Any] = {}

    def revise(self) -> None:
        from graphkb.service.deciding import ready
        from graphkb.service.revision import Reviser
        from graphkb.service.staging import catch_up

        state = ready(self._database, self._name)
        if state.key not in self._revisers:
            self._revisers = {state.key: Reviser(self._database, state, self._workers)}
        with self._workers:
            catch_up(self._database, state, self._workers, QUIET)
            self._revisers[state.key].revise(state.as_of)


class Revising:
    """Python runs one thread at a time, so a long revision in this process would slow readers."""

    def __init__(self, database: Database, name: str) -> None:
        self._database, self._name = database, name
        self._here = _Keeper(database, name)
        self._pool: Any = None

    def revise(self, state: State) -> None:
        if state.placed + state.unplaced < _SMALL and not state.settings.discover:
            return self._here.revise()
        try:
            with interrupts.held():
                warnings.filterwarnings("ignore", "A worker (was restarted|stopped)", module="loky")
                self._pool = self._pool or loky.ProcessPoolExecutor(
                    1, timeout=_IDLE, initializer=_ready, initargs=(os.getpid(),), env=_ENVIRONMENT
                )
                done = self._pool.submit(_revise, self._database.connection, self._name)
            done.result()
        except BrokenExecutor as error:
            self.close()
            raise SetupError(
                "The process that revises was ended, perhaps for want of memory."
            ) from error

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(kill_workers=True)


def _ready(parent: int) -> None:
    interrupts.ignore()
    gc.set_threshold(200_000)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed ends nobody."""
    while os.name == "nt" or os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


@cache
def _keeper(connection: Connection, name: str) -> _Keeper:
    return _Keeper(Database(connection), name)


def _revise(connection: Connection, name: str) -> None:
    _keeper(connection, name).revise()
