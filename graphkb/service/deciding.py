"""Checks people's decisions, records them, and brings the tree in line."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from graphkb.model import Decision, Entry
from graphkb.model.progress import Progress
from graphkb.results import Decided, Diff
from graphkb.service.revision import Reviser
from graphkb.service.staging import catch_up
from graphkb.service.workers import Workers
from graphkb.store import catalog, decisions, edges, succession, terms
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction
from graphkb.store.history import Reader, consistently
from graphkb.vocabulary.judge import Judge
from graphkb.vocabulary.pending import foreseen

Plan = Callable[[Transaction, State], Sequence[Decision]]
_Setting = tuple[terms.Known, dict[str, str]]  # terms, and their parents

_FEW = 10  # decisions


def decide(
    database: Database, name: str, plan: Plan, progress: Progress, *, replay: bool
) -> Decided:
    """All of the decisions are taken, or none. In a `replay` of a file, known ones are skipped.

    The `plan` gives them while other writers wait.
    """
    state = ready(database, name)

    def record(tx: Transaction, now: State) -> tuple[list[Decision], list[Decision]]:
        decisions.lock(tx)
        log = decisions.log(tx)
        wanted = plan(tx, replace(now, decided=len(log)))
        is_plain = not replay and now.taken >= len(log)
        known, tree = (is_plain and _ends_of_edges(tx, now, wanted)) or _everything(tx)
        current, parents = foreseen(known.current, tree, log, now.taken)
        judge = Judge(now.root_id, current, known.retired, log, parents, replay=replay)
        before = set(judge.ruling.replaced)
        fresh = [taken for decision in wanted if (taken := judge.take(decision))]
        decisions.append(tx, len(log), fresh)
        lost = judge.ruling.replaced.keys() - before
        return [r.decision for r in fresh], [r.decision for r in log if r.decision.id in lost]

    if state.decided != state.revised_with:  # pending decisions come first
        refresh(database, state, progress)
    fresh, replaced = catalog.locked(database, state, record)
    return Decided(tuple(fresh), refresh(database, state, progress), tuple(replaced))


def _everything(tx: Transaction) -> _Setting:
    return terms.read(tx), {term: s.parent for term, s in edges.read_terms(tx).items() if s.parent}


def _ends_of_edges(tx: Transaction, state: State, wanted: Sequence[Decision]) -> _Setting | None:
    """An edge between terms that are given by their very names is judged without the others."""
    if len(wanted) > _FEW or not all(d.action in ("pin", "reject") and d.other for d in wanted):
        return None
    names, reader = {name for d in wanted for name in (d.term, d.other)}, Reader(tx, state)
    found = [Entry(n, id=row["id"]) for n in names for row in reader.named(n) if not row["retired"]]
    if names != {entry.name for entry in found}:
        return None
    return terms.Known(found, []), edges.above(tx, (entry.id for entry in found))


def ready(database: Database, name: str) -> State:
    succession.finish(database, name)
    return database.read(lambda tx: decisions.counted(tx, catalog.require_revised(tx, name)))


def refresh(database: Database, before: State, progress: Progress) -> Diff:
    """Record a revision on the taxonomy's own date, if anything has changed."""
    with Workers() as workers:
        if before.as_of:
            catch_up(database, before, workers, progress)
            Reviser(database, before, workers).revise(before.as_of)
    return consistently(database, before.name, lambda reader: reader.diff(before.revision, None))
