"""A hierarchy in which a term may have several parents."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


def reached(starts: Iterable[T], steps: Callable[[T], Iterable[T] | None]) -> dict[T, T]:
    """All others that the steps lead to, nearest first, each with the one before it on the way.

    >>> reached("a", {"a": "bc", "b": "ad", "c": "d"}.get)
    {'b': 'a', 'c': 'a', 'd': 'b'}
    """
    pending = list(starts)
    own, before = set(pending), dict[T, T]()
    for term in pending:
        for other in steps(term) or ():
            if other not in before and other not in own:
                before[other] = term
                pending.append(other)
    return before


class Links(Generic[T]):
    """From pairs of a child and a parent, which may hold a cycle."""

    def __init__(self, edges: Iterable[tuple[T, T]]) -> None:
        self.parents: dict[T, list[T]] = defaultdict(list)
        for child, parent in edges:
            self.parents[child].append(parent)

    def above(self, term: T, through: Collection[T] | None = None) -> list[T]:
        """Nearest first. The way leads only `through` these, if any are given."""
        if through is None:
            return list(reached([term], self.parents.get))
        return list(
            reached([term], lambda t: self.parents.get(t) if t == term or t in through else ())
        )

    def implies(self, edge: tuple[T, T]) -> bool:
        """Whether the parent is above another of the child's."""
        child, parent = edge
        return any(parent in self.above(other) for other in self.parents.get(child, ()))

    def join(self, edge: tuple[T, T]) -> bool:
        """Add an edge, unless it would make a cycle."""
        child, parent = edge
        if child == parent or child in self.above(parent):
            return False
        self.parents[child].append(parent)
        return True


def rehung(edges: Iterable[tuple[T, T]], heirs: Mapping[T, T | None]) -> list[tuple[T, T]]:
    """The edges once some terms have gone, each into its heir or with none.

    An heir takes over a term's parents and children. With none, the children move up. No edge is
    made that others imply, or that closes a cycle.

    >>> rehung([("a", "b"), ("b", "c"), ("d", "c"), ("e", "d")], {"b": None, "d": "a"})
    [('a', 'c'), ('e', 'a')]
    >>> rehung([("a", "b"), ("b", "top"), ("b", "c"), ("c", "top")], {"b": None})
    [('c', 'top'), ('a', 'c')]
    """
    edges = list(edges)
    kept = [edge for edge in edges if not any(term in heirs for term in edge)]
    before, after = Links(edges), Links(kept)
    dropped = {term for term, heir in heirs.items() if heir is None}
    moved = []
    for child, parent in edges:
        if (child in heirs or parent in heirs) and child not in dropped:
            above = before.above(parent, dropped) if parent in dropped else [parent]
            moved += [(child, each) for each in above if each not in dropped]
    made = []
    # An heir's own place counts for more than the one that it inherits.
    for edge in sorted(moved, key=lambda edge: edge[0] in heirs):
        child, parent = (heirs.get(term) or term for term in edge)
        if parent not in after.above(child) and after.join((child, parent)):
            made.append((child, parent))
    return kept + [edge for edge in made if not after.implies(edge)]
