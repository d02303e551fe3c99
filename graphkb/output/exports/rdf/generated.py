"""A revision's terms and edges as a thesaurus or an ontology of graphkb's own making."""

import re
from urllib.parse import quote

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, URIRef

from graphkb.errors import InputError
from graphkb.output.exports.labels import distinct_labels
from graphkb.store.owned import Owned
from graphkb.store.snapshot import Snapshot

UNPLACED = "Unplaced: it has no believable parent."
LEFT = "Left the taxonomy on {}."

_DEFAULT_BASE = "urn:graphkb:"
_ABSOLUTE = re.compile(r"[A-Za-z][A-Za-z\d+.-]*:[^\s\x00-\x1f<>\"{}|\\^`]+")


class Uris:
    """A term of a published starting taxonomy keeps the URI that it has there."""

    def __init__(self, whole: URIRef, owned: Owned | None) -> None:
        self.whole, self._own = whole, dict[str, str]()
        self._taken: set[str] = set()
        if owned:
            for id, term in owned.own.items():
                nodes = owned.published.nodes.get(term.name, ())
                if uri := next((node for node in nodes if not node.startswith("_:")), None):
                    self._own[id] = uri
            # The file may be an earlier export, with this URI on a term that has ended.
            self._taken = {*self._own.values(), *(triple[0] for triple in owned.published.triples)}

    def of(self, id: str) -> URIRef:
        return URIRef(self._own[id]) if id in self._own else self.fresh(id)

    def fresh(self, id: str) -> URIRef:
        uri = f"{self.whole}/{id}"
        while uri in self._taken:
            uri += "-2"
        return URIRef(uri)


def skos(snapshot: Snapshot, uris: Uris) -> Graph:
    scheme = uris.whole
    graph = _described(snapshot, uris, SKOS.ConceptScheme, SKOS.Concept, SKOS.prefLabel)
    for term in (*snapshot.current, *snapshot.ended):
        graph.add((uris.of(term.id), SKOS.inScheme, scheme))
    for term in snapshot.current:
        concept = uris.of(term.id)
        for parent in (uris.of(snapshot.ids[name]) for name in term.parents):
            graph.add((concept, SKOS.broader, parent))
            graph.add((parent, SKOS.narrower, concept))
        if not term.parent:
            # Viewers start from the top concepts, and would not find an unplaced term otherwise.
            graph.add((concept, SKOS.topConceptOf, scheme))
            graph.add((scheme, SKOS.hasTopConcept, concept))
    return graph


def owl(snapshot: Snapshot, uris: Uris) -> Graph:
    graph = _described(snapshot, uris, OWL.Ontology, OWL.Class, RDFS.label)
    # OWL 2 DL wants every property declared.
    for annotation in (SKOS.altLabel, SKOS.editorialNote, SKOS.historyNote, DCTERMS.modified):
        graph.add((annotation, RDF.type, OWL.AnnotationProperty))
    for term in snapshot.current:
        for parent in term.parents:
            graph.add((uris.of(term.id), RDFS.subClassOf, uris.of(snapshot.ids[parent])))
    return graph


def _described(
    snapshot: Snapshot, uris: Uris, whole_type: URIRef, term_type: URIRef, label: URIRef
) -> Graph:
    """The taxonomy and its terms, without the hierarchy."""
    graph, labels, whole = Graph(), distinct_labels(snapshot), uris.whole
    graph.add((whole, RDF.type, whole_type))
    graph.add((whole, label, _english(snapshot.name)))
    graph.add((whole, DCTERMS.modified, Literal(snapshot.as_of)))
    for term in (*snapshot.current, *snapshot.ended):
        uri = uris.of(term.id)
        graph.add((uri, RDF.type, term_type))
        graph.add((uri, label, _english(labels[term.id].name)))
        for alias in labels[term.id].aliases:
            graph.add((uri, SKOS.altLabel, _english(alias)))
        if term.status == "unplaced":
            graph.add((uri, SKOS.editorialNote, _english(UNPLACED)))
        if term.ended:
            graph.add((uri, OWL.deprecated, Literal(True)))
            graph.add((uri, SKOS.historyNote, _english(LEFT.format(term.ended))))
    return graph


def taxonomy_uri(name: str, base_uri: str | None) -> URIRef:
    base = _DEFAULT_BASE if base_uri is None else base_uri
    if not _ABSOLUTE.fullmatch(base):
        raise InputError(f"{base!r} is not a URI. Give --base-uri like https://example.org/terms/.")
    return URIRef(base + ("" if base.endswith(("/", "#", ":")) else "/") + quote(name))


def _english(text: str) -> Literal:
    return Literal(text, lang="en")
