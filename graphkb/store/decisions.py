"""The log of what people decided. It has a lock of its own, and may run ahead of the revisions."""

from collections.abc import Sequence
from dataclasses import replace

from graphkb.model import Decision, Ruled
from graphkb.store.catalog import State
from graphkb.store.database import Transaction


def log(tx: Transaction, after: int = 0) -> list[Ruled]:
    return [
        Ruled(Decision(*cells), term or "", other or "")
        for *cells, term, other in tx.rows("read/decisions", after=after)
    ]


def counted(tx: Transaction, state: State) -> State:
    """With those `decided` too that no revision has taken in yet."""
    return replace(state, decided=tx.run("read/decision_count", **state.scope)[0]["count"])


def lock(tx: Transaction) -> None:
    """Until the transaction ends. Whoever also needs the taxonomy's lock takes that first."""
    tx.run("update/lock_decisions")


def append(tx: Transaction, count: int, fresh: Sequence[Ruled]) -> None:
    """`count` is how many there are already, as read under the `lock`."""
    rows = [
        vars(decision) | {"number": n, "term_id": term, "other_id": other}
        for n, (decision, term, other) in enumerate(fresh, count + 1)
    ]
    tx.write("update/add_decisions", rows)


def revision_with(tx: Transaction, count: int) -> int | None:
    """The first revision that knew so many decisions."""
    number: int | None = tx.run("read/revision_with", count=count)[0]["number"]
    return number
