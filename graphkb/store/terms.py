"""The vocabulary."""

import json
from collections.abc import Iterable, Sequence
from sys import intern
from typing import Any, NamedTuple

import msgspec

from graphkb.model import Entry
from graphkb.store.database import Row, Transaction
from graphkb.store.paging import write_pages

_decode = msgspec.json.decode


class Known(NamedTuple):
    """A retired term has left the vocabulary, and keeps its node and its id."""

    current: list[Entry]
    retired: list[Entry]

    @property
    def all(self) -> list[Entry]:
        return self.current + self.retired


def read(tx: Transaction, *, vectors: bool = False) -> Known:
    return from_rows(tx.rows("read/entries", vectors=vectors))


def from_rows(rows: list[Any]) -> Known:
    known = Known([], [])
    rows.sort(key=lambda row: (row[0], row[3]))
    for name, aliases, origin, id, cased, when, cues, vector, near, guesses, retired in rows:
        derived = tuple(cased), when, tuple(cues), bytes(vector or b""), _ids(near)
        chances = tuple((intern(parent), n) for parent, n in _decode(guesses or "[]"))
        known[bool(retired)].append(Entry(name, tuple(aliases), origin, id, *derived, chances))
    return known


def _ids(joined: str | None) -> tuple[str, ...]:
    """Each is held once, however many terms it is near."""
    return tuple(map(intern, (joined or "").split()))


def write(tx: Transaction, entries: Iterable[Entry], *, retired: bool = False) -> None:
    write_pages(tx, "update/add_terms", map(_row, entries), retired=retired or None)


def _row(entry: Entry, stored: Entry | None = None) -> Row:
    """Without what is `stored` already: a new term changes little but the others' nearest."""
    guesses = json.dumps(entry.guesses) if entry.guesses else None
    row = vars(entry) | {"near": " ".join(entry.near), "guesses": guesses}
    same = {key for key, old in vars(stored).items() if old == vars(entry)[key]} if stored else ()
    return {key: value for key, value in row.items() if key == "id" or key not in same}


def replace(tx: Transaction, before: Sequence[Entry], after: Sequence[Entry]) -> None:
    stored = {entry.id: entry for entry in before}
    rows = (_row(entry, stored.get(entry.id)) for entry in after if stored.get(entry.id) != entry)
    write_pages(tx, "update/add_terms", rows, retired=None)
    tx.write("update/retire_terms", sorted(stored.keys() - {entry.id for entry in after}))
