"""All that a taxonomy knows of its terms and claims, summed over the documents that count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from math import fsum, inf
from typing import TypeVar

from graphkb.induction.names import Names
from graphkb.induction.votes import Tally
from graphkb.model import GIVEN, Entry, Findings, Pair
from graphkb.vocabulary.ruling import Ruling

T = TypeVar("T")

WHOLE = 100  # the attention that a document gives to the term it mentions most
_PARTNERS = 12  # of a document's terms, the most mentioned count as company for the others


@dataclass
class Profile:
    """Whole-number counts about one term, so that a document can be taken out again exactly.

    Days are ordinals. `links` has those of `Findings`, and "=id" for a term in the same document.
    """

    days: Counter[int] = field(default_factory=Counter)
    attention: Counter[int] = field(default_factory=Counter)
    links: Counter[str] = field(default_factory=Counter)
    contexts: Counter[tuple[str, str, int]] = field(default_factory=Counter)  # verb, object, day

    @property
    def documents(self) -> int:
        return self.days.total()

    @property
    def first_seen(self) -> date | None:
        return date.fromordinal(min(self.days)) if self.days else None

    @property
    def last_seen(self) -> date | None:
        return date.fromordinal(max(self.days)) if self.days else None

    def mentions_then(self, half_life_days: float | None) -> float:
        """The decayed mentions on the day of the last one. A document counts for at most 1."""
        return _decayed(self.attention, max(self.days, default=0), half_life_days) / WHOLE

    def documents_until(self, day: date, half_life_days: float | None) -> float:
        """The decayed number of documents that had mentioned the term by a day."""
        return _decayed(self.days, day.toordinal(), half_life_days)


def _decayed(by_day: Mapping[int, int], end: int, half_life_days: float | None) -> float:
    half_life = half_life_days or inf
    return fsum(n * 0.5 ** ((end - d) / half_life) for d, n in by_day.items() if d <= end)


@dataclass
class Claim:
    """A candidate edge. `signals` is None while it is not in the running."""

    names: Mapping[str, float] = field(default_factory=dict)  # signals from the two names
    tally: Tally = field(default_factory=Tally)
    signals: list[float] | None = None
    veto: str | None = None


@dataclass
class Ledger:
    root: str
    entries: tuple[Entry, ...]
    documents: int = 0
    ruling: Ruling = field(default_factory=Ruling)
    profiles: defaultdict[str, Profile] = field(default_factory=lambda: defaultdict(Profile))
    claims: defaultdict[Pair, Claim] = field(default_factory=lambda: defaultdict(Claim))

    @cached_property
    def names(self) -> Names:
        return Names(self.entries)

    @cached_property
    def pins(self) -> dict[str, str]:
        """Those between terms that are in the vocabulary."""
        known = {entry.id for entry in self.entries}
        return {c: p for c, p in self.ruling.pins.items() if {c, p} <= known and c != self.root}

    @property
    def given(self) -> set[str]:
        """The terms that had a parent in the starting taxonomy."""
        return {child for (child, _), claim in self.claims.items() if GIVEN in claim.names}

    def count(self, published: date, findings: Findings, sign: int = 1) -> None:
        """Add a document's counts, or with a sign of -1 take them out."""
        self.documents += 0 if findings.outside else sign
        day, mentions = published.toordinal(), findings.mentions
        ranked = sorted(mentions, key=lambda term: (-mentions[term], term))
        for term, count in mentions.items():
            profile = self.profiles[term]
            partners = (f"={other}" for other in ranked[:_PARTNERS] if other != term)
            _add(profile.days, [day], sign)
            _add(profile.attention, [day], sign * max(1, WHOLE * count // mentions[ranked[0]]))
            _add(profile.links, (*findings.links.get(term, ()), *partners), sign)
        for term, verb, thing in findings.contexts:
            _add(self.profiles[term].contexts, [(verb, thing, day)], sign)


def _add(counter: Counter[T], keys: Iterable[T], amount: int) -> None:
    for key in keys:
        if total := counter.get(key, 0) + amount:
            counter[key] = total
        else:
            del counter[key]
