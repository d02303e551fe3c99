"""What the terms' names are like, by row."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import ne

import numpy as np
from scipy import sparse

from graphkb.language.spelling import Key, head_index, is_acronym, key_of, stem
from graphkb.model import Entry
from graphkb.vocabulary.entries import capitals_mark_names
from graphkb.vocabulary.matrices import filled, pair_matrix, ranks_of
from graphkb.vocabulary.nearest import LONG_LIST, NEIGHBOURS, Floats, Rows, Vectors
from graphkb.vocabulary.ranking import highest

_SAMPLE = 30  # the members that stand for a large class in a long list


class Names(Vectors):
    def __init__(self, entries: Sequence[Entry]) -> None:
        super().__init__(entries)
        self._words = [key_of(entry.name) for entry in self.entries]
        self._keys = [tuple(map(stem, key)) for key in self._words]
        self.length = np.array(list(map(len, self._keys)))
        self.origin = np.array([entry.origin for entry in self.entries])
        self.heads = list(map(_heads, self.entries, self._words))
        self.sharing_head = Counter(head for heads in self.heads for head in heads)
        marked = capitals_mark_names(entries)
        self.proper = np.array([marked and _is_capitalised(e.name) for e in self.entries])
        self.is_long = len(self.ids) > LONG_LIST

    @cached_property
    def nearest(self) -> list[list[int]]:
        return [[self.row[term] for term in entry.near] for entry in self.entries]

    @cached_property
    def ranks(self) -> sparse.csr_array:
        return ranks_of(self.entries, self.row)

    def nearest_within(self, rank: int) -> tuple[Rows, Rows]:
        """Terms, each with so many of its nearest."""
        terms, near, ranks = filled(self.ranks)
        return terms[ranks <= rank], near[ranks <= rank]

    def closest_classes(self, is_class: np.ndarray, count: int) -> tuple[Rows, Rows]:
        """Terms, each with so many. A long list offers only those among the term's nearest."""
        if self.is_long:
            terms, near, ranks = filled(self.ranks)
            kept = is_class[near]
            return highest(terms[kept], near[kept], -ranks[kept], count)
        (listed,) = (self.origin == "listed").nonzero()
        closest = self.closest(listed, np.flatnonzero(is_class), count)
        return np.repeat(listed, closest.shape[1]), closest.ravel()

    def likeness(self, terms: Rows, members: Rows) -> Floats:
        """Each term's mean similarity to the two members of a class that are closest to it.

        In a long list, a large class is known by an even sample and by the term's own nearest.
        """
        if not self.is_long or len(members) <= _SAMPLE:
            return np.asarray(self.two_closest(terms, members).sum(axis=1) / 2)
        sample = members[np.arange(_SAMPLE) * len(members) // _SAMPLE]
        places, near, ranks = filled(self.ranks[terms])
        rest = np.isin(near, np.setdiff1d(members, sample, assume_unique=True), kind="table")
        places, near, ranks = places[rest], near[rest], ranks[rest].astype(int)
        alike = np.zeros((len(terms), NEIGHBOURS + 2))
        alike[:, :2] = self.two_closest(terms, sample)
        alike[places, ranks + 1] = self.pairwise_similarity(terms[places], near)
        return np.asarray(np.partition(alike, -2)[:, -2:].sum(axis=1) / 2)

    def matrix(self, cells: Iterable[tuple[int, int, float]]) -> sparse.csr_array:
        return pair_matrix(cells, len(self.ids))

    @cached_property
    def guesses(self) -> sparse.csr_array:
        """The placement model's."""
        rows = enumerate(self.entries)
        return self.matrix((n, self.row[p], chance) for n, e in rows for p, chance in e.guesses)

    @cached_property
    def guessed_children(self) -> Floats:
        """For each term, how many children the placement model expects it to have."""
        return np.asarray(self.guesses.sum(axis=0))

    @cached_property
    def forms(self) -> Floats:
        """For each term, whether its name has a plural, has a capital, and is one word."""
        found = [
            (any(map(_looks_plural, key)), entry.name != entry.name.lower(), len(key) == 1)
            for entry, key in zip(self.entries, self._words, strict=True)
        ]
        return np.array(found, float)

    @cached_property
    def head_words(self) -> sparse.csr_array:
        """With a column for each head."""
        column = {head: n for n, head in enumerate(self.sharing_head)}
        found = ((n, column[head], 1) for n, heads in enumerate(self.heads) for head in heads)
        return pair_matrix(found, len(self.ids), len(column))

    def contrast(self, these: Rows, those: Rows) -> np.ndarray:
        """Whether two names differ only in a modifier, as viral and bacterial disease do."""
        keys, numbers = self._keys, dict[object, int]()
        ends = np.array([numbers.setdefault((len(key), key[-1:]), len(numbers)) for key in keys])
        found = (ends[these] == ends[those]) & (self.length[these] > 1)
        pairs = zip(these[found].tolist(), those[found].tolist(), strict=True)
        found[found] = [sum(map(ne, keys[a], keys[b])) == 1 for a, b in pairs]
        return np.asarray(found)


def _heads(entry: Entry, name: Key) -> set[str]:
    keys = (name, *(key_of(alias) for alias in entry.aliases if not is_acronym(alias)))
    return {stem(key[head_index(key)]) for key in keys if key}


def _looks_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def _is_capitalised(name: str) -> bool:
    return name[0].isupper() and name.split()[-1][0].isupper()
