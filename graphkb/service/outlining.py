"""A tree in parts: its top, the children of a term, the matches of a search, and what changed."""

import heapq
from collections.abc import Sequence
from itertools import islice

from graphkb.results import (
    UNPLACED,
    Absentee,
    Branch,
    Branches,
    ChangeGroup,
    ChangeGroups,
    Matches,
    Moment,
    Top,
)
from graphkb.store.history import Reader
from graphkb.store.outline import outline
from graphkb.vocabulary.typed import Finder

_KINDS = "moved", "new", "revived", "ended"
_MOST_CHANGED = 8  # children beyond a page
_MOST_ABSENT = 20


class Outlining:
    def __init__(self, reader: Reader, as_of: Moment, since: Moment) -> None:
        self._reader, revision = reader, reader.revision(as_of)
        self._at = revision.number, revision.as_of
        self._outline = outline(reader, revision, None if since is None else reader.number(since))

    def top(self, term: str | None) -> Top:
        tree = self._outline
        way = reversed(list(tree.upward(self._name(term)))) if term else ()
        tops = tree.node(tree.root), tree.node(UNPLACED)
        return Top(*self._at, *tops, tree.heaviest, tuple(map(tree.node, way)))

    def branches(self, terms: Sequence[str], offset: int, limit: int) -> Branches:
        names = [term and self._name(term) for term in terms or [self._outline.root]]
        return Branches(*self._at, tuple(self._branch(name, offset, limit) for name in names))

    def changes(self, kind: str | None, offset: int, limit: int) -> ChangeGroups:
        groups = (
            ChangeGroup(each, len(some), offset, tuple(some[offset : offset + limit]))
            for each in ([kind] if kind else _KINDS)
            if (some := [change for change in self._outline.changes if change.change == each])
        )
        return ChangeGroups(*self._at, tuple(groups))

    def search(self, text: str, offset: int, limit: int) -> Matches:
        tree, reader = self._outline, self._reader
        fits = reader.kept("finder", lambda: Finder(reader.known.all)).find(text)
        inside = [term for term in fits if term in tree]
        best = heapq.nsmallest(offset + limit, inside, lambda t: (fits[t], tree.order(t)))[offset:]
        above = dict.fromkeys(each for term in best for each in islice(tree.upward(term), 1, None))
        outside = ((fit, term) for term, fit in fits.items() if term not in tree)
        absent = [term for _, term in heapq.nsmallest(_MOST_ABSENT, outside)]
        nodes = tuple(map(tree.node, best)), tuple(map(tree.node, above))
        return Matches(*self._at, len(inside), offset, *nodes, self._absentees(absent))

    def _name(self, spelling: str) -> str:
        return spelling if spelling in self._outline else self._reader.page_of(spelling)

    def _branch(self, term: str, offset: int, limit: int) -> Branch:
        tree, children = self._outline, self._outline.children(term)
        changed = islice(filter(tree.has_changes, children[offset + limit :]), _MOST_CHANGED)
        page = tuple(map(tree.node, children[offset : offset + limit]))
        return Branch(term, len(children), offset, page, tuple(map(tree.node, changed)))

    def _absentees(self, names: list[str]) -> tuple[Absentee, ...]:
        if not names:
            return ()
        days = {stop.number: stop.as_of for stop in self._reader.stops()}
        last = dict(self._reader.tx.rows("read/last_present", names=names, stops=list(days)))
        return tuple(Absentee(name, days.get(last.get(name, 0))) for name in names)
