"""What the terms' own names say: string inclusion with WordNet (SIWN, section 4.2.1)."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from scipy import sparse

from graphkb.language.lexicon import Lexicon, load_lexicon
from graphkb.language.spelling import Key, head_index, is_acronym, key_of
from graphkb.model import Entry, Pair
from graphkb.vocabulary.matching import Matcher
from graphkb.vocabulary.matrices import filled, pair_matrix

# A "former planet" is no planet.
_PRIVATIVE = frozenset({"former", "ex", "non", "anti", "pseudo", "fake", "false", "mock", "not"})

BY_HEAD = ("head word", "head of its own name", "contains the name", "ends in the name")
BY_WORDNET = ("wordnet", "word inclusion", "in its definition")
BY_NAME = (*BY_HEAD, *BY_WORDNET)

_Signals = Iterator[tuple[Pair, str, float]]
_Owners = Mapping[Key, Sequence[str]]  # the terms that have each key, in either number


class NameSignals:
    """The signals of every pair that the names alone suggest. The lexicon may be left out.

    `links` has a matrix for each, in the order of the names: a long list has millions of pairs.
    """

    def __init__(self, entries: Sequence[Entry], lexicon: Lexicon | None) -> None:
        self._ids = [entry.id for entry in sorted(entries, key=lambda entry: entry.name)]
        self._row = row = {term: n for n, term in enumerate(self._ids)}
        found = {name: array("d") for name in BY_NAME}
        for (child, parent), name, value in _suggested(entries, lexicon):
            if child != parent:
                found[name].extend((row[child], row[parent], value))
        self.links = links = {name: _greatest(found.pop(name), len(row)) for name in BY_NAME}
        within = links["contains the name"]
        links["contains the name"] = within - within * links["head word"]

    def by_pair(self, among: Iterable[Pair] | None = None) -> dict[Pair, dict[str, float]]:
        signals: dict[Pair, dict[str, float]] = defaultdict(dict)
        ids, row = self._ids, self._row
        wanted = pair_matrix(((row[c], row[p], 1) for c, p in among or ()), len(ids))
        for name, links in self.links.items():
            found = filled(links if among is None else links * wanted)
            for child, parent, value in zip(*(part.tolist() for part in found), strict=True):
                signals[ids[child], ids[parent]][name] = value
        return dict(signals)


def _suggested(entries: Sequence[Entry], lexicon: Lexicon | None) -> _Signals:
    forms = [(entry.id, key) for entry in entries for key in name_keys(entry)]
    variants = [(term, k) for term, key in forms for k in (key, *load_lexicon().inflections(key))]
    owners = defaultdict(list)
    for term, key in variants:
        owners[key].append(term)
    yield from _by_head(forms, owners, "head word")
    # An alias may be a figure of speech: "German measles" is no measles.
    own = [(entry.id, key_of(entry.name)) for entry in entries]
    yield from _by_head(own, owners, "head of its own name")
    yield from _by_parts(forms, owners)
    if lexicon:
        yield from _by_words(forms, lexicon)
        yield from _by_hypernyms(entries, lexicon)
        yield from _by_definitions(entries, lexicon)


def _greatest(found: "array[float]", terms: int) -> sparse.csr_array:
    """From the rows of a child and a parent, each with a value. A pair may come again."""
    children, parents, values = np.frombuffer(found).reshape(-1, 3).T
    keys, places = np.unique((children * terms + parents).astype(np.int64), return_inverse=True)
    greatest = np.zeros(len(keys))
    np.maximum.at(greatest, places, values)
    return sparse.csr_array((greatest, np.divmod(keys, terms)), (terms, terms))


def name_keys(entry: Entry) -> set[Key]:
    """Acronyms have no parts to compare."""
    spellings = [s for s in entry.spellings if s == entry.name or not is_acronym(s)]
    return set(filter(None, map(key_of, spellings)))


def _by_head(forms: Sequence[tuple[str, Key]], owners: _Owners, name: str) -> _Signals:
    """A "viral disease" and a "disease of cattle" are diseases. A "virus outbreak" is no virus."""
    for child, key in forms:
        head = head_index(key)
        for start in range(head + 1):
            if _PRIVATIVE.isdisjoint(key[:start]):
                for part in {key[start:], key[start : head + 1]} - {key}:
                    yield from (((child, parent), name, 1.0) for parent in owners.get(part, ()))


def _by_parts(forms: Sequence[tuple[str, Key]], owners: _Owners) -> _Signals:
    """Weaker signs: "microbiology" ends in "biology", and "plant breeding" holds "plant"."""
    uses, by_rarest = Counter(word for _, key in forms for word in key), defaultdict(list)
    for key in owners:
        by_rarest[min(key, key=uses.__getitem__)].append(key)
    for child, key in forms:
        if not _PRIVATIVE.isdisjoint(key):
            continue
        own = set(key)
        for part in (part for word in own for part in by_rarest.get(word, ())):
            if set(part) < own:
                yield from (((child, parent), "contains the name", 1.0) for parent in owners[part])
        for cut in range(2, len(key[-1]) - 4):
            if key[-1][:cut] not in _PRIVATIVE:
                for parent in owners.get((key[-1][cut:],), ()):
                    yield (child, parent), "ends in the name", 1.0


def _by_words(forms: Sequence[tuple[str, Key]], lexicon: Lexicon) -> _Signals:
    """Each word of the parent is, or is above, a word of the child, and so is head to head."""
    forms = [(term, tuple(map(lexicon.singular, key))) for term, key in forms]
    by_ends: dict[str, dict[str, list[tuple[str, Key]]]] = defaultdict(lambda: defaultdict(list))
    for term, key in forms:
        if len(key) > 1:
            by_ends[key[head_index(key)]][key[0]].append((term, key))
    for child, key in forms:
        if len(key) < 2 or not _PRIVATIVE.isdisjoint(key):
            continue
        covered = set().union(*map(lexicon.at_or_above, key))
        for head in by_ends.keys() & lexicon.at_or_above(key[head_index(key)]):
            for first in by_ends[head].keys() & covered:
                for parent, words in by_ends[head][first]:
                    if covered.issuperset(words) and len(words) <= len(key):
                        yield (child, parent), "word inclusion", 1.0


def _by_hypernyms(entries: Sequence[Entry], lexicon: Lexicon) -> _Signals:
    senses = {entry.id: lexicon.senses(entry) for entry in entries}
    owners = defaultdict(set)
    for term, synsets in senses.items():
        for synset in synsets:
            owners[synset].add(term)
    for child, synsets in senses.items():
        for synset in synsets:
            for above, steps in lexicon.hypernyms(synset).items():
                for parent in owners.get(above, ()):
                    yield (child, parent), "wordnet", round(steps**-0.5, 3)


def _by_definitions(entries: Sequence[Entry], lexicon: Lexicon) -> _Signals:
    matcher = Matcher(entries)
    for entry in entries:
        for definition in lexicon.definitions(entry):
            for mention in matcher.find(definition):
                yield (entry.id, mention.term), "in its definition", 1.0
