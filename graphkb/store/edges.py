"""Writes how a revision's tree differs from the last one's."""

from collections.abc import Iterable, Mapping
from datetime import date

from graphkb.induction.standing import Standing, Stored
from graphkb.induction.tree import Activity
from graphkb.model import Pair
from graphkb.model.settings import GONE
from graphkb.store.database import Row, Transaction, day_or_none
from graphkb.store.paging import write_pages


def decay(tx: Transaction, since: date, half_life_days: float) -> None:
    """Of the terms' mentions, and of the current edges' weights."""
    tx.run("update/decay_terms", since=since, half_life=half_life_days, gone=GONE)
    tx.run("update/decay_edges", since=since, half_life=half_life_days)


def read_terms(tx: Transaction) -> dict[str, Stored]:
    return {
        term: Stored(Activity(mentions, day_or_none(last)), parent, mark)
        for term, mentions, last, parent, mark in tx.rows("read/terms")
    }


def above(tx: Transaction, terms: Iterable[str]) -> dict[str, str]:
    """The parents on the way up from some terms."""
    return dict(tx.rows("read/edges_above", terms=sorted(set(terms))))


def children(tx: Transaction, term: str, most: int) -> tuple[int, tuple[str, ...]]:
    """How many there are, and the names of the heaviest."""
    (row,) = tx.run("read/children", term=term, most=most)
    return row["count"], tuple(row["names"])


def is_recorded(tx: Transaction) -> bool:
    """A commit can be stored although the client saw it fail."""
    return bool(tx.run("read/revision"))


def move_edges(tx: Transaction, ended: Mapping[str, str], started: Mapping[str, str]) -> None:
    """`ended` gives each child's reason, and `started` each child's new parent."""
    tx.write("update/end_edges", [{"child": c, "reason": why} for c, why in ended.items()])
    tx.write("update/start_edges", [{"child": c, "parent": p} for c, p in started.items()])


def read_further(tx: Transaction) -> dict[Pair, str]:
    """The further parents that hold, each with its basis."""
    return {(child, parent): basis for child, parent, basis, *_ in tx.rows("read/further_at")}


def move_further(tx: Transaction, ended: Mapping[Pair, str], started: Mapping[Pair, str]) -> None:
    """`ended` gives each edge's reason, and `started` each edge's basis."""
    for name, key, edges in (("end", "reason", ended), ("start", "basis", started)):
        rows = [{"child": c, "parent": p, key: value} for (c, p), value in sorted(edges.items())]
        tx.write(f"update/{name}_further", rows)


def record(tx: Transaction, readings: Mapping[str, tuple[Standing, str]], totals: Row) -> None:
    rows = ([term, mark, _reading(standing)] for term, (standing, mark) in readings.items())
    tx.run("update/record_revision", totals=totals)
    write_pages(tx, "update/add_readings", rows)


def _reading(standing: Standing) -> Row:
    plain = standing._asdict()
    del plain["parent"]
    return plain | {
        "signals": list(standing.signals),
        "rivals": [rival.parent for rival in standing.rivals],
        "rival_confidences": [rival.confidence for rival in standing.rivals],
        "rival_outcomes": [rival.outcome for rival in standing.rivals],
    }
