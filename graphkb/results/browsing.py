"""The parts of a tree, for those who cannot take it whole. Each says which revision it is of."""

from dataclasses import dataclass
from datetime import date

from graphkb.model import Decision
from graphkb.results.explanations import Passage, Quote
from graphkb.results.trees import Change, History

MOST_QUOTES = 5  # wordings, for an edge at a glance
MOST_LEADERS = 5
UNPLACED = ""  # stands in for the parent of the terms that have none


@dataclass(frozen=True)
class Node:
    """`status` is root, placed, unplaced or absent. A term that has just left keeps its `parent`.

    `change` and `changes_below` compare with an earlier revision, if one was given.
    """

    term: str
    status: str
    parent: str | None
    weight: float
    children: int
    change: str | None
    changes_below: int


@dataclass(frozen=True)
class Absentee:
    """A term that is not in the tree, with the last date on which it ever is."""

    term: str
    last_seen: date | None


@dataclass(frozen=True)
class Matches:
    """The best of `total` terms of the tree, what is `above` them, and matches outside it."""

    revision: int
    as_of: date
    total: int
    offset: int
    terms: tuple[Node, ...]
    above: tuple[Node, ...]
    absent: tuple[Absentee, ...]


@dataclass(frozen=True)
class Top:
    """`unplaced` holds the terms with no parent. `way` leads down to a term that was asked for.

    `heaviest` is the greatest weight but the root's.
    """

    revision: int
    as_of: date
    root: Node
    unplaced: Node
    heaviest: float
    way: tuple[Node, ...]


@dataclass(frozen=True)
class Branch:
    """Some of a term's `total` children, heaviest first, and a few later ones with changes."""

    term: str
    total: int
    offset: int
    children: tuple[Node, ...]
    changed: tuple[Node, ...]


@dataclass(frozen=True)
class Branches:
    revision: int
    as_of: date
    branches: tuple[Branch, ...]


@dataclass(frozen=True)
class ChangeGroup:
    """Some of the `total` changes of one kind, the heaviest terms first."""

    change: str
    total: int
    offset: int
    changes: tuple[Change, ...]


@dataclass(frozen=True)
class ChangeGroups:
    revision: int
    as_of: date
    groups: tuple[ChangeGroup, ...]


@dataclass(frozen=True)
class Rival:
    parent: str
    confidence: float
    outcome: str


@dataclass(frozen=True)
class TermPage:
    """`path` leads from the root to its parent. The `decisions` are those in force today."""

    revision: int
    as_of: date
    term: str
    aliases: tuple[str, ...]
    status: str
    path: tuple[str, ...]
    weight: float
    confidence: float | None
    basis: str | None
    rivals: tuple[Rival, ...]
    decisions: tuple[Decision, ...]
    history: History


@dataclass(frozen=True)
class Grounds:
    """The newest wordings of an edge's `total` statements. The rest is as in an `Explanation`."""

    revision: int
    as_of: date
    total: int
    quotes: tuple[Quote, ...]
    rule: str | None = None
    wordnet: str | None = None
    related: tuple[Passage, ...] = ()


@dataclass(frozen=True)
class Leader:
    """A child's rank by weight among its siblings, on each date that has a revision."""

    term: str
    ranks: tuple[int | None, ...]


@dataclass(frozen=True)
class Leaders:
    revision: int
    as_of: date
    leaders: tuple[Leader, ...]
