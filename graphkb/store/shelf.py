"""What a run asks about the stored documents before it stores any."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import TypeVar

from graphkb.model import Document
from graphkb.store import documents
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction
from graphkb.store.documents import Identity, Stored

Asked = TypeVar("Asked")
Found = TypeVar("Found")

_BATCH = 5000
_WORDING = ["version", "published", "text", "title", "url"]


class Shelf:
    """With no state, that of a taxonomy that is yet to be built."""

    def __init__(self, database: Database, state: State | None) -> None:
        self._database, self._state = database, state

    def look_up(self, identities: Sequence[Identity]) -> list[Stored]:
        return self._ask(documents.look_up, identities) or [Stored(None, None)] * len(identities)

    def titles_from_format_1(self, versions: Sequence[str]) -> dict[str, str | None]:
        """Of those that format 1 stored. The title of a purged document is None."""
        return dict(self._ask(lambda tx, part: tx.rows("read/titles", versions=part), versions))

    def works(self, dois: Sequence[str]) -> list[documents.Work]:
        return self._ask(documents.works, dois)

    def documents(self, versions: Sequence[str]) -> dict[str, Document]:
        rows = self._ask(
            lambda tx, part: tx.rows("read/documents", versions=part, properties=_WORDING), versions
        )
        return {
            version: Document(date.fromisoformat(day), text, title=title, url=url)
            for version, day, text, title, url in rows
        }

    def _ask(
        self, ask: Callable[[Transaction, Sequence[Asked]], list[Found]], asked: Sequence[Asked]
    ) -> list[Found]:
        if self._state is None:
            return []
        found: list[Found] = []
        for at in range(0, len(asked), _BATCH):
            work = partial(lambda part, tx: ask(tx, part), asked[at : at + _BATCH])
            found += self._database.read(work, **self._state.scope)
        return found
