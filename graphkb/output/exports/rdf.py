"""SKOS and OWL, as Turtle. rdflib sorts Turtle, and there are no blank nodes, so bytes repeat."""

import re
from urllib.parse import quote

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, URIRef

from graphkb.errors import InputError
from graphkb.output.exports.labels import distinct_labels
from graphkb.store.snapshot import Snapshot

_DEFAULT_BASE = "urn:graphkb:"
_ABSOLUTE = re.compile(r"[A-Za-z][A-Za-z\d+.-]*:[^\s\x00-\x1f<>\"{}|\\^`]+")
_UNPLACED = "Unplaced: it has no believable parent."


def skos(snapshot: Snapshot, base_uri: str | None) -> str:
    scheme = _taxonomy_uri(snapshot.name, base_uri)
    graph = _described(snapshot, scheme, SKOS.ConceptScheme, SKOS.Concept, SKOS.prefLabel)
    for term in (*snapshot.current, *snapshot.ended):
        graph.add((_term_uri(scheme, term.id), SKOS.inScheme, scheme))
    for term in snapshot.current:
        concept = _term_uri(scheme, term.id)
        if term.parent:
            parent = _term_uri(scheme, snapshot.ids[term.parent])
            graph.add((concept, SKOS.broader, parent))
            graph.add((parent, SKOS.narrower, concept))
        else:
            # Viewers start from the top concepts, and would not find an unplaced term otherwise.
            graph.add((concept, SKOS.topConceptOf, scheme))
            graph.add((scheme, SKOS.hasTopConcept, concept))
    return graph.serialize(format="turtle")


def owl(snapshot: Snapshot, base_uri: str | None) -> str:
    ontology = _taxonomy_uri(snapshot.name, base_uri)
    graph = _described(snapshot, ontology, OWL.Ontology, OWL.Class, RDFS.label)
    # OWL 2 DL wants every property declared.
    for annotation in (SKOS.altLabel, SKOS.editorialNote, SKOS.historyNote, DCTERMS.modified):
        graph.add((annotation, RDF.type, OWL.AnnotationProperty))
    for term in snapshot.current:
        if term.parent:
            parent = _term_uri(ontology, snapshot.ids[term.parent])
            graph.add((_term_uri(ontology, term.id), RDFS.subClassOf, parent))
    # N-Triples is the part of Turtle that owlready2 reads. rdflib writes it in no fixed order.
    lines = graph.serialize(format="nt").split("\n")
    return "".join(f"{line}\n" for line in sorted(lines) if line)


def _described(
    snapshot: Snapshot, whole: URIRef, whole_type: URIRef, term_type: URIRef, label: URIRef
) -> Graph:
    """The taxonomy and its terms, without the hierarchy."""
    graph, labels = Graph(), distinct_labels(snapshot)
    graph.add((whole, RDF.type, whole_type))
    graph.add((whole, label, _english(snapshot.name)))
    graph.add((whole, DCTERMS.modified, Literal(snapshot.as_of)))
    for term in (*snapshot.current, *snapshot.ended):
        uri = _term_uri(whole, term.id)
        graph.add((uri, RDF.type, term_type))
        graph.add((uri, label, _english(labels[term.id].name)))
        for alias in labels[term.id].aliases:
            graph.add((uri, SKOS.altLabel, _english(alias)))
        if term.status == "unplaced":
            graph.add((uri, SKOS.editorialNote, _english(_UNPLACED)))
        if term.ended:
            graph.add((uri, OWL.deprecated, Literal(True)))
            graph.add((uri, SKOS.historyNote, _english(f"Left the taxonomy on {term.ended}.")))
    return graph


def _taxonomy_uri(name: str, base_uri: str | None) -> URIRef:
    base = _DEFAULT_BASE if base_uri is None else base_uri
    if not _ABSOLUTE.fullmatch(base):
        raise InputError(f"{base!r} is not a URI. Give --base-uri like https://example.org/terms/.")
    return URIRef(base + ("" if base.endswith(("/", "#", ":")) else "/") + quote(name))


def _term_uri(taxonomy: URIRef, id: str) -> URIRef:
    return URIRef(f"{taxonomy}/{id}")


def _english(text: str) -> Literal:
    return Literal(text, lang="en")
