"""The web queries that have been answered, which are never asked again."""

from collections.abc import Mapping
from datetime import date

from graphkb.model import digest
from graphkb.store.database import Row, Transaction


def answered(tx: Transaction) -> list[Row]:
    return tx.rows("read/searches")


def add(tx: Transaction, rows: list[Row]) -> None:
    tx.write("update/add_searches", rows)


def record(tx: Transaction, snippets: Mapping[str, int], day: date) -> None:
    """`snippets` is how many each query found."""
    rows = [
        {"id": digest(q), "query": q, "snippets": n, "retrieved": day} for q, n in snippets.items()
    ]
    add(tx, rows)
