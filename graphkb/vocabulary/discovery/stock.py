"""All that a taxonomy keeps for discovery, and the terms that follow from it.

Every phrase bears on every other, so to judge them all takes time that grows with the archive. A
large archive is therefore cut at a day, which moves on whenever it has grown by a fiftieth. The
documents up to that day give the settled terms. Those after it are judged on their own, with the
settled terms as examples, and add the new ones. The day follows from the documents' dates alone.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from itertools import accumulate
from math import ceil, log
from pathlib import Path

import msgspec
import numpy as np

from graphkb.model import Term, digest
from graphkb.vocabulary.counts import Counts, Shelf, Tables, negated, packed, summed, unpacked
from graphkb.vocabulary.discovery.counting import tally
from graphkb.vocabulary.discovery.knowledge import Knowledge
from graphkb.vocabulary.discovery.terms import Discovery

Dated = Mapping[str, date]  # documents, by version
Tally = Callable[[Sequence[str]], Sequence[Tables]]

LARGE = 2000  # documents
_GROWTH = 1.02


class _Settled(msgspec.Struct):
    """`common` are the ids of the phrases that were in frequent use by the `cut`."""

    days: dict[date, int] = {}
    cut: date = date.max
    basis: str = ""  # a hash of the terms that people gave
    terms: list[Term] = []
    common: bytes = b""


def cut_of(days: Mapping[date, int]) -> date:
    """The day by which the archive reached the last size in a fixed series."""
    if (documents := sum(days.values())) < LARGE:
        return date.max
    size = _settled_of(documents)
    reached = zip(sorted(days), accumulate(days[day] for day in sorted(days)), strict=True)
    return next(day for day, count in reached if count >= size)


def cuts_at(revisions: Sequence[date], published: Sequence[date]) -> set[date]:
    """Where each revision will cut an archive of these documents."""
    days = sorted(published)
    counts = (bisect_right(days, revision) for revision in revisions)
    return {days[_settled_of(count) - 1] for count in counts if count >= LARGE}


def _settled_of(documents: int) -> int:
    return min(documents, ceil(LARGE * _GROWTH ** int(log(documents / LARGE, _GROWTH))))


def _split(documents: Dated, cut: date) -> list[list[str]]:
    return [[v for v in documents if (documents[v] > cut) == late] for late in (False, True)]


class Stock:
    def __init__(self, shelf: Shelf, encoder: Path | None) -> None:
        self.shelf, self._empty = shelf, tally([])
        self.counts, self._knowledge = Counts(shelf, self._empty), Knowledge(encoder)
        stored = shelf["settled"]
        self._settled = msgspec.msgpack.decode(stored, type=_Settled) if stored else _Settled()
        self._recent = unpacked(shelf["recent"]) if shelf["recent"] else self._empty
        self._knowledge.learn(shelf["known of recent"])

    def turn_over(
        self, arriving: Dated, leaving: Dated, tallied: Tally, after: Callable[[date], list[str]]
    ) -> None:
        """`after` gives the documents that were published after a day, and count before and now."""
        settled = self._settled
        days = Counter(settled.days) + Counter(arriving.values()) - Counter(leaving.values())
        cut = cut_of(days)
        (old, new), (old_gone, new_gone) = (
            [summed([self._empty, *tallied(part)]) for part in _split(side, cut)]
            for side in (arriving, leaving)
        )
        self.counts.add(summed([old, new, negated(old_gone), negated(new_gone)]))
        if cut == settled.cut:
            self._recent = summed([self._recent, new, negated(new_gone)])
        else:
            self._recent = summed([new, *tallied(after(cut))])
        if cut != settled.cut or any(day <= cut for day in (*arriving.values(), *leaving.values())):
            settled.basis = ""
        settled.days, settled.cut = dict(sorted(days.items())), cut
        self.shelf["recent"] = packed(self._recent)

    def terms(self, listed: Sequence[Term], decided: Sequence[Term]) -> list[Term]:
        settled, basis = self._settled, digest(repr(listed), *(term.name for term in decided))
        if settled.basis != basis:
            found = self._of_the_settled(listed, decided)
            settled.basis, settled.terms = basis, found.terms()
            settled.common = found.survey.ids[found.survey.frequent].astype("<u4").tobytes()
            self.shelf["known of settled"] = self._knowledge.take_notes()
        found_since = self._of_the_recent(decided).terms() if len(self._recent["spellings"]) else []
        terms = [*settled.terms, *found_since[len(settled.terms) :]]
        self.shelf["known of recent"] = self._knowledge.take_notes()
        self.shelf["settled"] = msgspec.msgpack.encode(settled)
        return terms

    def discoveries(self, listed: Sequence[Term], decided: Sequence[Term]) -> list[Discovery]:
        """How the terms were found: the settled ones, then any new ones."""
        recent = [self._of_the_recent(decided)] if len(self._recent["spellings"]) else []
        return [self._of_the_settled(listed, decided), *recent]

    def _of_the_settled(self, listed: Sequence[Term], decided: Sequence[Term]) -> Discovery:
        self._knowledge.learn(self.shelf["known of settled"])
        tables = summed([self.counts.tables(), negated(self._recent)])
        return Discovery(listed, tables, self._knowledge, decided)

    def _of_the_recent(self, decided: Sequence[Term]) -> Discovery:
        common = np.frombuffer(self._settled.common, "<u4")
        return Discovery(self._settled.terms, self._recent, self._knowledge, decided, common=common)
