"""Gets Neo4j back when it has gone, and meanwhile lets requests fail at once."""

import threading

from graphkb import GraphKB
from graphkb.errors import GraphKBError, UnreachableError

PATIENCE = 0.5  # seconds, in which the driver tries a failed transaction once more
_WAIT = 0.5  # seconds, for which a request waits for Neo4j to be found again
_AWAY = "Neo4j does not answer. The workbench goes on when it is back."


class Keeper:
    """`fault` says why Neo4j cannot be used, or is None."""

    def __init__(self, kb: GraphKB) -> None:
        self.fault: str | None = None
        self._kb, self._lock = kb, threading.Lock()
        self._seeking: threading.Thread | None = None

    def doubt(self) -> None:
        """Neo4j has failed a request, so it is not trusted until it has answered again."""
        self.fault = self.fault or _AWAY

    def require(self) -> None:
        """Raises if Neo4j is still away. A start takes longer than a request should wait."""
        with self._lock:
            if not (self._seeking and self._seeking.is_alive()):
                self._seeking = threading.Thread(target=self._seek, daemon=True)
                self._seeking.start()
            seeking = self._seeking
        seeking.join(_WAIT)
        if fault := self.fault:
            raise UnreachableError(_AWAY if seeking.is_alive() else fault)

    def _seek(self) -> None:
        try:
            self._kb.reconnect()
        except GraphKBError as error:
            self.fault = str(error)
        else:
            self.fault = None
