"""All that an export needs of one revision."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from graphkb.results import Edge, Moment

if TYPE_CHECKING:
    from graphkb.store.history import Reader


@dataclass(frozen=True)
class Member:
    """A term that is in the tree, or was. The root and the ended terms have no `edge`."""

    id: str
    name: str
    aliases: tuple[str, ...]
    edge: Edge | None = None
    ended: date | None = None

    @property
    def parent(self) -> str | None:
        return self.edge.parent if self.edge else None

    @property
    def also(self) -> tuple[str, ...]:
        return self.edge.also if self.edge else ()

    @property
    def parents(self) -> tuple[str, ...]:
        """The main one first."""
        return (self.parent, *self.also) if self.parent else ()

    @property
    def status(self) -> str:
        if self.edge:
            return "placed" if self.parent else "unplaced"
        return "ended" if self.ended else "root"


@dataclass(frozen=True)
class Snapshot:
    """`current` and `ended` are sorted by name."""

    name: str
    root: str
    as_of: date
    current: tuple[Member, ...]
    ended: tuple[Member, ...]

    @cached_property
    def ids(self) -> dict[str, str]:
        """Of the current terms, by name."""
        return {term.name: term.id for term in self.current}


def snapshot(reader: "Reader", moment: Moment) -> Snapshot:
    tree = reader.tree(moment)
    edges = {edge.child: edge for edge in tree.edges}
    rows = reader.tx.run(
        "read/snapshot", revision=tree.revision, root=reader.state.root_id, only=None
    )
    current, ended = [], []
    for row in sorted(rows, key=lambda row: (row["name"], row["id"])):
        names = row["id"], row["name"], tuple(sorted(set(row["aliases"]) - {row["name"]}))
        if row["ended"]:
            ended.append(Member(*names, ended=row["ended"]))
        else:
            current.append(Member(*names, edge=edges.get(row["name"])))
    return Snapshot(reader.state.name, tree.top, tree.as_of, tuple(current), tuple(ended))
