"""All that a taxonomy knows of its terms and claims, summed over the documents that count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from math import fsum, inf
from sys import intern
from typing import NamedTuple, TypeVar

from graphkb.induction.names import Names
from graphkb.induction.votes import NO_VOTES, Tally
from graphkb.model import GIVEN, Entry, Findings, Pair, digest
from graphkb.model.settings import GONE
from graphkb.vocabulary.ruling import Ruling

T = TypeVar("T")

WHOLE = 100  # the attention that a document gives to the term it mentions most
_PARTNERS = 12  # of a document's terms, the most mentioned count as company for the others
_PINNED = 1e6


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

    def mentions(self, day: date, half_life_days: float | None) -> float:
        """The decayed mentions on a day. A document counts for at most 1."""
        left = _decayed(self.attention, day.toordinal(), half_life_days) / WHOLE
        return left if left >= GONE else 0.0

    def documents_until(self, day: date, half_life_days: float | None) -> float:
        """The decayed number of documents that had mentioned the term by a day."""
        return _decayed(self.days, day.toordinal(), half_life_days)


def _decayed(by_day: Mapping[int, int], end: int, half_life_days: float | None) -> float:
    half_life = half_life_days or inf
    return fsum(n * 0.5 ** ((end - d) / half_life) for d, n in by_day.items() if d <= end)


class Contribution(NamedTuple):
    """What one document's findings were before a revision, and are after it, if it counts then."""

    version: str
    published: date
    before: Findings | None
    after: Findings | None

    @property
    def is_a_change(self) -> bool:
        """The order of the mentions matters too, as it settles ties."""
        before, after = self[2:]
        return before != after or bool(before and after and [*before.mentions] != [*after.mentions])

    def news(self) -> Findings | None:
        """What it says that it did not say before."""
        if not (self.before and self.after):
            return self.after
        old, new = self.before, self.after
        return replace(
            new,
            mentions={term: n for term, n in new.mentions.items() if term not in old.mentions},
            statements=tuple(said for said in new.statements if said not in old.statements),
            contexts=tuple(context for context in new.contexts if context not in old.contexts),
        )

    def restated(self) -> set[Pair]:
        """The claims of which it now says something else."""
        before, after = (set(side.statements if side else ()) for side in self[2:])
        return {(said.child, said.parent) for said in before ^ after}


class Score(NamedTuple):
    """`confidence` is the chance that the child is below the parent, and `share` directly so."""

    signals: Iterable[float]
    veto: str | None
    confidence: float
    basis: str
    share: float = 1.0

    def mark(self, threshold: float) -> int:
        """Tells it from the stored one, which then need not be read."""
        return int(digest(repr((*self, threshold)))[:15], 16)


@dataclass(slots=True)
class Claim:
    """A candidate edge. It has no `score` while it is not in the running."""

    names: Mapping[str, float] = field(default_factory=dict)  # signals from the two names
    tally: Tally = NO_VOTES
    score: Score | None = None
    mark: int | None = None  # that of the stored score
    eligible: bool = False  # whether that met the threshold

    @property
    def veto(self) -> str | None:
        return self.score.veto if self.score else None


@dataclass
class Ledger:
    """Of the `documents`, so many are `mentioning` a term."""

    root: str
    entries: Sequence[Entry]
    documents: int = 0
    mentioning: int = 0
    ruling: Ruling = field(default_factory=Ruling)
    profiles: defaultdict[str, Profile] = field(default_factory=lambda: defaultdict(Profile))
    claims: dict[Pair, Claim] = field(default_factory=dict)

    @cached_property
    def names(self) -> Names:
        return Names(self.entries)

    @cached_property
    def pins(self) -> dict[str, str]:
        """Those between terms that are in the vocabulary."""
        known = {entry.id for entry in self.entries}
        return {c: p for c, p in self.ruling.pins.items() if {c, p} <= known and c != self.root}

    def under(self, ruling: Ruling) -> "Ledger":
        """The same with other decisions. What is known of the names is kept."""
        ledger = replace(self, ruling=ruling)
        if "names" in vars(self):
            ledger.names = self.names
        return ledger

    def with_pins(self, weights: Mapping[Pair, float]) -> dict[Pair, float]:
        """A pin outweighs all else, so that a cycle through it is cut elsewhere."""
        free = {pair: weight for pair, weight in weights.items() if pair[0] not in self.pins}
        return free | dict.fromkeys(self.pins.items(), _PINNED)

    @property
    def given(self) -> set[str]:
        """The terms that had a parent in the starting taxonomy."""
        return {child for (child, _), claim in self.claims.items() if GIVEN in claim.names}

    @property
    def curated(self) -> set[Pair]:
        """The starting taxonomy's edges. Only a person ends one."""
        given = {pair for pair, claim in self.claims.items() if GIVEN in claim.names}
        return given - self.ruling.rejected

    @property
    def scores(self) -> dict[Pair, Score]:
        return {pair: claim.score for pair, claim in self.claims.items() if claim.score}

    def claim(self, pair: Pair) -> Claim:
        return self.claims.get(pair) or self.claims.setdefault(pair, Claim())

    def count(self, published: date, findings: Findings, sign: int = 1) -> None:
        """Add a document's counts, or with a sign of -1 take them out."""
        day, mentions = published.toordinal(), findings.mentions
        self.documents += 0 if findings.outside else sign
        self.mentioning += sign * bool(mentions)
        ranked = sorted(mentions, key=lambda term: -mentions[term])
        company = {other: f"={other}" for other in ranked[:_PARTNERS]}
        for term, count in mentions.items():
            profile = self.profiles[term]
            partners = (link for other, link in company.items() if other != term)
            _add(profile.days, [day], sign)
            _add(profile.attention, [day], sign * max(1, WHOLE * count // mentions[ranked[0]]))
            _add(profile.links, map(intern, (*findings.links.get(term, ()), *partners)), sign)
        for term, verb, thing in findings.contexts:
            _add(self.profiles[term].contexts, [(verb, thing, day)], sign)


def _add(counter: Counter[T], keys: Iterable[T], amount: int) -> None:
    for key in keys:
        if total := counter.get(key, 0) + amount:
            counter[key] = total
        else:
            del counter[key]
