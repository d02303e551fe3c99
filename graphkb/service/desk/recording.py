"""Checks one decision and stores it, in a time that does not grow with the taxonomy."""

from collections.abc import Collection, Sequence

from graphkb.errors import BusyError
from graphkb.model import Decision, Ruled
from graphkb.results import Overtaken, Taken
from graphkb.service.desk.vocabulary import Vocabularies, Vocabulary
from graphkb.store import catalog, decisions, edges
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction
from graphkb.vocabulary.decision_ids import Register
from graphkb.vocabulary.judge import Judge
from graphkb.vocabulary.pending import foreseen, overtaking


class Recorder:
    def __init__(self, database: Database, name: str, vocabularies: Vocabularies) -> None:
        self._database, self._name, self._vocabularies = database, name, vocabularies
        self._log: tuple[str, list[Ruled]] = "", []  # as far as it was read, for a taxonomy's key

    def record(
        self, wanted: Decision, seen: int | None, known: Collection[str]
    ) -> Taken | Overtaken:
        def work(tx: Transaction) -> Taken | Overtaken:
            tx.scope.update(catalog.require_revised(tx, self._name).scope)
            decisions.lock(tx)
            locked = tx.scope["key"]
            state, vocabulary = self._vocabularies.with_state(tx, self._name)
            if state.key != locked:
                raise BusyError(f"{self._name!r} has just been rebuilt. Try again.")
            log = self._whole_log(tx, state)
            before = Register(log).answering_to(wanted.id)
            if seen is not None and not before:
                ids = {s: [e.id for e in vocabulary.meant_by(s)] for s in _spellings(wanted)}
                if theirs := tuple(overtaking(wanted, ids, log, seen, known)):
                    return Overtaken(theirs)
            judge = _judge(tx, state, vocabulary, log, wanted)
            if fresh := judge.take(wanted):
                decisions.append(tx, len(log), [fresh])
            own, replaced = (fresh or before[0]).decision, judge.ruling.replaced
            return Taken(own, tuple(d for d, *_ in log if replaced.get(d.id) == own.id))

        return self._database.write(work)

    def _whole_log(self, tx: Transaction, state: State) -> list[Ruled]:
        key, log = self._log
        log = log if key == state.key else []
        self._log = state.key, (log := log + decisions.log(tx, len(log)))
        return log


def _spellings(decision: Decision) -> tuple[str, str]:
    return decision.term, decision.other


def _judge(
    tx: Transaction, state: State, vocabulary: Vocabulary, log: Sequence[Ruled], wanted: Decision
) -> Judge:
    """It knows only the terms that may matter. A new one needs all, for an id of its own."""
    spellings, by_id = _spellings(wanted), vocabulary.by_id
    meant = [entry.id for spelling in spellings for entry in vocabulary.meant_by(spelling)]
    decided = [term for ruled in log for term in ruled[1:]]
    current, retired = vocabulary.known
    if wanted.action != "add":
        current = [by_id[term] for term in dict.fromkeys(meant + decided) if term in by_id]
        retired = [entry for spelling in spellings for entry in vocabulary.retired.named(spelling)]
    pending = [term for ruled in log[state.taken :] for term in ruled[1:]]
    tree = edges.above(tx, meant + pending) if wanted.action == "pin" else {}
    terms, parents = foreseen(current, tree, log, state.taken)
    return Judge(state.root_id, terms, retired, log, parents, replay=False)
