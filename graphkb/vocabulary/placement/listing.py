"""A term list as matrices, with a row for each term: its vector, its words and WordNet's."""

from array import array
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from graphkb.language.lexicon import load_lexicon
from graphkb.language.spelling import Key, head_index, key_of, key_of_passage, stem
from graphkb.language.wordnet import Address
from graphkb.language.words import FUNCTION_WORDS
from graphkb.model import Entry
from graphkb.vocabulary.inclusion import name_keys
from graphkb.vocabulary.matrices import ranks_of
from graphkb.vocabulary.nearest import unit_vectors

Dense = NDArray[np.float32]
Bags: TypeAlias = sparse.csr_array
Encoder = Callable[[Sequence[str]], Iterable[bytes]]

_MOST_WORDS = 12  # of a name
_GRAM = 4  # letters


class Listing:
    """Rows are in the order of the names. Without WordNet, all that it would say is empty."""

    def __init__(
        self, entries: Sequence[Entry], names: Mapping[str, Bags],
        encoder: Encoder, with_wordnet: bool,
    ) -> None:  # fmt: skip
        self.entries = sorted(entries, key=lambda entry: entry.name)
        self.size, self.row = len(entries), {e.id: n for n, e in enumerate(self.entries)}
        self.root, self.with_wordnet = self.row[entries[0].id], with_wordnet
        self._names, self._encoder, self._lexicon = names, encoder, load_lexicon()
        self.vectors = unit_vectors([entry.vector for entry in self.entries]).astype("f4")
        # What all the names share says nothing about any two of them.
        self.centred = unit(self.vectors - self.vectors.mean(axis=0))
        self.keys = [key_of(entry.name) for entry in self.entries]
        self.words = [_content(key)[-_MOST_WORDS:] for key in self.keys]
        self.heads = [key[head_index(key)] for key in self.keys]
        spelled = [{stem(w) for key in name_keys(e) for w in _content(key)} for e in self.entries]
        self._column = _columns(spelled)
        self.own, self.spelled = self.bags(map(stem, w) for w in self.words), self.bags(spelled)
        self.head = self.bags([stem(head)] for head in self.heads)
        self.first = self.bags([stem(words[0])] for words in self.words)
        self.rarity = _rarity(self.spelled)
        self.rare = Bags(self.own * self.rarity)
        self.wanted = shares(self.rare)  # the part of a name that each of its words is

    def bags(self, rows: Iterable[Iterable[str]]) -> Bags:
        """Of the stems that some term has."""
        return bags(rows, self._column)

    def encode(self, texts: Sequence[str]) -> Dense:
        return unit_vectors(list(self._encoder(texts))).astype("f4")

    def by_name(self, signal: str) -> Bags:
        return self._names[signal].astype("f4")

    @cached_property
    def ranks(self) -> Bags:
        return ranks_of(self.entries, self.row).astype("f4")

    def nearest(self, count: int) -> Bags:
        return self.ranks.astype(bool).astype("f4") - (self.ranks > count)

    @cached_property
    def grams(self) -> tuple[Bags, Bags]:
        """Runs of letters, and the share of a name that each is."""
        runs = [
            {f" {word} "[at : at + _GRAM] for word in words for at in range(len(word) - 1)}
            for words in self.words
        ]
        found = bags(runs, _columns(runs))
        return found, shares(found * _rarity(found))

    @cached_property
    def endings(self) -> Bags:
        ends = [{f"{n}{stem(head)[-n:]}" for n in range(2, 6)} for head in self.heads]
        return bags(ends, _columns(ends)) / 2

    @cached_property
    def word_vectors(self) -> tuple[Dense, NDArray[np.intp], Bags]:
        """The vector of each word, each name's words with the first repeated, and their shares."""
        column = _columns(self.words)
        vectors = self.encode(list(column))
        places = [
            [column[w] for w in (words + words[:1] * _MOST_WORDS)][:_MOST_WORDS]
            for words in self.words
        ]
        rarity = self.rarity[[self._column[stem(word)] for word in column]]
        centred = unit(vectors - vectors.mean(axis=0) / 2)
        return centred, np.array(places), shares(bags(self.words, column) * rarity)

    def noun_senses(self, phrase: str) -> list[Address]:
        return self._lexicon.noun_senses(phrase)[:3] if self.with_wordnet else []

    @cached_property
    def senses(self) -> list[list[Address]]:
        return [self._lexicon.senses(e)[:3] if self.with_wordnet else [] for e in self.entries]

    @cached_property
    def wordnet(self) -> dict[str, Bags]:
        """The words that WordNet connects with each term."""
        lexicon = self._lexicon
        naming = cache(lambda sense: _stems(lexicon.names(sense)))
        above = cache(lambda s: tuple(set().union(*map(naming, (s, *lexicon.hypernyms(s))))))
        defining = cache(lambda sense: _stems([lexicon.definition(sense)]))
        related = cache(lambda word: _stems(lexicon.related(word) if self.with_wordnet else ()))
        whole = [
            own or self._of_its_end(key) for own, key in zip(self.senses, self.keys, strict=True)
        ]
        parts = [[s for word in words for s in self.noun_senses(word)[:2]] for words in self.words]
        found: dict[str, tuple[Callable[[Any], Iterable[str]], Sequence[Sequence[object]]]] = {
            "above it": (above, whole),
            "in its definition": (defining, whole),
            "above its words": (above, parts),
            "in its words' definitions": (defining, parts),
            "above its head": (above, [self.noun_senses(head) for head in self.heads]),
            "related to its words": (related, self.words),
        }
        return {
            name: self.bags(set().union(*map(words_of, row)) for row in rows)
            for name, (words_of, rows) in found.items()
        }

    def _of_its_end(self, key: Key) -> list[Address]:
        ends = (self.noun_senses(" ".join(key[at:]))[:2] for at in range(1, len(key) - 1))
        return next(filter(None, ends), [])


def unit(rows: Dense) -> Dense:
    return np.asarray(rows / np.sqrt((rows * rows).sum(axis=-1, keepdims=True) + 1e-9), "f4")


def bags(rows: Iterable[Iterable[str]], column: Mapping[str, int]) -> Bags:
    places, starts = array("i"), array("i", [0])
    for row in rows:
        places.extend(sorted(map(column.__getitem__, column.keys() & row)))
        starts.append(len(places))
    cells = np.ones(len(places), "f4"), np.array(places), np.array(starts)
    return sparse.csr_array(cells, (len(starts) - 1, len(column)))


def shares(weights: Bags) -> Bags:
    """Each row adds up to 1."""
    return sparse.csr_array(weights / (weights.sum(axis=1)[:, None] + 1e-6), dtype="f4")


def _rarity(found: Bags) -> Dense:
    return np.asarray(np.log((found.shape[0] + 1) / (found.sum(axis=0) + 0.5)), "f4")


def _columns(rows: Iterable[Collection[str]]) -> dict[str, int]:
    return {word: n for n, word in enumerate(sorted(set().union(*rows)))}


def _content(key: Key) -> Key:
    return tuple(word for word in key if word.isalnum() and word not in FUNCTION_WORDS) or key


def _stems(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple({stem(word) for text in texts for word in key_of_passage(text)})
