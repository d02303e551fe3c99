"""Documents by their terms, and terms through time."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from graphkb.model import Precision
from graphkb.results.trees import Diff

Direction = Literal["new", "rising", "falling", "gone"]


@dataclass(frozen=True)
class Mark:
    """The characters of a sentence that name a term."""

    start: int
    end: int
    term: str


@dataclass(frozen=True)
class Hit:
    """A document, with those of the wanted `terms` that it mentions, and a sentence that does.

    Only evidence from outside the corpus can lack the day on which it was `published`.
    """

    id: str
    source: str
    published: date | None
    precision: Precision
    title: str
    url: str
    terms: tuple[str, ...]
    sentence: str
    spans: tuple[Mark, ...]
    file: str = field(default="", compare=False)  # its name alone


@dataclass(frozen=True)
class Hits:
    """One page of `total` documents, newest first, after the first `offset` of them."""

    total: int
    offset: int
    documents: tuple[Hit, ...]


@dataclass(frozen=True)
class Shift:
    """So many `documents` mention a term or anything below it, where its past `expected` others.

    `strength` is -log10 of the chance of so great a change. `course` has its documents in each
    of the earlier periods, and last in this one.
    """

    term: str
    trend: Direction
    parent: str | None
    documents: int
    expected: float
    strength: float
    course: tuple[int, ...]
    quote: Hit | None = None


@dataclass(frozen=True)
class Shifts:
    """The `documents` from `start` to `end`, against the `past_documents` since `past_start`.

    Each list has the strongest first. `rising` includes the `new` terms that several documents
    mention, and `falling` those that are `gone`. `left_out` counts what the limit cut, by trend.
    Classes are those of the tree on `tree_as_of`, which is None before the first revision.
    """

    start: date
    end: date
    documents: int
    past_start: date
    past_documents: int
    tree_as_of: date | None
    rising: tuple[Shift, ...]
    new: tuple[Shift, ...]
    falling: tuple[Shift, ...]
    gone: tuple[Shift, ...]
    left_out: Mapping[Direction, int]

    def of(self, trend: Direction) -> list[Shift]:
        """Those with just this trend."""
        return [shift for shift in getattr(self, trend) if shift.trend == trend]


@dataclass(frozen=True)
class Count:
    """Of `all_documents` in a period, so many mention a term or anything below it, or `itself`.

    `members` has the same as `documents` for each of its children.
    """

    start: date
    end: date
    documents: int
    itself: int
    all_documents: int
    members: Mapping[str, int]


@dataclass(frozen=True)
class Counts:
    term: str
    step: str
    periods: tuple[Count, ...]


@dataclass(frozen=True)
class QuotedDiff(Diff):
    """`quotes` has one for each changed term of which any document speaks."""

    quotes: Mapping[str, Hit]
