"""The default method's candidate edges, with all that a signal may ask about them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from functools import cached_property
from itertools import chain
from math import log1p

import numpy as np
from scipy import sparse

from graphkb.induction.company import Company
from graphkb.induction.ledger import Claim, Ledger
from graphkb.induction.rivalry import Rivalry
from graphkb.induction.stated import Stated
from graphkb.induction.teaching import Teaching
from graphkb.model import GIVEN, Pair
from graphkb.vocabulary.nearest import Floats, Rows

_NEAREST, _NEAREST_CLASSES, _LARGEST_CLASSES = 8, 6, 12
_MEMBER = 0.3  # the strength from which a likely child stands for its class
_CLASS = 3  # likely children
_NO_CLAIM = Claim()


class Candidates:
    """`children` and `parents` are rows of `names`, with a place for each of the `pairs`."""

    def __init__(self, ledger: Ledger, as_of: date, half_life_days: float | None) -> None:
        self.ledger, self.names, self.half_life_days = ledger, ledger.names, half_life_days
        self.stated, self.company = Stated(ledger, as_of, half_life_days), Company(ledger)
        self.teaching = Teaching(ledger)
        ids, likely = self.names.ids, self.stated.likely
        self.size = np.array([sum(likely.get(term, {}).values()) for term in ids]).round(9)
        # In a short list, being a term's nearest says little, and direct evidence is seldom chance.
        self.few = max(0.0, 1 - log1p(len(ids)) / 5)
        self.root, self._given = self.names.row[ledger.root], ledger.given
        found = sorted(self._proposed().items())
        rows = [(c, p) for p, below in found for c in sorted(below - {p, self.root})]
        self.children, self.parents = np.array(rows, int).reshape(-1, 2).T
        self.pairs = [(ids[child], ids[parent]) for child, parent in rows]
        self.place = {pair: n for n, pair in enumerate(self.pairs)}
        self.rivalry = Rivalry(self.children, self.parents, len(ids), self.root)
        self.below_root = self.parents == self.root
        self.found = self.below_root & (self.names.origin[self.children] == "kind")  # by discovery

    def column(self, values: Mapping[Pair, float] | Iterable[tuple[Pair, float]]) -> Floats:
        """These values in their pairs' places, and 0 elsewhere."""
        column = np.zeros(len(self.pairs))
        for pair, value in values.items() if isinstance(values, Mapping) else values:
            if pair in self.place:
                column[self.place[pair]] = value
        return column

    def cells(self, matrix: sparse.csr_array) -> Floats:
        """Of one with a row for each child, and a column for each parent."""
        empty = not (matrix.nnz and self.pairs)
        return (
            np.zeros(len(self.pairs)) if empty else np.asarray(matrix[self.children, self.parents])
        )

    @cached_property
    def mentioned(self) -> Floats:
        """Whether any document mentions the child."""
        return np.asarray(self.company.documents[self.children] > 0, float)

    def by_name(self, signal: str) -> Floats:
        """One of those that `name_signals` found when the terms were stored."""
        return self.column((pair, names[signal]) for pair, names in self.named if signal in names)

    @cached_property
    def named(self) -> list[tuple[Pair, Mapping[str, float]]]:
        return [(pair, claim.names) for pair, claim in self.ledger.claims.items() if claim.names]

    def voted(self, value: Callable[[str, str], float]) -> Floats:
        """A value for each claim that has votes."""
        voted = ((c, p) for c, votes in self.stated.votes.items() for p in votes if votes[p])
        return self.column((pair, value(*pair)) for pair in voted)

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
        places = (self.rivalry.of(self.names.row[child]).tolist() for child in self.stated.votes)
        contested = (self.pairs[place] for place in chain.from_iterable(places))
        return self.column((pair, self.stated.against(*pair)) for pair in contested)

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

    @cached_property
    def own_children(self) -> Floats:
        return np.asarray(np.log1p(self.size)[self.children])

    @cached_property
    def other_children(self) -> Floats:
        """The parent's, apart from this one."""
        return np.asarray(np.log1p((self.size[self.parents] - self.likely).clip(0)))

    def among_members(self, compare: Callable[[Rows, Rows], Floats]) -> Floats:
        """How each child compares with the parent's likely children, if it has any."""
        column = np.zeros(len(self.pairs))
        for block, members in self._classes:
            column[block] = compare(self.children[block], members)
        return column

    @cached_property
    def _classes(self) -> list[tuple[slice, Rows]]:
        return list(self._with_members())

    def _with_members(self) -> Iterator[tuple[slice, Rows]]:
        blocks = np.unique(self.parents, return_index=True, return_counts=True)
        for parent, start, size in zip(*blocks, strict=True):
            likely = self.stated.likely.get(self.names.ids[parent], {})
            if members := [self.names.row[term] for term in likely if likely[term] > _MEMBER]:
                yield slice(start, start + size), np.array(sorted(members))

    @cached_property
    def expected_children(self) -> Floats:
        """For each term, by direct evidence or by the placement model, whichever gives more."""
        return np.asarray(np.maximum(self.size, self.names.guessed_children))

    @cached_property
    def as_a_class(self) -> Floats:
        """For each term, how far it is one: by its plural, or by its likely children."""
        a_class = np.maximum(3 * self.company.as_a_class, self.expected_children / 3).clip(0.1, 1)
        return np.asarray(a_class * (1 - self.company.as_a_name))

    def _proposed(self) -> dict[int, set[int]]:
        """Each parent's candidate children. All pairs are never scored."""
        names, children = self.names, defaultdict(set)
        for stated_child, stated_parent in self.stated.pairs:
            children[names.row[stated_parent]].add(names.row[stated_child])
        classes, listed = np.flatnonzero(self.size >= 1), np.flatnonzero(names.origin == "listed")
        largest = classes[np.argsort(-self.size[classes], kind="stable")]
        shared = [*largest[: 0 if names.is_long else _LARGEST_CLASSES].tolist(), self.root]
        closest = names.closest_classes(listed, classes, _NEAREST_CLASSES)
        for child, similar in zip(listed.tolist(), closest, strict=True):
            near = (*names.nearest[child][:_NEAREST], *similar, *self.company.partners(child))
            for parent in {*shared, *near, *self.company.associates(child, self.as_a_class)}:
                if not names.contrast(child, parent):
                    children[parent].add(child)
        for child, parent in (
            *zip(*names.guesses.nonzero(), strict=True),
            *self.teaching.proposed(),
        ):
            children[int(parent)].add(int(child))
        children[self.root].update(np.flatnonzero(names.origin == "kind").tolist())
        allowed = {p: {c for c in found if self._may_join(c, p)} for p, found in children.items()}
        for child, parent in zip(*self.teaching.placed.nonzero(), strict=True):
            allowed.setdefault(int(parent), set()).add(int(child))
        return allowed

    def _may_join(self, child: int, parent: int) -> bool:
        """A discovered term needs a sentence or a rule behind it, and stays on its side."""
        names, origin = self.names, self.names.entries[child].origin
        if origin == "listed" and names.ids[child] not in self._given:
            return True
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
