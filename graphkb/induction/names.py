"""What the vocabulary alone says of each term, as arrays. Terms are rows, in order of id."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import ne

import numpy as np
from numpy.typing import NDArray

from graphkb.language.spelling import head_index, is_acronym, key_of, stem
from graphkb.model import Entry
from graphkb.vocabulary.entries import capitals_mark_names

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]

NEIGHBOURS = 40
_BLOCK = 256


class Names:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = sorted(entries, key=lambda entry: entry.id)
        self.ids = [entry.id for entry in self.entries]
        self.row = {term: n for n, term in enumerate(self.ids)}
        self._keys = [tuple(map(stem, key_of(entry.name))) for entry in self.entries]
        self.length = np.array(list(map(len, self._keys)))
        self.origin = np.array([entry.origin for entry in self.entries])
        self.heads = [_heads(entry) for entry in self.entries]
        self.sharing_head = Counter(head for heads in self.heads for head in heads)
        marked = capitals_mark_names(entries)
        self.proper = np.array([marked and _is_capitalised(e.name) for e in self.entries])
        # Whole numbers in floats: their products are exact, whatever order they are summed in.
        self._vectors = np.array([np.frombuffer(e.vector, np.int8) for e in self.entries], "f4")
        self._norms = np.sqrt((self._vectors.astype(float) ** 2).sum(axis=1)) + 1e-9
        rows = np.arange(len(self.ids))
        found = self.closest(rows, rows, NEIGHBOURS + 1)
        self.nearest = [[k for k in near if k != n] for n, near in enumerate(found)]

    def similarity(self, these: Rows, those: Rows) -> Floats:
        """The cosine of each of these names with each of those."""
        products = (self._vectors[these] @ self._vectors[those].T).astype(float)
        return np.asarray(products / np.outer(self._norms[these], self._norms[those]))

    def mean_of_two_closest(self, these: Rows, those: Rows) -> Floats:
        """For each of these. A term is 0 to itself, and so is a second that is missing."""
        means = np.zeros(len(these))
        for block in _blocks(these):
            alike = self.similarity(these[block], those) * (these[block, None] != those)
            means[block] = np.partition(alike, -min(2, len(those)))[:, -2:].sum(axis=1) / 2
        return means

    def pairwise_similarity(self, these: Rows, those: Rows) -> Floats:
        """The cosine of each of these names with the one in the same place among those."""
        products = np.zeros(len(these))
        for block in _blocks(these):
            products[block] = np.vecdot(self._vectors[these[block]], self._vectors[those[block]])
        return np.asarray(products / (self._norms[these] * self._norms[those]))

    def contrast(self, one: int, other: int) -> bool:
        """Whether two names differ only in a modifier, as viral and bacterial disease do."""
        a, b = self._keys[one], self._keys[other]
        return len(a) == len(b) > 1 and a[-1] == b[-1] and sum(map(ne, a, b)) == 1

    def rank(self, term: int, other: int) -> float:
        """The place of another term among this one's nearest, from 1."""
        return self.nearest[term].index(other) + 1 if other in self.nearest[term] else np.inf

    def closest(self, these: Rows, those: Rows, count: int) -> Iterator[list[int]]:
        """For each of these, the most similar of those, the closest first. Ties go by row."""
        count = min(count, len(those))
        if not count or not self._vectors.size:
            yield from ([] for _ in these)
            return
        for block in _blocks(these):
            for alike in self.similarity(these[block], those):
                (best,) = (alike >= np.partition(alike, -count)[-count]).nonzero()
                yield those[best[np.argsort(-alike[best], kind="stable")[:count]]].tolist()


def _blocks(rows: Rows) -> Iterator[slice]:
    """Few rows at a time, so that memory does not grow with the square of the terms."""
    return (slice(at, at + _BLOCK) for at in range(0, len(rows), _BLOCK))


def _heads(entry: Entry) -> set[str]:
    keys = (key_of(s) for s in entry.spellings if s == entry.name or not is_acronym(s))
    return {stem(key[head_index(key)]) for key in keys if key}


def _is_capitalised(name: str) -> bool:
    return name[0].isupper() and name.split()[-1][0].isupper()
