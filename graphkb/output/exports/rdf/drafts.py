"""An owner's graph, and the ways of writing that are usual in it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from rdflib import OWL, RDF, RDFS, SKOS, Graph, URIRef
from rdflib.term import Node


class Way(NamedTuple):
    """A property that leads from one node to another, or `back`."""

    link: URIRef
    back: bool = False

    def triple(self, one: Node, other: Node) -> tuple[Node, Node, Node]:
        return (other, self.link, one) if self.back else (one, self.link, other)


class Draft:
    """A graph that is being changed. `nodes` are its concepts or classes that are terms."""

    def __init__(self, graph: Graph, nodes: Collection[Node], is_ontology: bool) -> None:
        self.graph, self.nodes, self.is_ontology = graph, nodes, is_ontology

    def pairs(self, way: Way) -> Iterator[tuple[Node, Node]]:
        pairs = self.graph.subject_objects(way.link)
        return ((other, one) for one, other in pairs) if way.back else iter(pairs)

    def ends(self, node: Node, ways: Iterable[Way]) -> set[Node]:
        graph = self.graph
        return {
            end
            for link, back in ways
            for end in (graph.subjects(link, node) if back else graph.objects(node, link))
        }

    def uses(self, way: Way) -> int:
        """Of how many terms."""
        return len({one for one, _ in self.pairs(way) if one in self.nodes})

    def usual(self, ways: Sequence[Way]) -> list[Way]:
        """Those that are used at least half as much as the commonest."""
        uses = Counter({way: self.uses(way) for way in ways})
        return [way for way, n in uses.most_common() if n and 2 * n >= max(uses.values())]

    def new(self, node: Node) -> None:
        kinds = (OWL.Class, RDFS.Class) if self.is_ontology else ()
        used = (kind for kind in kinds if (None, RDF.type, kind) in self.graph)
        self.graph.add((node, RDF.type, next(used, OWL.Class) if kinds else SKOS.Concept))

    def annotate(self, node: Node, link: URIRef, value: Node) -> None:
        """OWL 2 DL wants every property declared."""
        is_built_in = str(link).startswith((str(OWL), str(RDFS)))
        if self.is_ontology and not is_built_in and (None, link, None) not in self.graph:
            self.graph.add((link, RDF.type, OWL.AnnotationProperty))
        self.graph.add((node, link, value))

    def remove(self, triple: tuple[Node, Node, Node]) -> None:
        """An annotated axiom would say it again, so that goes too."""
        graph, (subject, link, value) = self.graph, triple
        graph.remove(triple)
        for axiom in list(graph.subjects(OWL.annotatedSource, subject)):
            said = (
                graph.value(axiom, OWL.annotatedProperty),
                graph.value(axiom, OWL.annotatedTarget),
            )
            if said == (link, value):
                graph.remove((axiom, None, None))
