"""Changes the hierarchy in an owner's graph, with the links that the owner uses."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping

from rdflib import RDFS, SKOS, URIRef
from rdflib.term import Node

from graphkb.corpus.rdf_concepts import ISO
from graphkb.output.exports.rdf.drafts import Draft, Way
from graphkb.vocabulary.linking import Links, rehung

Edge = tuple[Node, Node]


def _both(up: URIRef, down: URIRef) -> list[Way]:
    return [Way(up), Way(down, back=True)]


_PLAIN = _both(SKOS.broader, SKOS.narrower)
_GENERIC, _INSTANTIAL, _PARTITIVE = (
    _both(ISO[f"broader{kind}"], ISO[f"narrower{kind}"])
    for kind in ("Generic", "Instantial", "Partitive")
)
_SUBCLASS = Way(RDFS.subClassOf)
_UP = [*_PLAIN, *_GENERIC, *_INSTANTIAL, *_PARTITIVE, _SUBCLASS]
_TRANSITIVE = _both(SKOS.broaderTransitive, SKOS.narrowerTransitive)
_TOP = _both(SKOS.topConceptOf, SKOS.hasTopConcept)
_IN_SCHEME = Way(SKOS.inScheme)


class Placing:
    """`finish` brings the top concepts and the transitive links in line with the changes."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._graph = draft, draft.graph
        self._before = self._edges()
        usual = [_SUBCLASS] if draft.is_ontology else draft.usual([*_PLAIN, *_GENERIC, _SUBCLASS])
        self._up, self._top = usual or _PLAIN[:1], draft.usual(_TOP)
        placed = len({child for child, _ in self._before if child in draft.nodes})
        self._transitive = [way for way in _TRANSITIVE if 2 * draft.uses(way) >= placed > 0]
        self._in_scheme = 2 * draft.uses(_IN_SCHEME) >= len(draft.nodes)
        schemes = Counter(scheme for way in (_IN_SCHEME, *_TOP) for _, scheme in draft.pairs(way))
        self._main_scheme = sorted(schemes, key=lambda scheme: (-schemes[scheme], str(scheme)))[:1]

    def parents(self, node: Node) -> set[Node]:
        """A restriction is no parent."""
        named = {n for n in self._draft.ends(node, [_SUBCLASS]) if isinstance(n, URIRef)}
        return named | self._draft.ends(node, _UP[:-1])

    def link(self, child: Node, parent: Node, ways: Iterable[Way] = ()) -> None:
        if child != parent and parent not in self.parents(child):
            for way in ways or self._up:
                self._graph.add(way.triple(child, parent))

    def unlink(self, child: Node, parent: Node) -> None:
        for way in _UP:
            self._draft.remove(way.triple(child, parent))

    def cut(self, child: Node, parents: Collection[Node], is_term: Callable[[Node], bool]) -> None:
        """An edge may lead through concepts that are no terms. Their other parents are kept."""
        for direct in sorted(self.parents(child), key=str):
            reached = [direct]
            for node in reached:
                reached += [] if is_term(node) else self.parents(node).difference(reached)
            if any(node in parents for node in reached):
                self.unlink(child, direct)
                for node in reached:
                    if is_term(node) and node not in parents:
                        self.link(child, node)

    def take_out(self, heirs: Mapping[Node, Node | None]) -> None:
        """A child that was a part or an instance stays one."""
        edges = self._edges()
        special = {
            child: ways
            for child, parent in edges
            if parent in heirs
            if (ways := [way for way in _UP if way.triple(child, parent) in self._graph])
            if any(way in ways for way in (*_INSTANTIAL, *_PARTITIVE))
        }
        after = rehung(edges, heirs)
        for edge in set(edges).difference(after):
            self.unlink(*edge)
        for child, parent in set(after).difference(edges):
            self.link(child, parent, special.get(child, ()))

    def open_cycles(self, pins: Iterable[Edge], holds: Callable[[Edge], bool]) -> None:
        """Where a pin has closed a cycle, the links go that the tree gave up for it."""
        links = Links(self._edges())
        for child, parent in pins:
            if child in (above := links.above(parent)):
                ring = {child, *(node for node in (parent, *above) if child in links.above(node))}
                for edge in ((c, p) for c in ring for p in links.parents[c] if p in ring):
                    if not holds(edge):
                        self.unlink(*edge)

    def finish(self, fresh: Collection[Node], gone: Collection[Node]) -> None:
        edges = self._edges()
        before, after = Links(self._before), Links(edges)
        moved = {child for child, _ in set(edges).symmetric_difference(self._before)}
        for node in {*fresh, *gone, *moved}:
            schemes = self._schemes(node, after)
            if node in fresh and self._in_scheme:
                for scheme in schemes:
                    self._graph.add((node, SKOS.inScheme, scheme))
            self._settle_top(node, schemes, node not in gone, self.parents(node))
        if any((None, way.link, None) in self._graph for way in _TRANSITIVE):
            for node in {*before.parents, *after.parents}:
                self._settle_transitive(node, set(before.above(node)), set(after.above(node)))

    def _settle_top(
        self, node: Node, schemes: Iterable[Node], is_current: bool, parents: Collection[Node]
    ) -> None:
        """A concept may be on top of one scheme, and have a parent in another."""
        theirs = [self._draft.ends(parent, [_IN_SCHEME, *_TOP]) for parent in parents]
        for scheme in self._draft.ends(node, _TOP):
            if not is_current or any(scheme in each or not each for each in theirs):
                for way in _TOP:
                    self._graph.remove(way.triple(node, scheme))
        if is_current and not parents and not self._draft.ends(node, _TOP):
            for scheme in schemes:
                for way in self._top:
                    self._graph.add(way.triple(node, scheme))

    def _settle_transitive(self, node: Node, before: set[Node], after: set[Node]) -> None:
        for ancestor in before - after:
            for way in _TRANSITIVE:
                self._graph.remove(way.triple(node, ancestor))
        for ancestor in after - before:
            for way in self._transitive:
                self._graph.add(way.triple(node, ancestor))

    def _schemes(self, node: Node, links: Links[Node]) -> Collection[Node]:
        """Those of the nearest concept that the owner has put in any."""
        own = (each for each in (node, *links.above(node)) if each in self._draft.nodes)
        found = (self._draft.ends(each, [_IN_SCHEME, *_TOP]) for each in own)
        return next(filter(None, found), None) or self._main_scheme

    def _edges(self) -> list[Edge]:
        children = {child for way in _UP for child, _ in self._draft.pairs(way)}
        edges = ((child, parent) for child in children for parent in self.parents(child))
        return sorted(edges, key=lambda edge: (str(edge[0]), str(edge[1])))
