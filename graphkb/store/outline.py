"""One revision's tree, arranged so that any part of it is quick to give."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from graphkb.results import UNPLACED, Change, Node, Revision
from graphkb.store.history import Reader

Places = Mapping[str, tuple[float, str | None]]  # weight and parent, by name


class Outline:
    """A term that has left since the compared revision stays where it was, with no weight."""

    def __init__(self, root: str, places: Places, changes: Sequence[Change]) -> None:
        self.root, self._places = root, {root: (0.0, None), **places}
        self._changes = {change.term: change for change in changes}
        self._parents = {c.term: c.old_parent for c in changes}
        self._parents |= {term: parent for term, (_, parent) in self._places.items()}
        self._children: dict[str, list[str]] = defaultdict(list)
        terms = sorted(self._parents.keys() - {root}, key=self.order)
        for term in terms:
            self._children[self._parents[term] or UNPLACED].append(term)
        self._below = self._count_changes()
        self.heaviest = self._weight(terms[0] if terms else root)
        self.changes = sorted(changes, key=lambda change: self.order(change.term))

    def __contains__(self, term: str) -> bool:
        return term in self._parents

    def order(self, term: str) -> tuple[float, str]:
        return -self._weight(term), term

    def children(self, term: str) -> Sequence[str]:
        return self._children.get(term, ())

    def has_changes(self, term: str) -> bool:
        return term in self._changes or self._below[term] > 0

    def upward(self, term: str) -> Iterator[str]:
        """The term and all above it. A name that two terms have had could close a circle."""
        seen = set()
        while term in self and term not in seen:
            yield term
            seen.add(term)
            term = self._parents[term] or UNPLACED

    def node(self, term: str) -> Node:
        parent, change = self._parents.get(term), self._changes.get(term)
        status = "placed" if parent else "unplaced"
        if term == self.root:
            status = "root"
        elif term != UNPLACED and term not in self._places:
            status = "absent"
        counts = len(self.children(term)), change.change if change else None, self._below[term]
        return Node(term, status, parent, float(f"{self._weight(term):.6g}"), *counts)

    def _weight(self, term: str) -> float:
        return self._places[term][0] if term in self._places else 0.0

    def _count_changes(self) -> Counter[str]:
        downward, below = [self.root, UNPLACED], Counter[str]()
        for term in downward:
            downward += self.children(term)
        for term in reversed(downward[2:]):
            below[self._parents[term] or UNPLACED] += below[term] + (term in self._changes)
        return below


def outline(reader: Reader, revision: Revision, since: int | None) -> Outline:
    """`since` is the number of the revision to compare with."""

    def places() -> Places:
        rows = reader.tx.rows(
            "read/outline",
            revision=revision.number,
            as_of=revision.as_of,
            half_life=reader.state.settings.half_life_days,
        )
        return {name: (weight or 0.0, parent) for name, weight, parent in rows}

    def make() -> Outline:
        changes = () if since is None else reader.diff(since, revision.number).changes
        return Outline(reader.state.root, reader.kept(("places", revision.number), places), changes)

    return reader.kept(("outline", revision.number, since), make)
