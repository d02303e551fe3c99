"""The similarity of names, and the index of each name's nearest, which is kept with the terms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from graphkb.model import Entry

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]

NEIGHBOURS = 40
LONG_LIST = 2000  # terms; in a longer one, a term has fewer candidates for its parent
_BLOCK = 256
_GROUPS = 8  # for each name that is wanted
_SLACK = 0.01  # over ten times what single precision can lose of a product that is divided once


class Vectors:
    """Rows are in the order of the names, so that no tie depends on an id."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = sorted(entries, key=lambda entry: entry.name)
        self.ids = [entry.id for entry in self.entries]
        self.row = {term: n for n, term in enumerate(self.ids)}
        # Whole numbers in floats: their products are exact, whatever order they are summed in.
        self._vectors = np.array([np.frombuffer(e.vector, np.int8) for e in self.entries], "f4")
        self._norms = np.sqrt(np.vecdot(self._vectors, self._vectors).astype(float)) + 1e-9

    def similarity(self, these: Rows, those: Rows) -> Floats:
        """The cosine of each of these names with each of those."""
        products = (self._vectors[these] @ self._vectors[those].T).astype(float)
        return np.asarray(products / np.outer(self._norms[these], self._norms[those]))

    def two_closest(self, these: Rows, those: Rows) -> Floats:
        """Their cosines, for each of these. A term is 0 to itself, and so is a missing second."""
        best = np.zeros((len(these), 2))
        for block in _blocks(these):
            alike = self.similarity(these[block], those) * (these[block, None] != those)
            best[block, : len(those)] = np.partition(alike, -min(2, len(those)))[:, -2:]
        return best

    def pairwise_similarity(self, these: Rows, those: Rows) -> Floats:
        """The cosine of each of these names with the one in the same place among those."""
        products = np.zeros(len(these))
        for block in _blocks(these):
            products[block] = np.vecdot(self._vectors[these[block]], self._vectors[those[block]])
        return np.asarray(products / (self._norms[these] * self._norms[those]))

    def closest(self, these: Rows, those: Rows, count: int) -> Iterator[list[int]]:
        """For each of these, the most similar of those, the closest first. Ties go by row."""
        count = min(count, len(those))
        if not count or not self._vectors.size:
            yield from ([] for _ in these)
            return
        others, scale = self._vectors[those].T, (1 / self._norms[those]).astype("f4")
        for block in _blocks(these):
            products = self._vectors[these[block]] @ others
            rows, places = _contenders(products * scale, count)
            norms = self._norms[these[block][rows]] * self._norms[those[places]]
            ranked = those[places[np.lexsort((-(products[rows, places] / norms), rows))]]
            starts = np.searchsorted(rows, np.arange(len(products)))
            yield from ranked[starts[:, None] + np.arange(count)].tolist()


def _contenders(rough: NDArray[np.float32], count: int) -> tuple[Rows, Rows]:
    """The few cells that may be among the highest of their row, found without sorting it.

    A row has so many cells that are at least as high as the best of so many groups of it.
    """
    groups = min(rough.shape[1], _GROUPS * count)
    whole = rough.shape[1] // groups * groups
    best = rough[:, :whole].reshape(len(rough), -1, groups).max(axis=1)
    floor = np.partition(best, -count)[:, -count, None] - _SLACK
    return np.divmod(np.flatnonzero(rough >= floor), rough.shape[1])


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
        near[vectors.ids[row]] = tuple([vectors.ids[k] for k in others if k != row][:NEIGHBOURS])
    return [replace(entry, near=near[entry.id]) for entry in entries]


def _blocks(rows: Rows) -> Iterator[slice]:
    """Few rows at a time, so that memory does not grow with the square of the terms."""
    return (slice(at, at + _BLOCK) for at in range(0, len(rows), _BLOCK))


def unit_vectors(vectors: Sequence[bytes]) -> Floats:
    rows = np.frombuffer(b"".join(vectors), np.int8).reshape(len(vectors), -1).astype(float)
    rows /= np.sqrt(np.vecdot(rows, rows))[:, None]
    return rows
