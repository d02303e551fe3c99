"""Keeps a taxonomy's terms at hand for as long as they stay the same."""

import threading

from graphkb.model import Entry
from graphkb.store import catalog, terms
from graphkb.store.catalog import State
from graphkb.store.database import Transaction
from graphkb.store.history import Reader
from graphkb.vocabulary.entries import Directory


class Vocabulary:
    """The terms as the revision of `state` left them."""

    def __init__(self, state: State, known: terms.Known) -> None:
        self.state, self.known = state, known
        self.by_id = {entry.id: entry for entry in known.current}
        self.current, self.retired = map(Directory, known)
        self._twins: tuple[object, dict[frozenset[str], str]] = None, {}

    def fits(self, state: State) -> bool:
        return (state.key, state.vocabulary) == (self.state.key, self.state.vocabulary)

    def meant_by(self, spelling: str) -> list[Entry]:
        return [*self.current.answering_to(spelling), *self.current.named(spelling)]

    def twins(self, reader: Reader) -> dict[frozenset[str], str]:
        """What discovery suspects of being one term. It is run again only for other documents."""
        from graphkb.service.reviewing import doubted_by_discovery

        state = reader.state
        if self._twins[0] != (documents := (state.intakes, state.as_of, state.documents)):
            self._twins = documents, doubted_by_discovery(reader, self.known.current)
        return self._twins[1]


class Vocabularies:
    def __init__(self) -> None:
        self._last: Vocabulary | None = None
        self._reading = threading.Lock()

    def of(self, tx: Transaction, name: str) -> Vocabulary:
        """That of the last revision."""
        return self.with_state(tx, name)[1]

    def with_state(self, tx: Transaction, name: str) -> tuple[State, Vocabulary]:
        state = catalog.require(tx, name)
        with self._reading:
            while not (self._last and self._last.fits(state)):
                tx.scope.update(state.scope)
                found, state = Vocabulary(state, terms.read(tx)), catalog.require(tx, name)
                self._last = found if found.fits(state) else None
            return state, self._last
