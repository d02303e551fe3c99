"""Goes through a taxonomy's nodes, a page at a time."""

from collections.abc import Iterator
from typing import Any

from graphkb.store.database import Transaction

_NODES, _CHARACTERS = 1000, 4_000_000  # the most in a page
_FIRST = 5  # nodes


def next_page(tx: Transaction, after: str, kind: str = "", **scope: str) -> list[str]:
    """The ends of the uids that follow: as many as fit in memory, however long the texts."""
    page, total, batch = list[str](), 0, _FIRST
    while len(page) < _NODES and (
        rows := tx.rows("care/sizes", after=max(after, kind), kind=kind, batch=batch, **scope)
    ):
        after = rows[-1][0]
        for node, size in rows:
            page.append(node)
            if (total := total + size) >= _CHARACTERS:
                return page
        # Measuring a node reads it, so no more are measured than are likely to fit.
        batch = min(_NODES - len(page), (_CHARACTERS - total) * len(page) // total + 1)
    return page


def paged(tx: Transaction, statement: str, kind: str = "", **parameters: Any) -> Iterator[Any]:
    """The rows of a statement about some `$nodes`, for all nodes or those of one kind."""
    page = [""]
    while page := next_page(tx, page[-1], kind):
        yield from tx.rows(statement, nodes=page, **parameters)
