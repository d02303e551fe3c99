"""Places a date that lacks its year or week, by the publication date and the words around it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from graphkb.temporal.periods import Period

_FUTURE = re.compile(
    r"\b(?:will|won't|would|shall|due(?! to (?:its|the|an?) )|scheduled|slated|expect(?:s|ed) to"
    r"|supposed to|plan(?:s|ned|ning) to|intends?|payable|effective|expires?|matur(?:e|es|ing)"
    r"|deadline|upcoming|hopes?|(?:postponed|extended) (?:to|until)|ahead of|(?:is|are) (?:set "
    r"|going )?to|to be(?:gin)?|begins|starts|(?:re)?opens|takes|meets?|arrives|departs|resumes"
    r"|convenes|launches|(?:is|are) (?:planned|set|expected))\b|'ll\b"
)
_PAST = re.compile(r"\b(?:was|were|had|since|began|said|told|as of|\w{3,}ed)\b")
_PAST_AGAIN = re.compile(r"\b(?:said|was|were|had|announced|told|(?:after|that|which) .*ed)\b")
_CLAUSE_END = re.compile(r"[.!?]\s+(?=[A-Z\"“])|\n")
_REACH = 160


@dataclass(frozen=True)
class Context:
    """`named` are the last few periods that the text named, the latest first."""

    text: str
    start: int
    end: int
    published: date
    named: Sequence[Period]

    @property
    def before(self) -> str:
        """The sentence up to the expression, in lower case."""
        return _CLAUSE_END.split(self.text[max(0, self.start - _REACH) : self.start])[-1].lower()

    @property
    def after(self) -> str:
        return _CLAUSE_END.split(self.text[self.end : self.end + _REACH])[0]

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    def direction(self) -> int:
        """1 where the clause looks ahead, -1 where it looks back, and 0 where it does not say."""
        if re.search(r"\b(?:since|as of|ended|said)\s+(?:\w+\s+)?$", self.before):
            return -1
        clause = self.before
        if len(clause.split()) <= 3:  # the expression opens its sentence, so the verb follows
            clause += " ".join(self.after.lower().split()[:8])
        ahead = [found.end() for found in _FUTURE.finditer(clause)]
        planned_once = re.search(r"\b(?:had been|was|were) (?:\w+ly )?(?:due|sched|exp)", clause)
        if ahead and not planned_once and not _PAST_AGAIN.search(clause[ahead[-1] :]):
            return 1
        return -1 if _PAST.search(clause) else 0

    def nearest(self, candidate: Callable[[int], Period], word: str | None = None) -> Period:
        """Choose among the periods of a name, such as all Marches. `candidate(0)` is this year's.

        `word` is what stood before the name: last, next, this or the like.
        """
        day = self.published
        periods = [candidate(n) for n in (-2, -1, 0, 1)]
        past = [p for p in periods if p.first <= day][-1]
        coming = next(p for p in periods if p.last >= day)
        if word in ("last", "past", "this past", "previous"):
            return [p for p in periods if p.last < day][-1]
        if word in ("next", "coming", "this coming", "following"):
            return next(p for p in periods if p.first > day)
        back, ahead = (day - past.last).days, (coming.first - day).days
        if word == "this" and periods[2].precision != "day":
            return past if back <= 0 else periods[2]
        # Against the direction of its clause, a period has to be much the nearer to be chosen.
        bias = {1: 12.0, 0: 0.6, -1: 0.15}[self.direction()]
        if past.precision == "quarter":  # its figures are still awaited when it has ended
            bias = min(bias, 1.0)
        return coming if ahead < back * bias else past
