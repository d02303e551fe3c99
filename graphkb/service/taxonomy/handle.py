"""What all the methods of a `Taxonomy` share."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from graphkb.model.progress import Progress
from graphkb.store.database import Database
from graphkb.store.history import Reader, consistently

if TYPE_CHECKING:
    pass

T = TypeVar("T")
File = str | os.PathLike[str]


class Handle:
    def __init__(self, database: Database, name: str, progress: Progress) -> None:
        self._database, self._progress = database, progress
        self.name = name

    def _read(self, work: Callable[[Reader], T]) -> T:
        return consistently(self._database, self.name, work)
