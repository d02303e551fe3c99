"""The tree at one revision, and how it changes."""

from dataclasses import dataclass
from datetime import date
from math import log2
from typing import Any

Moment = date | int | None
"""A date, for the last revision on or before it; a revision's number; or None for the latest."""


@dataclass(frozen=True)
class Revision:
    number: int
    as_of: date
    documents: int
    placed: int
    unplaced: int


@dataclass(frozen=True)
class Edge:
    """An unplaced term has no `parent` and no `confidence`. Its weight is its mentions.

    `also` are the names of its further parents, sorted.
    """

    as_of: date
    child: str
    parent: str | None
    weight: float
    confidence: float | None
    basis: str
    since: date | None
    also: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tree:
    """The edges below `top` at one revision, sorted by child."""

    top: str
    as_of: date
    revision: int
    edges: tuple[Edge, ...]

    @property
    def parents(self) -> dict[str, str]:
        return {edge.child: edge.parent for edge in self.edges if edge.parent is not None}

    def _repr_html_(self) -> str:
        from graphkb.results.notebook import tree_html

        return tree_html(self)


@dataclass(frozen=True)
class Interval:
    """Half-open: the edge held from `valid_from` up to the day before `valid_to`."""

    parent: str
    valid_from: date
    valid_to: date | None
    reason: str | None
    basis: str
    from_revision: int
    to_revision: int | None


@dataclass(frozen=True)
class Reading:
    revision: int
    as_of: date
    status: str
    weight: float
    confidence: float | None


@dataclass(frozen=True)
class History:
    """`also` are the intervals of its further parents."""

    term: str
    parents: tuple[Interval, ...]
    readings: tuple[Reading, ...]
    also: tuple[Interval, ...] = ()


@dataclass(frozen=True)
class Change:
    """`change` is new, moved, ended or revived. A missing parent is absent or unplaced."""

    change: str
    term: str
    old_parent: str | None
    new_parent: str | None
    reason: str | None


@dataclass(frozen=True)
class Diff:
    """`start` is None where the comparison begins before the first revision."""

    start: date | None
    end: date
    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Trend:
    """A term's weights at the last few revisions, and what the last update did to it."""

    weights: tuple[float, ...]
    change: str | None


@dataclass(frozen=True)
class Listing:
    """A term of the vocabulary. `origin` is listed, kind (of the root) or apart."""

    term: str
    aliases: tuple[str, ...]
    origin: str
    documents: int
    confidence: float | None

    @property
    def score(self) -> float:
        """How well attested it is, times how sure its place in the tree is."""
        return round(log2(1 + self.documents) * (self.confidence or 0), 2)


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]
