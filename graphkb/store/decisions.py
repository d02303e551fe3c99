"""The log of what people decided."""

from collections.abc import Sequence

from graphkb.model import Decision, Ruled
from graphkb.store import catalog
from graphkb.store.database import Transaction


def log(tx: Transaction) -> list[Ruled]:
    return [
        Ruled(Decision(*cells), term or "", other or "")
        for *cells, term, other in tx.rows("read/decisions")
    ]


def append(tx: Transaction, count: int, fresh: Sequence[Ruled]) -> None:
    """`count` is how many there are already."""
    rows = [
        vars(decision) | {"number": n, "term_id": term, "other_id": other}
        for n, (decision, term, other) in enumerate(fresh, count + 1)
    ]
    tx.write("update/add_decisions", rows)
    catalog.change(tx, decided=count + len(fresh))
