"""What the terms' names are like, by row."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import ne

import numpy as np
from scipy import sparse

from graphkb.language.spelling import head_index, is_acronym, key_of, stem
from graphkb.model import Entry
from graphkb.vocabulary.entries import capitals_mark_names
from graphkb.vocabulary.matrices import pair_matrix
from graphkb.vocabulary.nearest import Floats, Vectors


class Names(Vectors):
    def __init__(self, entries: Sequence[Entry]) -> None:
        super().__init__(entries)
        self._keys = [tuple(map(stem, key_of(entry.name))) for entry in self.entries]
        self.length = np.array(list(map(len, self._keys)))
        self.origin = np.array([entry.origin for entry in self.entries])
        self.heads = [_heads(entry) for entry in self.entries]
        self.sharing_head = Counter(head for heads in self.heads for head in heads)
        marked = capitals_mark_names(entries)
        self.proper = np.array([marked and _is_capitalised(e.name) for e in self.entries])
        self.nearest = [[self.row[term] for term in entry.near] for entry in self.entries]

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
        keys = (key_of(entry.name) for entry in self.entries)
        found = [
            (any(map(_looks_plural, key)), entry.name != entry.name.lower(), len(key) == 1)
            for entry, key in zip(self.entries, keys, strict=True)
        ]
        return np.array(found, float)

    def contrast(self, one: int, other: int) -> bool:
        """Whether two names differ only in a modifier, as viral and bacterial disease do."""
        a, b = self._keys[one], self._keys[other]
        return len(a) == len(b) > 1 and a[-1] == b[-1] and sum(map(ne, a, b)) == 1


def _heads(entry: Entry) -> set[str]:
    keys = (key_of(s) for s in entry.spellings if s == entry.name or not is_acronym(s))
    return {stem(key[head_index(key)]) for key in keys if key}


def _looks_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def _is_capitalised(name: str) -> bool:
    return name[0].isupper() and name.split()[-1][0].isupper()
