"""SKOS as Turtle, and OWL as N-Triples, which is the part of Turtle that owlready2 reads."""

from rdflib import DCTERMS, OWL, SKOS, XSD

from graphkb.corpus.rdf_triples import triples_of
from graphkb.output.exports.rdf import generated, syntax
from graphkb.output.exports.rdf.amending import amended
from graphkb.store.owned import Owned
from graphkb.store.snapshot import Snapshot

_PREFIXES = {"dcterms": str(DCTERMS), "owl": str(OWL), "skos": str(SKOS), "xsd": str(XSD)}


def write(snapshot: Snapshot, format: str, base_uri: str | None, owned: Owned | None) -> str:
    whole, prefixes = generated.taxonomy_uri(snapshot.name, base_uri), _PREFIXES
    if owned and format in owned.published.formats:
        triples, prefixes = amended(owned, snapshot, whole), prefixes | {**owned.published.prefixes}
    else:
        describe = generated.skos if format == "skos" else generated.owl
        graph = describe(snapshot, generated.Uris(whole, owned))
        if format == "skos" and not owned:  # rdflib sorts it, and can write all that is in it
            return graph.serialize(format="turtle")
        triples = triples_of(graph)
    return syntax.turtle(triples, prefixes) if format == "skos" else syntax.n_triples(triples)
