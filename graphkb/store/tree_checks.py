"""The invariants of the revisions and the edges. Each method words the faults that it finds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import pairwise
from math import inf, isclose

from graphkb.model.settings import decay
from graphkb.store.catalog import State
from graphkb.store.database import Row, Transaction
from graphkb.vocabulary.linking import Links


class StoredTree:
    def __init__(self, tx: Transaction, state: State) -> None:
        self._state = state
        self._revisions = tx.rows("care/revisions")
        self._days: dict[int, str] = dict(self._revisions)
        self.terms: dict[str, Row] = {term["id"]: term for term in tx.rows("care/terms")}

    def revisions(self) -> Iterator[str]:
        last = self._state.revision
        if [number for number, _ in self._revisions] != list(range(1, last + 1)):
            yield f"the {len(self._revisions)} revisions are not numbered from 1 to {last}"
        for (_, before), (number, day) in pairwise(self._revisions):
            if day < before:
                yield f"revision {number} goes back from {before} to {day}"
        if str(self._days.get(last)) != str(self._state.as_of):
            yield f"the taxonomy's date, {self._state.as_of}, is not that of its last revision"

    def parents(self) -> Iterator[str]:
        if self._state.root_id not in self.terms:
            yield "the root is missing"
        for term in self.terms.values():
            if (count := len(current_edges(term))) != (term["status"] == "placed"):
                yield f"{term['name']!r} is {term['status']} and has {count} IS_A"
            for parent in (edge["parent"] for edge in term["also"] if edge["current"]):
                if term["status"] != "placed" or self.terms[parent]["status"] == "absent":
                    yield f"{term['name']!r} has an ALSO_A with an end that is not in the tree"

    def intervals(self) -> Iterator[str]:
        for term in self.terms.values():
            if not all(map(self._is_dated, term["edges"] + term["also"])):
                yield f"an edge of {term['name']!r} does not start and end with revisions"
                continue
            if _overlap(term["edges"]):
                yield f"{term['name']!r} has two parents at once"
            for parent in {edge["parent"] for edge in term["also"]}:
                if _overlap(e for e in term["edges"] + term["also"] if e["parent"] == parent):
                    yield f"{term['name']!r} has one parent twice at once"

    def cycles(self) -> Iterator[str]:
        """Replays history. A cycle can only appear through an edge that has just started."""
        started, ended = defaultdict(list), defaultdict(list)
        for child, term in self.terms.items():
            for edge in term["edges"] + term["also"]:
                started[edge["from_revision"]].append((child, edge["parent"]))
                if edge["to_revision"]:
                    ended[edge["to_revision"]].append((child, edge["parent"]))
        links = Links[str](())
        for number in sorted(started.keys() | ended.keys()):
            for child, parent in started[number]:
                links.parents[child].append(parent)
            for child, parent in ended[number]:
                links.parents[child].remove(parent)
            for child, parent in started[number]:
                if child == parent or child in links.above(parent):
                    yield f"{self.terms[child]['name']!r} is below itself in revision {number}"

    def readings(self) -> Iterator[str]:
        for term in self.terms.values():
            reading = term["reading"] or {"status": "absent"}
            if term["status"] != reading["status"] or not all(
                self._agrees(edge, reading) for edge in current_edges(term)
            ):
                yield f"{term['name']!r} differs from its last reading"
        found = Counter(term["status"] for term in self.terms.values())
        for status in ("placed", "unplaced"):
            if found[status] != (recorded := getattr(self._state, status)):
                yield f"{found[status]} terms are {status}, but {recorded} were recorded"

    def _is_dated(self, edge: Row) -> bool:
        start, end = edge["from_revision"], edge["to_revision"]
        if start not in self._days or edge["valid_from"] != self._days[start]:
            return False
        if edge["current"]:
            return end is None and edge["valid_to"] is None
        return bool(end in self._days and start < end and edge["valid_to"] == self._days[end])

    def _agrees(self, edge: Row, reading: Row) -> bool:
        if any(edge[name] != reading.get(name) for name in ("confidence", "basis")):
            return False
        then = date.fromisoformat(reading["as_of"])
        left = decay(then, self._state.as_of or then, self._state.settings.half_life_days)
        return isclose(edge["weight"], reading["weight"] * left, rel_tol=1e-6, abs_tol=1e-9)


def current_edges(term: Row) -> list[Row]:
    return [edge for edge in term["edges"] if edge["current"]]


def _overlap(edges: Iterable[Row]) -> bool:
    spans = sorted((edge["from_revision"], edge["to_revision"] or inf) for edge in edges)
    return any(start < end for (_, end), (start, _) in pairwise(spans))
