"""A child's candidates compete: from their merits to the chance of each."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
from scipy import sparse

from graphkb.vocabulary.matrices import in_common
from graphkb.vocabulary.nearest import Floats, Rows

Lines = Callable[[int], set[int]]

_CREDIBLE = 0.15  # the share from which a term's best parent counts as above it
_BELIEVABLE, _CLEAR = 0.3, 0.4  # the merit, and the part of its class, that a finer parent needs
_LEVELS = 6
_FAINT = 0.005


class Rivalry:
    """`children` and `parents` are rows among so many terms, with a place for each candidate.

    A candidate's share is the chance that it is the child's direct parent. The shares of a child
    leave room for the chance that none is, which has a merit of 0.
    """

    def __init__(self, children: Rows, parents: Rows, terms: int, root: int) -> None:
        self._children, self._parents, self._terms, self._root = children, parents, terms, root
        self._order = np.argsort(children, kind="stable")
        self._starts = np.searchsorted(children[self._order], np.arange(terms + 1))

    def total(self, values: np.ndarray) -> Floats:
        """In each place, the sum over its child's candidates."""
        return np.asarray(np.bincount(self._children, values, self._terms)[self._children], float)

    def most(self, values: Floats) -> Floats:
        most = np.full(self._terms, -np.inf)
        np.maximum.at(most, self._children, values)
        return most[self._children]

    def shares(self, merits: Floats, left_out: Floats | float = 0) -> Floats:
        """`left_out` are the odds of any rivals that have no place."""
        odds = _odds(merits)
        return np.asarray(odds / (1 + left_out + self.total(odds)))

    def of(self, child: int) -> Rows:
        return self._order[self._starts[child] : self._starts[child + 1]]

    def best(self, shares: Floats) -> Rows:
        """The place of each child's likeliest parent, if it has a credible one."""
        (places,) = ((shares >= _CREDIBLE) & (shares == self.most(shares))).nonzero()
        last = np.full(self._terms, -1)
        np.maximum.at(last, self._children[places], places)
        return last[last >= 0]

    def lines(self, shares: Floats) -> Lines:
        """For a term, those above it if every term takes its likeliest parent."""
        best = self.best(shares)
        up = dict(zip(self._children[best].tolist(), self._parents[best].tolist(), strict=True))
        return cache(lambda term: {self._root, *_climb(term, up)} - {term})

    def below(self, place: int, lines: Lines) -> Rows:
        """The places of the child's candidates that lie below this one."""
        child, parent = int(self._children[place]), int(self._parents[place])
        rivals, above = self.of(child), lines(parent)
        others = self._parents[rivals].tolist()
        return rivals[
            [parent in lines(q) and not (child in lines(q) or q in above) for q in others]
        ]

    def refined(self, shares: Floats, merits: Floats, said: Floats, lines: Lines) -> Floats:
        """A statement about a class supports a finer parent within it, and never competes.

        `said` is the part of each merit that sentences give. If a finer parent would win without
        that, the class's share is dealt out again as it would then be.
        """
        shares, best, believable = shares.copy(), self.best(shares), merits > _BELIEVABLE
        has_rival = self.total(believable)[best] > believable[best]
        for place in best[has_rival & (said[best] > 0)].tolist():
            while said[place] > 0 and len(finer := self.below(place, lines)):
                group = np.r_[place, finer]
                odds = _odds(np.r_[max(merits[place] - said[place], _BELIEVABLE), merits[finer]])
                if odds.argmax() == 0 or odds.max() < _CLEAR * odds.sum():
                    break
                shares[group] = shares[group].sum() * odds / odds.sum()
                place = group[odds.argmax()]
        return shares

    def truth(self, shares: Floats) -> Floats:
        """The chance that the child is below the parent at all: directly, or through others."""
        children, parents, size = self._children, self._parents, len(shares)
        numbers = np.arange(1, size + 1, dtype=np.int32)
        numbered = sparse.csr_array((numbers, (children, parents)), (self._terms, self._terms))
        (steps,) = (shares > _FAINT).nonzero()
        # A child's step up, that parent's claim to another, and the child's own claim to it.
        ways = in_common(numbered, parents[steps], numbered, children[steps])
        through = [
            sparse.coo_array((shares[steps[step]], (own - 1, onward - 1)), (size, size))
            for step, onward, own in ways
        ]
        true = shares
        for _ in range(_LEVELS):
            true = sum((some @ true for some in through), shares).clip(0, 1)
        return true


def _odds(merits: Floats) -> Floats:
    return np.asarray(np.exp(merits.clip(max=50)))


def _climb(term: int, up: dict[int, int]) -> Iterator[int]:
    seen = set()
    while term in up and (term := up[term]) not in seen:
        seen.add(term)
        yield term
