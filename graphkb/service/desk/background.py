"""Takes pending decisions into the tree, all that wait in one revision, while callers go on."""

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from graphkb.errors import GraphKBError, NotFoundError
from graphkb.store import catalog, decisions
from graphkb.store.catalog import State
from graphkb.store.database import Database

if TYPE_CHECKING:
    from graphkb.service.desk.revising import Revising

_PATIENCE = 0.3  # seconds without the lock, after which the taxonomy counts as held
_RETRY, _LONGEST_RETRY = 0.5, 30.0  # seconds


class Background:
    """Each `wake` has a number, and is done once a revision that began after it has ended."""

    def __init__(self, database: Database, name: str, after: Callable[[], None]) -> None:
        self._database, self._name, self._after = database, name, after
        self._changed = threading.Condition()
        self._asked = self._done = 0
        self._is_closed = False
        self._waiting_since: float | None = None
        self._revising: Revising | None = None
        self.fault: str | None = None
        # It may be waiting for a lock when the program ends.
        threading.Thread(target=self._run, daemon=True).start()

    @property
    def is_busy(self) -> bool:
        return self._done < self._asked

    @property
    def is_held(self) -> bool:
        since = self._waiting_since
        return since is not None and time.monotonic() - since > _PATIENCE

    def wake(self) -> int:
        with self._changed:
            self._asked += 1
            self._changed.notify_all()
            return self._asked

    def wait(self, number: int, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._done >= number, seconds)

    def close(self, seconds: float) -> bool:
        """Whether all was done. A revision that is cut short is rolled back."""
        is_done = self.wait(self._asked, 0 if self.is_held or self.fault else seconds)
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        if self._revising:
            self._revising.close()
        return is_done

    def _run(self) -> None:
        pause = _RETRY
        while asked := self._next():
            try:
                self._revise()
            except Exception as error:  # the decisions are stored, and must not be given up
                self.fault = str(error) if isinstance(error, GraphKBError) else repr(error)
                if not isinstance(error, NotFoundError):
                    self._pause(asked, pause)
                    pause = min(2 * pause, _LONGEST_RETRY)
                    continue
            else:
                self.fault, pause = None, _RETRY
            with self._changed:
                self._done = asked
                self._changed.notify_all()

    def _next(self) -> int:
        with self._changed:
            self._changed.wait_for(lambda: self._is_closed or self.is_busy)
            return 0 if self._is_closed else self._asked

    def _pause(self, asked: int, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._is_closed or self._asked > asked, seconds)

    def _revise(self) -> None:
        from graphkb.service.desk.revising import Revising

        state = self._database.read(lambda tx: catalog.require_revised(tx, self._name))
        state = self._in_turn(state)
        with self._changed:
            if self._is_closed or state.decided == state.revised_with:
                return
            self._revising = self._revising or Revising(self._database, self._name)
        self._revising.revise(state)
        self._after()

    def _in_turn(self, state: State) -> State:
        """Waits here for other writers, where that can be told from a slow revision."""
        self._waiting_since = time.monotonic()
        try:
            return catalog.locked(self._database, state, decisions.counted)
        finally:
            self._waiting_since = None
