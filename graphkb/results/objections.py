"""Why a term is not under some other parent."""

from dataclasses import dataclass
from datetime import date

from graphkb.model import Decision
from graphkb.results.explanations import Passage, Quote
from graphkb.results.trees import Interval


@dataclass(frozen=True)
class Objection:
    """One answer, as a `kind` for programs and as `text` for people.

    Where the parent is above the term after all, `kind` is parent, further parent or ancestor.
    Else it is root, term absent, cycle, rejected, pinned, denied, lapsed, starting taxonomy, below
    the threshold, too general, outranked, no candidate, not recorded, paper, or parent absent.
    """

    kind: str
    text: str


@dataclass(frozen=True)
class Contest:
    """What one signal adds to the merit of the term's parent, and to that of the other."""

    signal: str
    winner: float
    other: float


@dataclass(frozen=True)
class Company:
    """The `documents` that mention both terms. Of the newest `examined`, `sharing` do so in one
    sentence, and `sentences` are a few of those."""

    documents: int
    examined: int
    sharing: int
    sentences: tuple[Passage, ...]


@dataclass(frozen=True)
class WhyNot:
    """`reasons` has the decisive one first. `winner` is the parent that the term has.

    A confidence is the chance that a parent is true, and a share that it is the direct one. Shares
    and `signals` are known for the last revision only, which `is_current` tells. `company` is
    given where no statement can be quoted. `held` are the times when `parent` was the term's.
    `command` would pin it today, and is None where a pin would be refused or is in force.
    """

    term: str
    parent: str
    as_of: date
    is_current: bool
    reasons: tuple[Objection, ...]
    winner: str | None
    confidence: float | None
    share: float | None
    winner_confidence: float | None
    winner_share: float | None
    signals: tuple[Contest, ...]
    quotes: tuple[Quote, ...]
    winner_quotes: tuple[Quote, ...]
    company: Company | None
    held: tuple[Interval, ...]
    decisions: tuple[Decision, ...]
    command: str | None
