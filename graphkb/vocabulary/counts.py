"""A taxonomy's tables of counts, which documents add to and can be taken out of again.

They are stored as a few layers, each the sum of some revisions. A revision writes a new layer, and
joins it with those that are not much larger, so an update reads and writes in proportion to what
is new.
"""

from collections.abc import Callable, Mapping, Sequence

import msgspec

from graphkb.vocabulary.pairs import Packed, Pairs, total

Tables = Mapping[str, Pairs]

_decode = msgspec.msgpack.Decoder(dict[str, Packed]).decode


def summed(parts: Sequence[Tables]) -> Tables:
    return {name: total([part[name] for part in parts]) for name in parts[0]}


def negated(tables: Tables) -> Tables:
    return {name: -pairs for name, pairs in tables.items()}


def packed(tables: Tables) -> bytes:
    return msgspec.msgpack.encode({name: pairs.packed() for name, pairs in tables.items()})


def unpacked(stored: bytes) -> Tables:
    return {name: Pairs.unpacked(each) for name, each in _decode(stored).items()}


class Shelf:
    """Bytes by name, which are fetched when first needed. What is not stored is empty."""

    def __init__(self, fetch: Callable[[str], bytes] = lambda _: b"") -> None:
        self.fetch = fetch
        self._known: dict[str, bytes] = {}
        self._changed: set[str] = set()

    def __getitem__(self, name: str) -> bytes:
        if name not in self._known:
            self._known[name] = self.fetch(name)
        return self._known[name]

    def __setitem__(self, name: str, value: bytes) -> None:
        if self._known.get(name) != value:
            self._known[name] = value
            self._changed.add(name)

    def take_changes(self) -> dict[str, bytes]:
        changed, self._changed = sorted(self._changed), set()
        return {name: self._known[name] for name in changed}


class Counts:
    """`empty` are the tables of no documents."""

    def __init__(self, shelf: Shelf, empty: Tables) -> None:
        self._shelf, self._empty = shelf, empty
        self._sizes = list(map(int, shelf["layers"].split()))
        self._tables: Tables | None = None

    def tables(self) -> Tables:
        if self._tables is None:
            self._tables = summed([self._empty, *map(self._layer, range(len(self._sizes)))])
        return self._tables

    def add(self, layer: Tables) -> None:
        self._tables = self._tables and summed([self._tables, layer])
        stored = packed(layer)
        while self._sizes and 2 * len(stored) > self._sizes[-1]:
            self._sizes.pop()
            whole = not self._sizes and self._tables
            layer = whole or summed([self._layer(len(self._sizes)), layer])
            stored, self._shelf[f"layer {len(self._sizes)}"] = packed(layer), b""
        self._shelf[f"layer {len(self._sizes)}"] = stored
        self._sizes.append(len(stored))
        self._shelf["layers"] = " ".join(map(str, self._sizes)).encode()

    def _layer(self, number: int) -> Tables:
        return unpacked(self._shelf[f"layer {number}"])
