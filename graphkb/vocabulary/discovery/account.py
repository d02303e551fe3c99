"""Says why discovery took a phrase or left it, and finds the sentences that spoke for it."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from graphkb.vocabulary.discovery.members import LIKELY
from graphkb.vocabulary.discovery.occurrences import Occurrences
from graphkb.vocabulary.discovery.survey import BUCKETS
from graphkb.vocabulary.discovery.terms import Discovery
from graphkb.vocabulary.nearest import Floats

_NAMED = 3  # other members, as examples
# A sign, the value from which it speaks for a phrase, and what to say if it does or does not.
_SIGNS = [
    ("below in WordNet", 1, "WordNet has it below the root", ""),
    ("used alike", 0.6, "it is used as the other members are", "it is not used as the members are"),
    ("same head", 0.3, "many members end in the same word", ""),
    ("its last word is one", LIKELY, "it ends in a member", ""),
    ("nearest are members", 0.4, "its name is like theirs", "its name is not like theirs"),
]


class Account:
    """Of one thing, given by its spellings."""

    def __init__(self, discovery: Discovery, spellings: tuple[str, ...]) -> None:
        self._found, self._survey = discovery, discovery.survey
        self._members = members = discovery.members
        rows = self._survey.rows_of([*spellings, *map(str.lower, spellings)]).tolist()
        self._rows = sorted(
            {row for row in rows if row >= 0}, key=lambda r: (-members.chances[r], r)
        )
        self._signs = members.signs_of(self._rows[0]) if self._rows else {}

    @property
    def standing(self) -> tuple[bool, bool]:
        """Whether it is a member, and whether it was looked at closely."""
        return not self._members.rows.isdisjoint(self._rows), bool(self._signs)

    @cached_property
    def _classes(self) -> set[int]:
        return (self._members.rows | {*self._found.root.counting.tolist()}) - {*self._rows}

    def _linked(self, *tables: str) -> list[str]:
        """The members and classes that it is most often linked to."""
        found = [getattr(self._survey, table).of(row) for table in tables for row in self._rows]
        counts = [(-n, other) for links in found for other, n in links.items()]
        others = dict.fromkeys(other for _, other in sorted(counts) if other in self._classes)
        return [self._found.name_of(row) for row in others][:_NAMED]

    def grounds(self) -> Iterator[str]:
        if classes := self._linked("stated", "preceded", "followed"):
            yield f"the documents put it under {' and '.join(classes)}"
        if partners := self._linked("listed"):
            yield f"it is listed with {', '.join(partners)}"
        yield from (pro for name, least, pro, _ in _SIGNS if self._signs.get(name, 0) >= least)

    def lacks(self) -> Iterator[str]:
        if not self._rows:
            yield "it is too seldom a phrase of its own to be judged by its use"
        elif (whole := self._members.left_out.get(self._rows[0])) is not None:
            yield f"it counts as a form or a part of {self._found.name_of(whole)!r}"
            return
        elif self._rows[0] in self._members.rows:
            yield "it stands for several things, or for something that is no member"
            return
        if not self._linked("stated", "preceded", "followed"):
            yield "no sentence puts it below the root"
        if not self._linked("listed"):
            yield "it is never listed with a member"
        for name, least, _, con in _SIGNS:
            if con and self._signs.get(name, least) < least:
                yield con
        if self._signs:
            chance = self._members.chances[self._rows[0]]
            yield f"in all, its chance of belonging is {chance:.2f}, and a term needs {LIKELY}"

    @cached_property
    def _fitting(self) -> Floats:
        """For each context, the share of members among the other phrases in it."""
        contexts = self._survey.contexts
        inside = np.isin(contexts.rows, [*self._classes])
        members = np.bincount(contexts.others, inside, BUCKETS)
        return np.asarray(members / (np.bincount(contexts.others, minlength=BUCKETS) + 2))

    def weigh(self, sentence: str) -> float:
        """How much a sentence speaks for it: beside its class, in a list, or by its use."""
        found, ids = Occurrences([sentence]), self._survey.ids
        own, others = set(ids[self._rows].tolist()), set(ids[[*self._classes]].tolist())

        def links(table: str) -> int:
            return len({(a, b) for _, a, b in found.pairs(table) if a in own and b in others})

        contexts = found.contexts()[:, np.isin(found.ids, [*own])]
        fit = float(self._fitting[contexts % BUCKETS].sum(axis=0).max(initial=0))
        return max(
            links("preceded") + 0.9 * links("followed"), min(0.8, 0.4 * links("listed")), fit
        )
