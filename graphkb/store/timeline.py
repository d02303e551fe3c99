"""All revisions at once, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from graphkb.model import Decision, Outside, Pair, Precision
from graphkb.results import Passage, Revision

if TYPE_CHECKING:
    from graphkb.store.history import Reader


class Level(NamedTuple):
    """A term's numbers. They hold, but for the weight's decay, until its next `Level`."""

    revision: int
    status: str
    weight: float
    confidence: float | None
    basis: str | None


class Span(NamedTuple):
    """An edge to the term whose id is `parent`, over a half-open range of revisions."""

    parent: str
    start: int
    end: int | None
    reason: str | None


class Remark(NamedTuple):
    """A piece of evidence, over the half-open range of revisions in which it counted."""

    start: int
    end: int | None
    date: str | None
    precision: Precision
    stance: str
    text: str
    published: str | None
    source: str
    document: str
    title: str
    url: str
    outside: Outside | None

    @property
    def asserts(self) -> bool:
        """In words that can still be read."""
        return self.stance == "asserted" and bool(self.text)

    def counts_at(self, revision: int) -> bool:
        return self.start <= revision and (self.end is None or revision < self.end)


class Aside(NamedTuple):
    """For an edge that nothing asserts. With each passage is the revision from which it counts."""

    passages: Sequence[tuple[int, Passage]]
    wordnet: str | None


@dataclass(frozen=True)
class Life:
    id: str
    name: str
    aliases: tuple[str, ...]
    levels: tuple[Level, ...]
    spans: tuple[Span, ...]
    also: tuple[Span, ...] = ()  # of its further parents
    decisions: tuple[Decision, ...] = ()  # those in force
    retired: bool = False


@dataclass(frozen=True)
class Timeline:
    """The root is the first of `terms`. `remarks` are by child's and parent's id, newest first."""

    name: str
    half_life_days: float | None
    revisions: Sequence[Revision]
    terms: Sequence[Life]
    remarks: Mapping[Pair, Sequence[Remark]]
    asides: Mapping[Pair, Aside] = field(default_factory=dict)

    @property
    def stops(self) -> list[int]:
        """The last revision of each date."""
        return sorted({revision.as_of: revision.number for revision in self.revisions}.values())

    def parents(self, revision: int) -> dict[str, str]:
        """By id."""
        return {
            term.id: span.parent
            for term in self.terms
            for span in term.spans
            if span.start <= revision and (span.end is None or revision < span.end)
        }


def timeline(reader: "Reader") -> Timeline:
    reader.revision(None)  # refuses, with the remedy, a taxonomy that has no revision
    state = reader.state
    terms = [
        Life(
            id,
            name,
            tuple(sorted(set(aliases) - {name})),
            tuple(map(Level._make, levels)),
            tuple(map(Span._make, spans)),
            tuple(map(Span._make, also)),
            reader.decided.get(id, ()),
            bool(retired),
        )
        for id, name, aliases, levels, spans, also, retired in reader.tx.rows(
            "read/timeline_terms", root=state.root_id
        )
    ]
    remarks = defaultdict(list)
    for child, parent, *remark in reader.tx.rows("read/timeline_evidence"):
        remarks[child, parent].append(Remark._make(remark))
    return Timeline(state.name, state.settings.half_life_days, reader.revisions(), terms, remarks)
