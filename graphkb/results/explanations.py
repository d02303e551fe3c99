"""Why a term is where it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from graphkb.model import Decision, Outside, Precision
from graphkb.results.trees import Interval

MOST_RELATED = 3  # sentences, for an edge that none asserts


@dataclass(frozen=True)
class Quote:
    """`date` is the sentence's. `date_origin` is document, sentence or carried.

    Evidence from `outside` may have no dates. An undated snippet's `published` is its retrieval.
    """

    published: date | None
    date: date | None
    precision: Precision
    date_origin: str
    text: str
    pattern: str
    stance: str
    source: str
    document: str
    title: str
    url: str
    outside: Outside | None = None
    file: str = field(default="", compare=False)  # its name alone

    @property
    def asserts(self) -> bool:
        """In words that can still be read."""
        return self.stance == "asserted" and bool(self.text)


@dataclass(frozen=True)
class Passage:
    """A sentence that bears on an edge, and is no statement of it. The date is its document's.

    `bearing` is what it has beside the child: the parent, a cue (a word for the parent) or a
    sibling. Else it names a member of the child, or is a bare mention. `names` are those terms or
    words.
    """

    published: date
    precision: Precision
    text: str
    bearing: str
    names: tuple[str, ...]
    source: str
    document: str
    title: str
    url: str
    file: str = field(default="", compare=False)  # its name alone


@dataclass(frozen=True)
class RunnerUp:
    parent: str
    confidence: float
    outcome: str
    quotes: tuple[Quote, ...]


@dataclass(frozen=True)
class FurtherParent:
    """A parent beside the main one. `basis` is patterns or starting taxonomy."""

    parent: str
    since: date
    basis: str
    quotes: tuple[Quote, ...]


@dataclass(frozen=True)
class Explanation:
    """`status` is placed, unplaced, root or absent. `ended` is the last edge, if none holds.

    Where none of the `quotes` asserts the edge, `related` has the best sentences that bear on it,
    and `wordnet` what WordNet says for it.
    """

    term: str
    as_of: date
    status: str
    parent: str | None = None
    since: date | None = None
    confidence: float | None = None
    weight: float = 0.0
    basis: str | None = None
    rule: str | None = None
    last_mentioned: date | None = None
    fades_on: date | None = None
    contributions: Mapping[str, float] | None = None
    quotes: tuple[Quote, ...] = ()
    runners_up: tuple[RunnerUp, ...] = ()
    ended: Interval | None = None
    decisions: tuple[Decision, ...] = ()  # those in force today that concern the term
    related: tuple[Passage, ...] = ()
    wordnet: str | None = None
    also: tuple[FurtherParent, ...] = ()
