"""Keeps the counts from which terms are discovered."""

from collections.abc import Sequence

from graphkb.store.database import Transaction
from graphkb.vocabulary.counts import Counts


def fetch(tx: Transaction, shards: Sequence[str]) -> dict[str, bytes]:
    return dict(tx.rows("read/counts", shards=shards))


def clear(tx: Transaction) -> None:
    tx.run("update/drop_nodes", kind="counts:", batch=2**31 - 1)


def save(tx: Transaction, counts: Counts) -> None:
    tx.write("update/set_counts", list(counts.take_changes().items()))
