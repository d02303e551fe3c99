"""The similarity of names, and the index of each name's nearest, which is kept with the terms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from graphkb.model import Entry
from graphkb.vocabulary.ranking import contenders, highest

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]

NEIGHBOURS = 40
LONG_LIST = 2000  # terms; in a longer one, a term has fewer candidates for its parent
_BLOCK = 256
_SLACK = 0.15  # over twice what single precision can lose of a product with a unit vector


class Vectors:
    """Rows are in the order of the names, so that no tie depends on an id."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = sorted(entries, key=lambda entry: entry.name)
        self.ids = [entry.id for entry in self.entries]
        self.row = {term: n for n, term in enumerate(self.ids)}
        self._bytes = _signed([entry.vector for entry in self.entries])
        rows = np.arange(len(entries))
        self._norms = np.sqrt(self._products(rows, rows)) + 1e-9

    def _vectors(self, rows: Rows) -> NDArray[np.float32]:
        """Whole numbers in floats: their products are exact, whatever order they are summed in."""
        return self._bytes.take(rows, axis=0).astype("f4")

    def _products(self, these: Rows, those: Rows) -> Floats:
        products = np.zeros(len(these))
        for block in _blocks(these):
            products[block] = np.vecdot(self._vectors(these[block]), self._vectors(those[block]))
        return products

    def similarity(self, these: Rows, those: Rows) -> Floats:
        """The cosine of each of these names with each of those."""
        products = self._vectors(these) @ self._vectors(those).T
        return np.asarray(products / (self._norms[these, None] * self._norms[those]))

    def two_closest(self, these: Rows, those: Rows) -> Floats:
        """Their cosines, for each of these. A term is 0 to itself, and so is a missing second."""
        best = np.zeros((len(these), 2))
        for block in _blocks(these):
            alike = self.similarity(these[block], those) * (these[block, None] != those)
            best[block, : len(those)] = np.partition(alike, -min(2, len(those)))[:, -2:]
        return best

    def pairwise_similarity(self, these: Rows, those: Rows) -> Floats:
        """The cosine of each of these names with the one in the same place among those."""
        return np.asarray(self._products(these, those) / (self._norms[these] * self._norms[those]))

    def closest(self, these: Rows, those: Rows, count: int) -> Rows:
        """For each of these, the most similar of those, the closest first. Ties go by row."""
        count = min(count, len(those), self._bytes.size)
        found = np.zeros((len(these), count), int)
        if not found.size:
            return found
        others = self._vectors(those)
        others /= self._norms[those, None].astype("f4")
        for block in _blocks(these):
            rows, places = contenders(self._vectors(these[block]) @ others.T, count, _SLACK)
            alike = self.pairwise_similarity(these[block][rows], those[places])
            found[block] = highest(rows, those[places], alike, count)[1].reshape(-1, count)
        return found


def with_nearest(entries: Sequence[Entry], before: Sequence[Entry]) -> list[Entry]:
    """A name is compared with all others only if it is new, or its neighbours may have changed."""
    vectors, old = Vectors(entries), {entry.id: entry for entry in before}
    same = {
        e.id
        for e in entries
        if e.id in old and (e.name, e.vector) == (old[e.id].name, old[e.id].vector)
    }
    near = {t: old[t].near for t in same if len(old[t].near) == NEIGHBOURS}
    near = {term: found for term, found in near.items() if same.issuperset(found)}
    fresh = np.array([row for term, row in vectors.row.items() if term not in same], int)
    if near and len(fresh):
        kept, last = np.array([[vectors.row[t], vectors.row[near[t][-1]]] for t in near]).T
        floor = vectors.pairwise_similarity(kept, last)
        for block in _blocks(kept):
            closer = vectors.similarity(kept[block], fresh).max(axis=1) >= floor[block]
            for row in kept[block][closer].tolist():
                del near[vectors.ids[row]]
    stale = np.array([row for term, row in vectors.row.items() if term not in near], int)
    found = vectors.closest(stale, np.arange(len(entries)), NEIGHBOURS + 1)
    for row, others in zip(stale.tolist(), found, strict=True):
        ids = [vectors.ids[other] for other in others.tolist() if other != row]
        near[vectors.ids[row]] = tuple(ids[:NEIGHBOURS])
    return [replace(entry, near=near[entry.id]) for entry in entries]


def _blocks(rows: Rows) -> Iterator[slice]:
    """Few rows at a time, so that memory does not grow with the square of the terms."""
    return (slice(at, at + _BLOCK) for at in range(0, len(rows), _BLOCK))


def _signed(vectors: Sequence[bytes]) -> NDArray[np.int8]:
    size = len(vectors[0]) if vectors else 0
    return np.frombuffer(b"".join(vectors), np.int8).reshape(len(vectors), size)


def unit_vectors(vectors: Sequence[bytes]) -> Floats:
    rows = _signed(vectors).astype(float)
    rows /= np.sqrt(np.vecdot(rows, rows))[:, None]
    return rows
