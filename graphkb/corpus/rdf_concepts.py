"""Finds the concepts of a thesaurus, or the classes of an ontology, in an RDF graph."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from graphkb.corpus.concepts import Concept
from graphkb.corpus.names import tidy
from graphkb.corpus.rdf_triples import id_of

XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
ISO = Namespace("http://purl.org/iso25964/skos-thes#")
_OBO = Namespace("http://www.geneontology.org/formats/oboInOwl#")
_ALTERNATIVE_TERM = URIRef("http://purl.obolibrary.org/obo/IAO_0000118")

PREFERRED = (SKOS.prefLabel, XL.prefLabel)
SYNONYMS = (SKOS.altLabel, XL.altLabel, _OBO.hasExactSynonym, _OBO.hasSynonym, _ALTERNATIVE_TERM)
_BUILT_IN = (str(OWL), str(RDF), str(RDFS), str(SKOS), str(_OBO))

_Links = set[tuple[Node, Node]]
_Label = tuple[str, str]  # its language and its text


class Found(NamedTuple):
    """The concepts by id. A file may count as a thesaurus although its classes were read."""

    concepts: dict[str, Concept]
    is_ontology: bool
    is_thesaurus: bool


def rdf_concepts(graph: Graph) -> Found:
    """A thesaurus may declare classes for its own schema, and an ontology may hold a few concepts,
    so the larger hierarchy is the one meant."""
    broader, subclasses = _broader(graph), set(_subclasses(graph))
    concepts, classes = _concepts(graph, broader), _classes(graph, subclasses)
    is_ontology = not concepts or _within(subclasses, classes) > _within(broader, concepts)
    nodes = classes if is_ontology else concepts
    parents = defaultdict(list)
    for child, parent in (broader - _iso(graph, "Partitive")) | subclasses:
        parents[child].append(id_of(parent))
    reader = _Reader(graph, nodes, is_ontology)
    found = {id_of(node): reader.concept(node, parents[node]) for node in nodes}
    return Found(found, is_ontology, len(concepts) >= len(nodes))


def _within(links: _Links, nodes: set[Node]) -> int:
    return sum(child in nodes and parent in nodes for child, parent in links)


def _broader(graph: Graph) -> _Links:
    plain = _both_ways(graph, SKOS.broader, SKOS.narrower)
    return plain.union(*(_iso(graph, kind) for kind in ("Generic", "Instantial", "Partitive")))


def _iso(graph: Graph, kind: str) -> _Links:
    return _both_ways(graph, ISO[f"broader{kind}"], ISO[f"narrower{kind}"])


def _both_ways(graph: Graph, up: URIRef, down: URIRef) -> _Links:
    return {*graph.subject_objects(up), *((c, p) for p, c in graph.subject_objects(down))}


def _subclasses(graph: Graph) -> Iterator[tuple[Node, Node]]:
    """A class that is defined as "a bird that swims" is a bird. Restrictions say nothing more."""
    for link in (RDFS.subClassOf, OWL.equivalentClass):
        for child, other in graph.subject_objects(link):
            if link == RDFS.subClassOf and isinstance(other, URIRef):
                yield child, other
            elif not isinstance(other, URIRef):
                yield from ((child, parent) for parent in _intersected(graph, other))
    for child in graph.subjects(OWL.intersectionOf):
        yield from ((child, parent) for parent in _intersected(graph, child))


def _intersected(graph: Graph, node: Node) -> Iterator[Node]:
    seen, waiting = {node}, [node]
    while waiting:
        for members in graph.objects(waiting.pop(), OWL.intersectionOf):
            cells = graph.transitive_objects(members, RDF.rest)
            found = {member for cell in cells for member in graph.objects(cell, RDF.first)} - seen
            seen |= found
            yield from (member for member in found if isinstance(member, URIRef))
            waiting.extend(member for member in found if not isinstance(member, URIRef))


def _concepts(graph: Graph, broader: _Links) -> set[Node]:
    """A linked node needs no type to be a concept, but without a label it is another file's."""
    linked = {node for link in broader for node in link}
    labelled = {node for node in linked if _labels(graph, node, (*PREFERRED, RDFS.label))}
    return {*graph.subjects(RDF.type, SKOS.Concept), *labelled}


def _classes(graph: Graph, subclasses: _Links) -> set[Node]:
    found = {
        *(node for kind in (OWL.Class, RDFS.Class) for node in graph.subjects(RDF.type, kind)),
        *(child for child, _ in subclasses),
        *(parent for _, parent in subclasses if _labels(graph, parent, (*PREFERRED, RDFS.label))),
    }
    return {n for n in found if isinstance(n, URIRef) and not str(n).startswith(_BUILT_IN)}


class _Reader:
    def __init__(self, graph: Graph, nodes: set[Node], is_ontology: bool) -> None:
        self._graph, self._is_ontology = graph, is_ontology
        self._names = {
            node: [*_labels(graph, node, PREFERRED), *_labels(graph, node, [RDFS.label])]
            for node in nodes
        }
        self._languages = Counter(tag for labels in self._names.values() for tag, _ in labels)

    def concept(self, node: Node, parents: list[str]) -> Concept:
        names = _english(self._names[node])
        if not names and self._is_ontology:
            names = _names_in_uri(str(node))
        foreign = not names and bool(self._names[node])
        if foreign:
            # The file's commonest language, so that such names are not a medley.
            names = [min(self._names[node], key=lambda x: (-self._languages[x[0]], x))[1]]
        return Concept(
            label=names[0] if names else "",
            aliases=[*names, *_english(_labels(self._graph, node, SYNONYMS))],
            parents=parents,
            uri=id_of(node),
            deprecated=self._is_deprecated(node),
            foreign=foreign,
        )

    def _is_deprecated(self, node: Node) -> bool:
        flags = self._graph.objects(node, OWL.deprecated)
        return (
            any(str(flag).strip().lower() in ("true", "1") for flag in flags)
            or (node, RDF.type, OWL.DeprecatedClass) in self._graph
            or (node, RDFS.subClassOf, _OBO.ObsoleteClass) in self._graph
        )


def _labels(graph: Graph, node: Node, kinds: Iterable[URIRef]) -> list[_Label]:
    """Sorted by language, with the untagged last. A label of SKOS-XL is a node that holds one."""
    values = (value for kind in kinds for value in graph.objects(node, kind))
    forms = (
        form
        for value in values
        for form in (
            [value] if isinstance(value, Literal) else graph.objects(value, XL.literalForm)
        )
    )
    found = {((f.language or "").lower(), tidy(f)) for f in forms if isinstance(f, Literal)}
    return sorted((label for label in found if label[1]), key=lambda label: (not label[0], label))


def _english(labels: list[_Label]) -> list[str]:
    return [text for tag, text in labels if is_english(tag)]


def is_english(tag: str) -> bool:
    """A label with no tag is taken to be."""
    return tag.lower().partition("-")[0] in ("en", "eng", "")


def _names_in_uri(uri: str) -> list[str]:
    """Many ontologies have no labels: `#SeaBird` is also "Sea Bird". A serial number is no name."""
    name = tidy(unquote(re.split(r"[#/:]", uri.rstrip("/"))[-1]).replace("_", " "))
    if re.search(r"\d{4}", name) or not re.search(r"[^\W\d]{2}", name):
        return []
    return [name, re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)]
