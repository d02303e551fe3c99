"""The terms of one revision, and what is above each."""

from collections.abc import Iterator
from typing import NamedTuple

from graphkb.induction.tree import ancestors
from graphkb.model import Entry
from graphkb.results import Tree
from graphkb.store.history import Reader
from graphkb.vocabulary.linking import reached


class Lineage:
    """A whole tree, by name."""

    def __init__(self, tree: Tree) -> None:
        self.root, self._parents = tree.top, tree.parents
        self._also = {edge.child: edge.also for edge in tree.edges}

    def status(self, term: str) -> str:
        if term == self.root:
            return "root"
        return "placed" if term in self._parents else "unplaced" if term in self._also else "absent"

    def further_parents(self, term: str) -> tuple[str, ...]:
        return self._also.get(term, ())

    def main_path(self, term: str) -> Iterator[str]:
        return ancestors(term, self._parents)

    def ancestors(self, term: str) -> tuple[str, ...]:
        """The main path, nearest first, and then the others, nearest first."""
        return tuple(dict.fromkeys((*self.main_path(term), *reached([term], self._all_parents))))

    def path(self, term: str, ancestor: str) -> tuple[str, ...]:
        """From the one up to the other, by main parents if possible. Empty if there is no way."""
        main = (term, *self.main_path(term))
        if ancestor in main:
            return main[: main.index(ancestor) + 1]
        below, way = reached([term], self._all_parents), [ancestor]
        while way[-1] in below:
            way.append(below[way[-1]])
        return tuple(reversed(way)) if way[1:] else ()

    def _all_parents(self, term: str) -> Iterator[str]:
        return filter(None, (self._parents.get(term), *self.further_parents(term)))


class Stage(NamedTuple):
    tree: Tree
    entries: list[Entry]


def stage(reader: Reader, tree: Tree) -> Stage:
    """At the last revision, the whole vocabulary. Before, the terms that had entered the tree.

    A term that had faded is among them, unless it has left the vocabulary too.
    """
    if tree.revision == reader.state.revision:
        return Stage(tree, reader.known.current)
    rows = reader.tx.run(
        "read/snapshot", revision=tree.revision, root=reader.state.root_id, only=None
    )
    entered, present = {row["id"] for row in rows}, {row["id"] for row in rows if not row["ended"]}
    entries = [entry for entry in reader.known.retired if entry.id in present]
    return Stage(tree, entries + [entry for entry in reader.known.current if entry.id in entered])
