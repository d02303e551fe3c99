"""A tree as lines for a terminal, folded to fit one screen."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from graphkb.output.terminal import number, sparkline
from graphkb.results import Edge, Tree, Trend

ONE_SCREEN = 40  # lines
_WIDEST = 64
_DEEPER = 0.6  # a branch one level down competes for room with this share of its weight
_ASIDE = 0.01
_LATER = 0.8  # and so does each further sibling


def tree_lines(
    tree: Tree,
    depth: int | None = None,
    room: int | None = None,
    trends: Callable[[Iterable[str]], Mapping[str, Trend]] = lambda names: {},
) -> Iterator[str]:
    """Siblings by weight, and the unplaced terms after the root's children.

    `trends` is asked only about the terms that are shown.
    """
    view = _View(tree, depth, room)
    rows, courses = list(view.lines(tree.top)), trends(view.shown)
    width = min(_WIDEST, max((len(line) for line, _ in rows), default=0))
    yield f"{tree.top}  (as of {tree.as_of}; numbers are weights)"
    for line, term in rows:
        course = courses.get(term)
        if course and len(course.weights) > 1:
            line = f"{line:<{width}}  {sparkline(course.weights)}  {course.change or ''}".rstrip()
        yield line
    if room and len(view.shown) < len(tree.edges):
        yield f"{len(view.shown)} of {len(tree.edges):,} terms. For more, name one or add --all."


class _View:
    def __init__(self, tree: Tree, depth: int | None, room: int | None) -> None:
        self._children: dict[str, list[Edge]] = defaultdict(list)
        for edge in sorted(tree.edges, key=lambda e: (e.parent is None, -e.weight, e.child)):
            self._children[edge.parent or tree.top].append(edge)
        self._aside = {edge.child for edge in tree.edges if edge.parent is None}
        self._sizes = self._counted(tree.top)
        fits = room is None or len(tree.edges) < room
        self.shown = self._heaviest(tree.top, depth, None if fits else room)

    def _heaviest(self, top: str, depth: int | None, room: int | None) -> set[str]:
        """Opens the heaviest branch that is still folded, for as long as there is room."""
        shown: set[str] = set()
        opened = {top}  # each may need a line for what remains folded in it
        waiting = [*self._offers(top, 1)]
        heapq.heapify(waiting)
        while waiting and (room is None or len(shown) + len(opened) < room - 3):
            *_, term, parent, level = heapq.heappop(waiting)
            shown.add(term)
            opened.add(parent)
            if all(edge.child in shown for edge in self._children[parent][::-1]):
                opened.discard(parent)
            for offer in self._offers(term, level + 1) if level != depth else ():
                heapq.heappush(waiting, offer)
        return shown

    def _offers(self, parent: str, level: int) -> Iterator[tuple[float, int, str, str, int]]:
        """What is unplaced, and all below it, comes after the root's own kinds."""
        edges = self._children.get(parent, [])
        if parent in self._aside:
            self._aside.update(edge.child for edge in edges)
        for n, edge in enumerate(edges):
            weight = edge.weight * (_ASIDE if edge.child in self._aside else 1)
            yield -weight * _DEEPER**level * _LATER**n, n, edge.child, parent, level

    def lines(self, top: str) -> Iterator[tuple[str, str]]:
        """Each line, with its term. A tree may be deeper than Python lets calls nest."""
        branches = [self._branch(top, "")]
        while branches:
            if row := next(branches[-1], None):
                line, term, indent = row
                yield line, term
                if indent:
                    branches.append(self._branch(term, indent))
            else:
                branches.pop()

    def _branch(self, term: str, indent: str) -> Iterator[tuple[str, str, str | None]]:
        """The lines right below a term, each with its term and, if it is open, the next indent."""
        edges = self._children.get(term, [])
        visible = [edge for edge in edges if edge.child in self.shown]
        folded = sum(1 + self._sizes[edge.child] for edge in edges if edge.child not in self.shown)
        for edge in visible:
            last = edge is visible[-1] and not folded
            line = f"{indent}{'└─' if last else '├─'} {edge.child}  {number(edge.weight)}"
            line += "" if edge.parent else "  (unplaced)"
            line += f"  (also {', '.join(edge.also)})" if edge.also else ""
            below = self._children.get(edge.child, [])
            if below and not any(each.child in self.shown for each in below):
                yield f"{line}  (+{self._sizes[edge.child]:,} below)", edge.child, None
            else:
                yield line, edge.child, indent + ("   " if last else "│  ")
        if folded:
            yield f"{indent}└─ … {folded:,} more", "", None

    def _counted(self, top: str) -> dict[str, int]:
        """How many terms are below each."""
        downward, sizes = [top], dict[str, int]()
        for term in downward:
            downward += [edge.child for edge in self._children.get(term, ())]
        for term in reversed(downward):
            sizes[term] = sum(1 + sizes[edge.child] for edge in self._children.get(term, ()))
        return sizes
