"""The public class for deciding at a person's pace: it records at once, and revises behind."""

import threading
import uuid
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from typing import Self

from graphkb.errors import NotFoundError
from graphkb.model import Action, Decision, decision_id
from graphkb.model.progress import Progress
from graphkb.results import Backlog, Case, Doubt, Logged, Overtaken, Taken
from graphkb.service.curator import cells_of
from graphkb.service.desk.background import Background
from graphkb.service.desk.cases import case
from graphkb.service.desk.recording import Recorder
from graphkb.service.desk.vocabulary import Vocabularies
from graphkb.store import catalog, decisions
from graphkb.store.database import Database, Transaction
from graphkb.store.history import Reader, consistently
from graphkb.vocabulary.decision_ids import Register
from graphkb.vocabulary.ruling import Ruling


class Desk:
    """Get one from `Taxonomy.desk`, keep it for many calls, and close it. Threads may share it."""

    def __init__(self, database: Database, name: str, progress: Progress) -> None:
        self._database, self._name, self._progress = database, name, progress
        self._vocabularies = Vocabularies()
        self._recorder = Recorder(database, name, self._vocabularies)
        self._background = Background(database, name, self._prepare)
        self._queue: tuple[object, list[Doubt], list[Doubt]] = None, [], []
        self._queueing = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self, wait: float = 10) -> None:
        """What is still pending after `wait` seconds is left to the next desk or writing run."""
        if not self._background.close(wait):
            self._progress.note(
                f"The last decisions about {self._name!r} are stored. They take effect with the "
                "next update or decision, or when the workbench starts again."
            )

    def decide(
        self, action: Action, term: str = "", other: str = "", *, who: str, when: datetime,
        why: str = "", id: str | None = None, seen: int | None = None,
        known: Collection[str] = (), wait: float = 10,
    ) -> Taken | Overtaken:  # fmt: skip
        """Store a decision, and wait up to so many seconds for its effect.

        With an `id` of the caller's, a repeat is harmless. With the `seen` of a `case`, it is not
        taken if a later decision bears on it, unless that one's id is `known`.
        """
        cells = cells_of(term, other, who, when, why)
        wanted = Decision(id or decision_id(uuid.uuid4().hex), action, *cells)
        taken = self._recorder.record(wanted, seen, known)
        if isinstance(taken, Overtaken):
            return taken
        self._background.wake()
        return replace(taken, diff=self.effect(wanted.id, wait=wait).diff) if wait else taken

    def effect(self, id: str, *, wait: float = 0) -> Taken:
        """A stored decision with what it changed, if it takes effect within so many seconds."""

        def read(reader: Reader) -> Taken:
            log = decisions.log(reader.tx)
            if not (found := Register(log).answering_to(id)):
                raise NotFoundError(f"{self._name!r} has no decision {id!r}. Check the id.")
            own, replaced = found[0].decision, Ruling(log).replaced
            at = decisions.revision_with(reader.tx, log.index(found[0]) + 1)
            earlier = tuple(d for d, *_ in log if replaced.get(d.id) == own.id)
            return Taken(own, earlier, reader.diff(at - 1, at) if at else None)

        taken = consistently(self._database, self._name, read)
        if taken.diff or not wait:
            return taken
        self._background.wait(self._background.wake(), wait)
        return consistently(self._database, self._name, read)

    def backlog(self) -> Backlog:
        """It also sets to work on decisions that another run has left pending."""

        def read(tx: Transaction) -> tuple[catalog.State, list[Decision]]:
            state = catalog.require(tx, self._name)
            tx.scope.update(state.scope)
            return state, [ruled.decision for ruled in decisions.log(tx, state.taken)]

        (state, pending), behind = self._database.read(read), self._background
        if pending and not behind.is_busy:
            behind.wake()
        return Backlog(
            state.revision,
            state.taken + len(pending),
            tuple(pending),
            revising=bool(pending) and not behind.is_held and not behind.fault,
            held=bool(pending) and behind.is_held,
            fault=behind.fault if pending else None,
        )

    def log(self) -> list[Logged]:
        """Every decision, the latest first."""
        log = consistently(self._database, self._name, lambda reader: decisions.log(reader.tx))
        fates = dict.fromkeys(Ruling(log).replaced, "replaced")
        fates |= {decision.other: "undone" for decision, *_ in log if decision.action == "undo"}
        return [Logged(d, fates.get(d.id, "in force")) for d, *_ in reversed(log)]

    def queue(self, *, everything: bool = False) -> list[Doubt]:
        """The doubts of `Taxonomy.review`, and with `everything` then all other open edges."""
        from graphkb.service.reviewing import review_all

        def read(reader: Reader) -> tuple[object, list[Doubt], list[Doubt]]:
            state = decisions.counted(reader.tx, reader.state)
            moment, kept = (state.key, state.revision, state.decided), self._queue
            if kept[0] == moment:
                return kept
            vocabulary = self._vocabularies.of(reader.tx, self._name)
            return moment, *review_all(reader, vocabulary.twins(reader))

        with self._queueing:
            _, doubts, others = self._queue = consistently(self._database, self._name, read)
        return [*doubts, *others] if everything else [*doubts]

    def case(self, term: str) -> Case:
        """A term's place today, with its quotes and rivals."""

        def read(reader: Reader) -> Case:
            return case(reader, self._vocabularies.of(reader.tx, self._name), term, self._progress)

        return consistently(self._database, self._name, read)

    def _prepare(self) -> None:
        """So that the next decision need not wait for changed terms to be read."""
        self._database.read(lambda tx: self._vocabularies.of(tx, self._name))
