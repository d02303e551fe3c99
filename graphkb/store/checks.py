"""Verifies the invariants of a stored taxonomy. They also hold after a run was killed."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import MsgspecError

from graphkb.store.catalog import State, at_rest
from graphkb.store.count_checks import Recount
from graphkb.store.database import Database, Transaction
from graphkb.store.tree_checks import StoredTree

_EXAMPLES = 5


@dataclass(frozen=True)
class Invariant:
    name: str
    faults: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Check:
    """`remedy` is None when every invariant holds."""

    name: str
    ok: bool
    invariants: tuple[Invariant, ...]
    remedy: str | None


def check(database: Database, name: str) -> Check:
    invariants = at_rest(database, name, _invariants)
    broken = {invariant.name for invariant in invariants if invariant.faults}
    return Check(name, not broken, invariants, _remedy(name, broken) if broken else None)


def _invariants(tx: Transaction, state: State) -> tuple[Invariant, ...]:
    tree, recount = StoredTree(tx, state), Recount(tx, state)
    return (
        _judged("revisions", tree.revisions()),
        _judged("parents", tree.parents()),
        _judged("intervals", tree.intervals()),
        _judged("cycles", tree.cycles()),
        _judged("readings", tree.readings()),
        _judged("documents", recount.documents()),
        _judged("mentions", recount.mentions()),
        _judged("evidence", recount.evidence()),
        _judged("profiles", recount.profiles(tree.terms)),
        _judged("votes", recount.votes(tree.terms)),
    )


def _judged(name: str, faults: Iterable[str]) -> Invariant:
    found: list[str] = []
    try:
        found.extend(faults)
    except (MsgspecError, TypeError, ValueError, LookupError) as error:  # damage can take any shape
        found.append(f"a stored value is missing or unreadable ({error!r})")
    return Invariant(name, len(found), tuple(found[:_EXAMPLES]))


def _remedy(name: str, broken: set[str]) -> str:
    rebuild = f'`graphkb rebuild "{name}"`' if " " in name else f"`graphkb rebuild {name}`"
    if "documents" in broken:
        return f"Restore a backup. With none, run {rebuild} and load the documents again."
    return f"Run {rebuild}, or restore a backup to keep the recorded history."
