"""The plain values that come out of a taxonomy. Terms are given by name."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from math import log2
from typing import Any

from graphkb.model import Decision, Outside, Precision, Refusal

Moment = date | int | None
"""A date, for the last revision on or before it; a revision's number; or None for the latest."""

MOST_RELATED = 3  # sentences, for an edge that none asserts


@dataclass(frozen=True)
class Glimpse:
    """A document as it was read. `excerpt` is the start and the end of its text."""

    file: str
    line: int | None
    published: date | None
    title: str
    characters: int
    excerpt: str


@dataclass(frozen=True)
class FileKind:
    """`columns` gives the header or key that each field was taken from.

    `glimpses` are of the first, the shortest and the longest of the `documents`.
    """

    format: str
    columns: Mapping[str, str]
    files: int
    documents: int = 0
    without_text: int = 0
    glimpses: tuple[Glimpse, ...] = ()


@dataclass(frozen=True)
class Preview:
    """What a dry run understood. `changes` come from the `tried` documents, maybe a sample."""

    files: tuple[FileKind, ...]
    first: date | None
    last: date | None
    undated: int
    tried: int
    changes: tuple["Change", ...]


@dataclass(frozen=True)
class Searched:
    """`queries` are those that the budget could pay for, and `terms` all that they name."""

    host: str
    terms: tuple[str, ...]
    queries: tuple[str, ...]
    requests: int = 0
    answered: int = 0
    snippets: int = 0  # the new ones
    fault: str | None = None


@dataclass(frozen=True)
class Summary:
    """What a build or an update did. `read` is `new + unchanged + changed + refused`.

    `background` of those were background documents. An update has the `diff` of all its revisions.
    """

    name: str
    as_of: date | None
    read: int
    new: int
    unchanged: int
    changed: int
    refused: int
    waiting: int
    revisions: int
    placed: int
    unplaced: int
    corrected: tuple[str, ...]
    refusals: tuple[Refusal, ...]
    preview: Preview | None = None
    background: int = 0
    search: Searched | None = None
    diff: "Diff | None" = None
    advice: str = ""  # why discovery found few terms, and what to try


@dataclass(frozen=True)
class Info:
    name: str
    root: str
    as_of: date | None
    revisions: int
    documents: int
    placed: int
    unplaced: int
    half_life_days: float | None
    state: str  # ready, building or dropping


@dataclass(frozen=True)
class Revision:
    number: int
    as_of: date
    documents: int
    placed: int
    unplaced: int


@dataclass(frozen=True)
class Edge:
    """An unplaced term has no `parent` and no `confidence`. Its weight is its mentions."""

    as_of: date
    child: str
    parent: str | None
    weight: float
    confidence: float | None
    basis: str
    since: date | None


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


@dataclass(frozen=True)
class RunnerUp:
    parent: str
    confidence: float
    outcome: str
    quotes: tuple[Quote, ...]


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


@dataclass(frozen=True)
class Reading:
    revision: int
    as_of: date
    status: str
    weight: float
    confidence: float | None


@dataclass(frozen=True)
class History:
    term: str
    parents: tuple[Interval, ...]
    readings: tuple[Reading, ...]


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
class Measure:
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Evaluation:
    """A tree against a gold. `true_edges` is the share whose parent is a gold parent or ancestor.

    `obsolete` is the share of all edges ever made that have ended. `top_terms` needs a trend file.
    """

    as_of: date
    terms: int
    mean_depth: float
    greatest_depth: int
    edges: Measure
    ancestors: Measure
    true_edges: float
    obsolete: float
    top_terms: Measure | None
    unknown_terms: tuple[str, ...]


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
class Decided:
    """The decisions that were recorded, and what they changed.

    `replaced` are the earlier ones that they overrule, such as another pin of the same term.
    """

    decisions: tuple[Decision, ...]
    diff: Diff
    replaced: tuple[Decision, ...] = ()


@dataclass(frozen=True)
class Retraction:
    """`scrubbed` is whether a purge reached Neo4j's files, as it does on the managed server."""

    documents: int
    diff: Diff
    scrubbed: bool = False


@dataclass(frozen=True)
class Doubt:
    """`kind` is contradiction, close call, doubtful, unplaced or duplicate.

    `other` is a parent, or the twin. It is empty for an unplaced term with no likely parent.
    """

    kind: str
    term: str
    other: str
    note: str
    weight: float


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]


@dataclass(frozen=True)
class Trend:
    """A term's weights at the last few revisions, and what the last update did to it."""

    weights: tuple[float, ...]
    change: str | None


@dataclass(frozen=True)
class Suggestion:
    """A possible root. `members` counts those that sentences name; a build finds more."""

    root: str
    examples: tuple[str, ...]
    members: int
