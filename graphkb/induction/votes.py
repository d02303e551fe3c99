"""Adds up the evidence about one claim."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from graphkb.model import UNDATED, Statement, digest
from graphkb.model.settings import FAINTEST, decay

COPY_DAYS = 7


class Ballot(NamedTuple):
    """One piece of evidence. The fields are in the order that decides which copy is first."""

    published: date
    document: str
    fingerprint: str
    date: date
    pattern: str
    stance: str
    outside: bool = False


@dataclass(frozen=True)
class Tally:
    """`support` is the decayed sum of the votes, which Cypher keeps at the taxonomy's date.

    Votes from `outside` the corpus are kept apart, as their dates. `patterns` counts both kinds.
    """

    votes: int = 0
    support: float = 0.0
    last_stated: date | None = None
    denied: bool = False
    patterns: Mapping[str, int] = field(default_factory=dict)
    last_published: date | None = None
    doubts: int = 0  # statements of any other stance
    outside: tuple[date, ...] = ()

    @property
    def all_votes(self) -> int:
        return self.votes + len(self.outside)

    @property
    def is_spoken_of(self) -> bool:
        return bool(self.all_votes or self.doubts)

    def outside_days(self, undated: date) -> list[date]:
        """The dates of the outside votes, where those that have none are given this one."""
        return [undated if day == UNDATED else day for day in self.outside]

    def with_outside(self, undated: date, as_of: date, half_life_days: float | None) -> "Tally":
        """With the outside votes as ordinary ones."""
        if not self.outside:
            return self
        support = self.support + _support(self.outside_days(undated), as_of, half_life_days)
        return replace(self, votes=self.all_votes, support=support, outside=())


NO_VOTES = Tally()


def _support(votes: Sequence[date], as_of: date, half_life_days: float | None) -> float:
    return max(FAINTEST, sum(decay(day, as_of, half_life_days) for day in votes)) if votes else 0.0


def fingerprint(sentence: str) -> str:
    """Equal for copies of a sentence, whatever a site did to its punctuation and case."""
    return digest("".join(filter(str.isalnum, sentence.casefold())))


def ballot_of(said: Statement, published: date, document: str, outside: bool) -> Ballot:
    copy = fingerprint(said.text)
    return Ballot(published, document, copy, said.date, said.pattern, said.stance, outside)


def tally(ballots: Iterable[Ballot], as_of: date, half_life_days: float | None) -> Tally:
    """One vote a document, and none for a copy."""
    originals = list(_without_copies(ballots))
    asserted = [ballot for ballot in originals if ballot.stance == "asserted"]
    own = [ballot for ballot in asserted if not ballot.outside]
    votes = _newest_by_document(own)
    patterns = Counter(pattern for _, pattern in {(b.document, b.pattern) for b in asserted})
    return Tally(
        votes=len(votes),
        support=_support(votes, as_of, half_life_days),
        last_stated=max(votes, default=None),
        denied=_is_denied(originals, _newest_by_document(asserted), half_life_days),
        patterns=dict(sorted(patterns.items())),
        last_published=max((ballot.published for ballot in own), default=None),
        doubts=len(originals) - len(asserted),
        outside=tuple(_newest_by_document(ballot for ballot in asserted if ballot.outside)),
    )


def _without_copies(ballots: Iterable[Ballot]) -> Iterator[Ballot]:
    """From outside, a sentence never counts again: a search finds mirrors, and the corpus too."""
    counted: dict[str, date] = {}
    for ballot in sorted(ballots, key=lambda ballot: (ballot.outside, ballot)):
        first = counted.get(ballot.fingerprint)
        if first is None or (not ballot.outside and (ballot.published - first).days > COPY_DAYS):
            counted[ballot.fingerprint] = ballot.published
            yield ballot


def _newest_by_document(ballots: Iterable[Ballot]) -> list[date]:
    return sorted({b.document: b.date for b in sorted(ballots, key=lambda b: b.date)}.values())


def _is_denied(ballots: list[Ballot], votes: list[date], half_life_days: float | None) -> bool:
    """A later "no longer" ends a claim. A later "not" must also match half of its support."""
    later = [b for b in ballots if not votes or b.date > votes[-1]]
    if any(ballot.stance == "former" for ballot in later):
        return True
    against = _newest_by_document(b for b in later if b.stance in ("negated", "denied"))
    if not against:
        return False
    pro, contra = (
        sum(decay(day, against[-1], half_life_days) for day in days) for days in (votes, against)
    )
    return round(2 * contra - pro, 9) >= 0
