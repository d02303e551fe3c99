"""Whole-number counts of pairs, in sorted arrays, so that millions are summed in a moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ids = NDArray[np.uint32]
Packed = tuple[list[tuple[str, bytes]], str | None]
_HALF = np.uint64(32)


def id_of(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def keys_of(ones: ArrayLike, others: ArrayLike) -> NDArray[np.uint64]:
    return np.asarray(np.asarray(ones, np.uint64) << _HALF | np.asarray(others, np.uint64))


@dataclass(frozen=True)
class Pairs:
    """Each key is two ids. Where the second stands for a text, `texts` may hold that."""

    keys: NDArray[np.uint64]
    counts: NDArray[np.int32]
    texts: NDArray[np.object_] | None = None

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def ones(self) -> Ids:
        return (self.keys >> _HALF).astype(np.uint32)

    @property
    def others(self) -> Ids:
        return self.keys.astype(np.uint32)

    def __neg__(self) -> "Pairs":
        return Pairs(self.keys, -self.counts, self.texts)

    def __getitem__(self, rows: Any) -> "Pairs":
        texts = None if self.texts is None else self.texts[rows]
        return Pairs(self.keys[rows], self.counts[rows], texts)

    def of(self, one: int) -> "Pairs":
        """The pairs that begin with this id."""
        first = self.keys.searchsorted(keys_of(one, 0))
        return self[first : self.keys.searchsorted(keys_of(one, 2**32 - 1), "right")]

    def packed(self) -> Packed:
        """Each first id is written once, and each number in as few bytes as will do."""
        starts = first_of_each(self.ones)
        arrays = self.ones[starts], np.diff(starts, append=len(self)), self.others, self.counts
        small = (a.astype(np.result_type(*map(np.min_scalar_type, _range(a)))) for a in arrays)
        texts = None if self.texts is None else "\n".join(self.texts)
        return [(array.dtype.str, array.tobytes()) for array in small], texts

    @classmethod
    def unpacked(cls, packed: Packed) -> "Pairs":
        ones, sizes, others, counts = (np.frombuffer(data, kind) for kind, data in packed[0])
        texts = None if packed[1] is None else np.array(packed[1].split("\n"), object)
        keys = np.repeat(keys_of(ones, 0), sizes)
        keys |= others
        return cls(keys, counts.astype(np.int32), texts if texts is None else texts[: len(keys)])


def _range(values: NDArray[Any]) -> tuple[int, int]:
    return int(values.min(initial=0)), int(values.max(initial=0))


def counted(keys: ArrayLike, texts: Sequence[str] | None = None) -> Pairs:
    """Each key counts 1."""
    keys = np.asarray(keys, np.uint64)
    lines = None if texts is None else np.array(texts, object)
    return _summed(Pairs(keys, np.ones(len(keys), np.int32), lines))


def total(parts: Sequence[Pairs]) -> Pairs:
    """Nothing is left of a count that comes to zero, not even its text."""
    *rest, largest = sorted(parts, key=len)
    if not sum(map(len, rest)):
        return largest
    texts = [part.texts for part in rest if part.texts is not None]
    keys, counts = np.concatenate([p.keys for p in rest]), np.concatenate([p.counts for p in rest])
    return _inserted(
        _summed(Pairs(keys, counts, np.concatenate(texts) if texts else None)), largest
    )


def _inserted(few: Pairs, many: Pairs) -> Pairs:
    """That takes far less time than to sort them all."""
    at = many.keys.searchsorted(few.keys)
    known = many.keys[at.clip(max=len(many) - 1)] == few.keys
    counts = many.counts.copy()
    counts[at[known]] += few.counts[known]
    at, new = at[~known], few[~known]
    texts = (
        None if many.texts is None or new.texts is None else np.insert(many.texts, at, new.texts)
    )
    both = Pairs(np.insert(many.keys, at, new.keys), np.insert(counts, at, new.counts), texts)
    return both if both.counts.all() else both[both.counts != 0]


def _summed(pairs: Pairs) -> Pairs:
    if not len(pairs):
        return pairs
    order = pairs.keys.argsort(kind="stable")  # which merges sorted runs in linear time
    starts = first_of_each(pairs.keys[order])
    counts = np.add.reduceat(pairs.counts[order], starts, dtype=np.int32)
    kept = pairs[order[starts[counts != 0]]]
    return Pairs(kept.keys, counts[counts != 0], kept.texts)


def first_of_each(values: NDArray[Any]) -> NDArray[np.intp]:
    """Where each run of equal values starts."""
    return np.flatnonzero(
        np.concatenate([np.ones(min(1, len(values)), bool), values[1:] != values[:-1]])
    )


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """Sorted. For whole numbers, sorting is several times faster than `np.unique`'s hashing."""
    ordered = np.sort(values, axis=None)
    return np.asarray(ordered[first_of_each(ordered)])
