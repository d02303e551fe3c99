"""Reads a published thesaurus or ontology: SKOS, OWL or OBO."""

from dataclasses import replace
from pathlib import Path

from graphkb.corpus.concepts import Concept, Hierarchy, named
from graphkb.corpus.content import UnusableFileError, format_suffix
from graphkb.corpus.names import require_few
from graphkb.corpus.obo import obo_concepts
from graphkb.model.progress import QUIET, Progress
from graphkb.model.published import Published

PUBLISHED_SUFFIXES = (
    ".ttl", ".turtle", ".nt", ".n3", ".rdf", ".rdfs", ".xml", ".skos", ".jsonld", ".json",
    ".owl", ".owx", ".ofn", ".omn", ".obo",
)  # fmt: skip


def read_published(path: Path, progress: Progress = QUIET) -> Hierarchy:
    is_obo = format_suffix(path) == ".obo"
    concepts, whole = (obo_concepts(path), Published({})) if is_obo else _from_rdf(path)
    found = named(concepts, lambda note: progress.note(f"{path}: {note}"))
    if not found.terms:
        cause = "it has no current skos:Concept, owl:Class or [Term] with a label"
        raise UnusableFileError(path, f"{cause}; export it as SKOS, OWL or OBO")
    require_few(path, len(found.terms))
    return replace(found, published=found.published and replace(whole, nodes=found.published.nodes))


def _from_rdf(path: Path) -> tuple[dict[str, Concept], Published]:
    from graphkb.corpus.rdf_concepts import rdf_concepts
    from graphkb.corpus.rdf_files import parse_rdf
    from graphkb.corpus.rdf_triples import triples_of

    graph = parse_rdf(path)
    concepts, is_ontology, is_thesaurus = rdf_concepts(graph)
    formats = ("skos",) * is_thesaurus + ("owl",) * is_ontology
    prefixes = {prefix: str(uri) for prefix, uri in graph.namespaces()}
    return concepts, Published({}, triples_of(graph), prefixes, formats, is_ontology)
