"""A set of strings that goes to a temporary file once it passes a few megabytes."""

import sqlite3
from functools import lru_cache

_RECENT = 10_000


class DiskSet:
    def __init__(self) -> None:
        self._file = sqlite3.connect("")  # with no name, it is private and goes when it is closed
        self._file.execute("CREATE TABLE members (key TEXT PRIMARY KEY) WITHOUT ROWID")
        self._found = lru_cache(_RECENT)(self._require)
        self._size = 0

    def add(self, key: str) -> None:
        self._size += self._file.execute("INSERT OR IGNORE INTO members VALUES (?)", [key]).rowcount

    def __contains__(self, key: object) -> bool:
        try:
            return isinstance(key, str) and self._found(key)
        except KeyError:
            return False

    def __len__(self) -> int:
        return self._size

    def close(self) -> None:
        self._file.close()

    def _require(self, key: str) -> bool:
        """It raises for one that is absent, so that only what stays true is remembered."""
        if not self._file.execute("SELECT 1 FROM members WHERE key = ?", [key]).fetchone():
            raise KeyError(key)
        return True
