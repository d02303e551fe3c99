"""What needs a person, and what their corrections did."""

from dataclasses import dataclass
from datetime import date

from graphkb.model import Decision
from graphkb.results.explanations import Explanation
from graphkb.results.trees import Diff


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
    """`kind` is contradiction, close call, doubtful, unplaced, duplicate, or just an edge.

    `other` is a parent, or the twin. It is empty for an unplaced term with no likely parent.
    """

    kind: str
    term: str
    other: str
    note: str
    weight: float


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
class Case:
    """What a person needs to judge one term's place.

    `path` runs from the top down to its parent, and `children` are the first of its `members`.
    It shows the effect of the first `seen` decisions.
    """

    why: Explanation
    aliases: tuple[str, ...]
    path: tuple[str, ...]
    children: tuple[str, ...]
    members: int
    seen: int


@dataclass(frozen=True)
class Taken:
    """A decision that is stored. `diff` is None until it has taken effect.

    Then it is that of its revision, which other decisions may share.
    """

    decision: Decision
    replaced: tuple[Decision, ...] = ()
    diff: Diff | None = None


@dataclass(frozen=True)
class Overtaken:
    """A decision was not taken, since `theirs` were made about its terms in the meantime."""

    theirs: tuple[Decision, ...]


@dataclass(frozen=True)
class Logged:
    """`fate` is in force, replaced or undone."""

    decision: Decision
    fate: str


@dataclass(frozen=True)
class Backlog:
    """Of the `decided` decisions, the `pending` ones are stored and not yet in the tree.

    They are `held` while another run writes to the taxonomy. `fault` is why the last try failed.
    """

    revision: int
    decided: int
    pending: tuple[Decision, ...]
    revising: bool
    held: bool
    fault: str | None = None
