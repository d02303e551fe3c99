"""The default method's candidate edges, with all that a signal may ask about them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from functools import cached_property
from itertools import starmap
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from graphkb.induction.company import Company
from graphkb.induction.ledger import Claim, Ledger
from graphkb.induction.rivalry import Rivalry
from graphkb.induction.stated import Stated
from graphkb.induction.teaching import Teaching
from graphkb.model import GIVEN, Pair
from graphkb.vocabulary.matrices import cells
from graphkb.vocabulary.nearest import Floats, Rows

_MEMBER = 0.3  # the strength from which a likely child stands for its class
_CLASS = 3  # likely children
_NO_CLAIM = Claim()


class Breadth(NamedTuple):
    """How many candidates a listed term gets of each sort, beside those that evidence suggests."""

    nearest: int
    nearest_classes: int
    largest_classes: int
    company: int
    left_out: float = 0  # the odds that those of a shorter list would have had together


_BROAD, _NARROW = Breadth(8, 6, 12, 6), Breadth(2, 2, 0, 2, 0.8)


class Candidates:
    """`children` and `parents` are rows of `names`, with a place for each of the `pairs`.

    They are in order, by child and then by parent.
    """

    def __init__(self, ledger: Ledger, as_of: date, half_life_days: float | None) -> None:
        self.ledger, self.names, self.half_life_days = ledger, ledger.names, half_life_days
        self.stated, self.company = Stated(ledger, as_of, half_life_days), Company(ledger)
        self.teaching = Teaching(ledger)
        ids, likely = self.names.ids, self.stated.likely
        self.size = np.array([sum(likely.get(term, {}).values()) for term in ids]).round(9)
        # In a short list, being a term's nearest says little, and direct evidence is seldom chance.
        self.few = max(0.0, 1 - log1p(len(ids)) / 5)
        self.root, self._given = self.names.row[ledger.root], ledger.given
        is_given = np.array([term in self._given for term in ids], bool)
        self.is_free = (self.names.origin == "listed") & ~is_given  # to go where a guess puts it
        self.breadth = _NARROW if self.names.is_long else _BROAD
        self._keys = self._proposed()
        self.children, self.parents = np.divmod(self._keys, len(ids))
        self.rivalry = Rivalry(self.children, self.parents, len(ids), self.root)
        self.below_root = self.parents == self.root
        self.found = self.below_root & (self.names.origin == "kind")[self.children]  # by discovery

    def __len__(self) -> int:
        return len(self._keys)

    @cached_property
    def pairs(self) -> list[Pair]:
        """Too many for a long list, so that a signal does better to use the rows."""
        return self.pairs_at(np.arange(len(self)))

    def pairs_at(self, places: Rows) -> list[Pair]:
        sides = (side[places].tolist() for side in (self.children, self.parents))
        return list(zip(*(map(self.names.ids.__getitem__, side) for side in sides), strict=True))

    def _keys_of(self, pairs: Iterable[Pair]) -> Rows:
        """One number for each pair, which is negative if a term is not in the vocabulary."""
        row, size = self.names.row, len(self.names.ids)
        keys = (row[c] * size + row[p] if c in row and p in row else -1 for c, p in pairs)
        return np.fromiter(keys, np.int64)

    def places(self, pairs: Iterable[Pair]) -> Rows:
        """Of each, or -1 if it is no candidate."""
        keys = self._keys_of(pairs)
        places = np.searchsorted(self._keys, keys)
        return np.where(np.searchsorted(self._keys, keys, "right") > places, places, -1)

    def column(self, values: Iterable[tuple[Pair, float]]) -> Floats:
        """These values in their pairs' places, and 0 elsewhere."""
        found = dict(values)
        return self._placed(self.places(found), list(found.values()))

    def among(self, pairs: Iterable[Pair]) -> np.ndarray:
        return self._placed(self.places(pairs), 1) > 0

    def _placed(self, places: Rows, values: ArrayLike) -> Floats:
        column = np.zeros(len(self) + 1)  # the last takes those that are no candidates
        column[places] = values
        return column[:-1]

    def cells(self, matrix: sparse.csr_array) -> Floats:
        """Of one with a row for each child, and a column for each parent."""
        return cells(matrix, self.children, self.parents)

    @cached_property
    def guessed(self) -> Floats:
        """The chance that the placement model gives each."""
        return self.cells(self.names.guesses)

    @cached_property
    def mentioned(self) -> np.ndarray:
        """Whether any document mentions the child."""
        return np.asarray((self.company.documents > 0)[self.children])

    def by_name(self, signal: str) -> Floats:
        """One of those that `NameSignals` found when the terms were stored."""
        return self._placed(self._named_places, [names.get(signal, 0) for _, names in self.named])

    @cached_property
    def _named_places(self) -> Rows:
        return self.places(pair for pair, _ in self.named)

    @cached_property
    def named(self) -> list[tuple[Pair, Mapping[str, float]]]:
        return [(pair, claim.names) for pair, claim in self.ledger.claims.items() if claim.names]

    def voted(self, value: Callable[[str, str], float]) -> Floats:
        """A value for each claim that has votes."""
        pairs, places = self._voted
        return self._placed(places, list(starmap(value, pairs)))

    @cached_property
    def _voted(self) -> tuple[list[Pair], Rows]:
        pairs = [(c, p) for c, votes in self.stated.votes.items() for p in votes if votes[p]]
        return pairs, self.places(pairs)

    @cached_property
    def votes(self) -> Floats:
        return self.voted(lambda child, parent: self.stated.votes[child][parent])

    @cached_property
    def share_of_votes(self) -> Floats:
        return self.voted(self.stated.share)

    @cached_property
    def stated_children(self) -> Floats:
        """For each term, how many others the documents put below it."""
        return np.bincount(
            self.parents, self.share_of_votes.clip(0, 1), len(self.names.ids)
        ).astype(float)

    @cached_property
    def explicit(self) -> Floats:
        """The votes that say so outright."""
        return self.voted(self.stated.explicit_votes)

    @cached_property
    def against(self) -> Floats:
        """The votes for rivals."""
        column, ids = np.zeros(len(self)), self.names.ids
        for child in self.stated.votes:
            places = self.rivalry.of(self.names.row[child])
            parents = [ids[parent] for parent in self.parents[places].tolist()]
            column[places] = self.stated.against(child, parents)
        return column

    @cached_property
    def rate(self) -> Floats:
        """Votes per mention."""
        return self.voted(self.stated.rate)

    @cached_property
    def told(self) -> Floats:
        """The part of the child's documents that state it, if none says otherwise."""
        documents = self.company.documents
        # Those that only put something below the child had no cause to say what it is.
        about_it = (documents - np.bincount(self.parents, self.votes, len(documents))).clip(1)
        rate = self.rate * (documents / about_it).clip(1)[self.children]
        return np.asarray(self.votes.clip(max=1) * (1 - self.against).clip(0) * rate.clip(max=1))

    @cached_property
    def likely(self) -> Floats:
        """How far direct evidence suggests each, from 0 to 1."""
        likely = self.stated.likely
        return self.column(((c, p), n) for p in likely for c, n in likely[p].items())

    @property
    def own_children(self) -> Floats:
        return np.asarray(np.log1p(self.size)[self.children])

    @property
    def other_children(self) -> Floats:
        """The parent's, apart from this one."""
        return np.asarray(np.log1p((self.size[self.parents] - self.likely).clip(0)))

    @cached_property
    def members(self) -> sparse.csr_array:
        """A row for each parent, with its likely children. The root's say nothing about it."""
        row = self.names.row
        classes = (found for found in self.stated.likely.items() if found[0] != self.ledger.root)
        return self.names.matrix(
            (row[p], row[c], 1) for p, below in classes for c, n in below.items() if n > _MEMBER
        )

    def among_members(self, compare: Callable[[Rows, Rows, np.ndarray], Floats]) -> Floats:
        """How each child compares with the parent's `members`, if it has any.

        `compare` is given children and parents, and whether each child is itself a member.
        """
        places, inside = self._of_classes
        return self._placed(places, compare(self.children[places], self.parents[places], inside))

    @cached_property
    def _of_classes(self) -> tuple[Rows, np.ndarray]:
        (places,) = np.diff(self.members.indptr)[self.parents].nonzero()
        classes = sparse.csr_array(self.members.T)
        return places, cells(classes, self.children[places], self.parents[places])

    @cached_property
    def expected_children(self) -> Floats:
        """For each term, by direct evidence or by the placement model, whichever gives more."""
        return np.asarray(np.maximum(self.size, self.names.guessed_children))

    @cached_property
    def as_a_class(self) -> Floats:
        """For each term, how far it is one: by its plural, or by its likely children."""
        a_class = np.maximum(3 * self.company.as_a_class, self.expected_children / 3).clip(0.1, 1)
        return np.asarray(a_class * (1 - self.company.as_a_name))

    def _proposed(self) -> Rows:
        """The candidates' keys. All pairs are never scored."""
        names, size = self.names, len(self.names.ids)
        listed, stated = names.origin == "listed", self._keys_of(self.stated.pairs)
        children, parents = np.divmod(_keys(size, *self._likely_parents()), size)
        alike = listed[children] & ~names.contrast(children, parents)
        kinds = np.flatnonzero(names.origin == "kind")
        keys = _keys(
            size,
            np.divmod(stated, size),
            (children[alike], parents[alike]),
            names.guesses.nonzero(),
            self.teaching.proposed(),
            (kinds, np.full(len(kinds), self.root)),
        )
        children, parents = np.divmod(keys, size)
        allowed = self.is_free[children]
        if not allowed.all():
            asked = ~allowed & (np.isin(keys, stated) | (parents == self.root))
            pairs = children[asked].tolist(), parents[asked].tolist()
            allowed[asked] = list(map(self._may_join, *pairs))
        keys = _keys(size, (children[allowed], parents[allowed]), self.teaching.placed.nonzero())
        children, parents = np.divmod(keys, size)
        return np.asarray(keys[(children != parents) & (children != self.root)])

    def _likely_parents(self) -> Iterator[tuple[Rows, Rows]]:
        """Terms, each with those that its name or its company suggests, if it is listed."""
        names, breadth, is_class = self.names, self.breadth, self.size >= 1
        terms, classes = np.arange(len(names.ids)), np.flatnonzero(is_class)
        largest = classes[np.argsort(-self.size[classes], kind="stable")]
        for shared in (*largest[: breadth.largest_classes], self.root):
            yield terms, np.full(len(terms), shared)
        yield names.nearest_within(breadth.nearest)
        yield names.closest_classes(is_class, breadth.nearest_classes)
        yield self.company.partners(breadth.company)
        yield self.company.associates(self.as_a_class, breadth.company)

    def _may_join(self, child: int, parent: int) -> bool:
        """A discovered term needs a sentence or a rule behind it, and stays on its side."""
        names, origin = self.names, self.names.entries[child].origin
        claim = self.ledger.claims.get((names.ids[child], names.ids[parent]), _NO_CLAIM)
        if names.ids[child] in self._given:  # a guess must not undo what a person has arranged
            return GIVEN in claim.names or claim.tally.is_spoken_of
        if (origin == "apart") != (names.origin[parent] == "apart"):
            return False
        if origin == "apart" and self.size[child] >= _CLASS:
            return False  # the other classes stand side by side
        by_name = not {"head of its own name", "wordnet"}.isdisjoint(claim.names)
        # A single thing has no kinds, but the acronym of a class is written like one.
        spellings = names.entries[parent].spellings
        single = not any(spelling.split()[-1].islower() for spelling in spellings)
        return parent == self.root or ((by_name or claim.tally.is_spoken_of) and not single)


def _keys(terms: int, *pairs: tuple[np.ndarray, ...]) -> Rows:
    """From rows of children and of parents, one number for each distinct pair, in order."""
    keys = np.sort(np.concatenate([rows.astype(np.int64) * terms + up for rows, up in pairs]))
    return np.asarray(keys[np.diff(keys, prepend=-1) > 0])
