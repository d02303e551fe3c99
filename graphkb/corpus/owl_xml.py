"""Turns the axioms of OWL/XML that name and place classes into RDF."""

from collections.abc import Iterator
from urllib.parse import urljoin
from xml.etree.ElementTree import Element

from rdflib import OWL, RDF, RDFS, Graph, Literal, URIRef
from rdflib.term import Node

_OWL = f"{{{OWL}}}"
_XML = "{http://www.w3.org/XML/1998/namespace}"
ONTOLOGY = f"{_OWL}Ontology"


def owl_xml_graph(root: Element, base: str) -> Graph:
    graph = Graph()
    for triple in _Ontology(root, base).triples():
        graph.add(triple)
    return graph


class _Ontology:
    def __init__(self, root: Element, base: str) -> None:
        self._root = root
        self._base = root.get(f"{_XML}base") or root.get("ontologyIRI") or base
        self._prefixes = {"rdfs": str(RDFS), "owl": str(OWL)} | {
            prefix.attrib["name"]: prefix.attrib["IRI"] for prefix in root.iter(f"{_OWL}Prefix")
        }

    def triples(self) -> Iterator[tuple[Node, Node, Node]]:
        for axiom in self._root:
            parts = [part for part in axiom if part.tag != f"{_OWL}Annotation"]
            match axiom.tag.removeprefix(_OWL), parts:
                case "Declaration", [entity] if _is_class(entity):
                    yield self._uri(entity), RDF.type, OWL.Class
                case "SubClassOf", [child, parent] if _is_class(child):
                    yield from self._below(child, [parent])
                case "EquivalentClasses", _:
                    for child in filter(_is_class, parts):
                        yield from self._below(child, [p for p in parts if not _is_class(p)])
                case "AnnotationAssertion", [kind, subject, value] if value.tag == f"{_OWL}Literal":
                    language = value.get(f"{_XML}lang") or None
                    yield self._uri(subject), self._uri(kind), Literal(value.text or "", language)

    def _below(self, child: Element, parents: list[Element]) -> Iterator[tuple[Node, Node, Node]]:
        for parent in parents:
            if _is_class(parent):
                yield self._uri(child), RDFS.subClassOf, self._uri(parent)
            elif parent.tag == f"{_OWL}ObjectIntersectionOf":
                yield from self._below(child, list(parent))

    def _uri(self, element: Element) -> URIRef:
        text = (element.text or "").strip()
        short = text if element.tag == f"{_OWL}AbbreviatedIRI" else element.get("abbreviatedIRI")
        if short:
            prefix, _, local = short.rpartition(":")
            return URIRef(self._prefixes.get(prefix, f"{prefix}:") + local)
        written = element.get("IRI", text)
        if written.startswith("#"):  # urljoin leaves a base such as "urn:x" out
            return URIRef(self._base.partition("#")[0] + written)
        return URIRef(urljoin(self._base, written))


def _is_class(element: Element) -> bool:
    return element.tag == f"{_OWL}Class"
