"""More term lists for the placement model to learn from than there are golds.

Whether a list is flat or deep, and how much stands directly below its root, is one fact a list.
Two dozen lists are too few to learn such facts from, so their branches serve as lists too, and so
do branches of WordNet.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from graphkb import Term
from graphkb.language.lexicon import load_lexicon
from graphkb.model import Pair

T = TypeVar("T")

_BRANCHES, _LEAST = 4, 25  # of a gold, and terms of each
_FLAT = 12  # children that make a list of their own
_OF_WORDNET = 60


class Exercise(NamedTuple):
    """The root is the first term, and the edges are by name."""

    terms: list[Term]
    edges: list[Pair]
    weight: float = 1.0
    with_wordnet: bool = True


def branches(whole: Exercise) -> Iterator[Exercise]:
    """Its largest branches, its largest family of leaves, and one branch of a few terms."""
    children, terms = defaultdict(list), {term.name: term for term in whole.terms}
    for child, parent in whole.edges:
        children[parent].append(child)
    below = {top: _reached(top, lambda name: children.get(name, ())) for top in children}
    tops = sorted(
        (t for t in below if len(below[t]) < 0.8 * len(terms)), key=lambda t: -len(below[t])
    )
    leaves = max(([t, *(c for c in children[t] if c not in below)] for t in below), key=len)
    chosen = [below[top] for top in tops[:_BRANCHES] if len(below[top]) >= _LEAST]
    chosen += [leaves] * (len(leaves) > _FLAT)
    chosen += [below[top] for top in tops if 5 <= len(below[top]) < _LEAST][::4][:3]
    for n, names in enumerate(chosen):
        edges = [edge for edge in whole.edges if set(edge) <= set(names) and edge[0] != names[0]]
        weight = 0.25 if len(names) > 60 else 0.12
        yield Exercise([terms[name] for name in names], edges, weight, n % 4 != 2)


def of_wordnet() -> Iterator[Exercise]:
    """They are placed without WordNet, which would give the answers away."""
    lexicon, rng = load_lexicon(), random.Random(0)
    senses = _reached(lexicon.noun_senses("entity")[0], lexicon.kinds)
    sizes = {s: len(_reached(s, lexicon.kinds)) for s in senses if len(lexicon.kinds(s)) > 4}
    for top in rng.sample([s for s, size in sizes.items() if 40 <= size <= 400], _OF_WORDNET):
        first = {lexicon.names(s)[0].lower(): s for s in reversed(_reached(top, lexicon.kinds))}
        name = {sense: lexicon.names(sense)[0] for sense in first.values()}
        edges = [(name[k], name[s]) for s in name for k in lexicon.kinds(s) if k in name]
        terms = [Term(name[top]), *(Term(name[sense]) for sense in name if sense != top)]
        yield Exercise(terms, edges, 0.1, with_wordnet=False)


def _reached(top: T, below: Callable[[T], Iterable[T]]) -> list[T]:
    found = {top: None}
    pending = [top]
    for node in pending:
        pending += (fresh := [other for other in dict.fromkeys(below(node)) if other not in found])
        found |= dict.fromkeys(fresh)
    return pending
