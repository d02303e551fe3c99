"""Whole-number counts that documents add to and can be taken out of again.

A record is a small table of counts, known by a name that begins with its kind's letter. Records
are kept in shards, so that an update reads and writes only those near what it touches.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any
from zlib import crc32

import msgspec

Record = dict[str, int]
Delta = defaultdict[str, Counter[str]]
Fetch = Callable[[Sequence[str]], Mapping[str, bytes]]  # the stored ones among some shards

_SHARDS = {"p": 2048}  # by kind; for the others, 256
# A record is decoded only when it is asked for.
_decode = msgspec.msgpack.Decoder(dict[str, msgspec.Raw]).decode
_decode_record = msgspec.msgpack.Decoder(Record).decode


def new_delta() -> Delta:
    return defaultdict(Counter)


class Counts:
    def __init__(self, fetch: Fetch = lambda _: {}) -> None:
        self.fetch = fetch
        self._shards: dict[str, dict[str, Any]] = {}
        self._changed: set[str] = set()

    def __getitem__(self, name: str) -> Mapping[str, int]:
        if (shard := _shard_of(name)) not in self._shards:
            self.load([name])
        return self._record(shard, name)

    def _record(self, shard: str, name: str) -> Record:
        record: Record | msgspec.Raw = self._shards[shard].get(name, {})
        if isinstance(record, msgspec.Raw):
            record = self._shards[shard][name] = _decode_record(record)
        return record

    def load(self, names: Iterable[str]) -> None:
        """Fetch in one go what is about to be asked for."""
        if missing := sorted(set(map(_shard_of, names)) - self._shards.keys()):
            stored = self.fetch(missing)
            self._shards |= {s: _decode(stored[s]) if s in stored else {} for s in missing}

    def add(self, delta: Mapping[str, Mapping[str, int]], sign: int = 1) -> None:
        """Nothing is left of a count that falls to zero, not even its words."""
        self.load(delta)
        for name, counts in delta.items():
            self._changed.add(shard := _shard_of(name))
            record = self._shards[shard].setdefault(name, self._record(shard, name))
            for field, count in counts.items():
                if total := record.get(field, 0) + sign * count:
                    record[field] = total
                else:
                    record.pop(field, None)
            if not record:
                del self._shards[shard][name]

    def take_changes(self) -> dict[str, bytes]:
        """The shards that have changed since this was last called."""
        changed, self._changed = sorted(self._changed), set()
        return {shard: msgspec.msgpack.encode(self._shards[shard]) for shard in changed}


def _shard_of(name: str) -> str:
    return f"{name[0]}{crc32(name.encode(errors='replace')) % _SHARDS.get(name[0], 256)}"
