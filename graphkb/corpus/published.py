"""Reads a published thesaurus or ontology: SKOS, OWL or OBO."""

from pathlib import Path

from graphkb.corpus.concepts import Concept, Hierarchy, named
from graphkb.corpus.content import UnusableFileError, format_suffix
from graphkb.corpus.names import require_few
from graphkb.corpus.obo import obo_concepts
from graphkb.model.progress import QUIET, Progress

PUBLISHED_SUFFIXES = (
    ".ttl", ".turtle", ".nt", ".n3", ".rdf", ".rdfs", ".xml", ".skos", ".jsonld", ".json",
    ".owl", ".owx", ".ofn", ".omn", ".obo",
)  # fmt: skip


def read_published(path: Path, progress: Progress = QUIET) -> Hierarchy:
    concepts = obo_concepts(path) if format_suffix(path) == ".obo" else _from_rdf(path)
    found = named(concepts, lambda note: progress.note(f"{path}: {note}"))
    if not found.terms:
        cause = "it has no current skos:Concept, owl:Class or [Term] with a label"
        raise UnusableFileError(path, f"{cause}; export it as SKOS, OWL or OBO")
    require_few(path, len(found.terms))
    return found


def _from_rdf(path: Path) -> dict[str, Concept]:
    from graphkb.corpus.rdf_concepts import rdf_concepts
    from graphkb.corpus.rdf_files import parse_rdf

    return rdf_concepts(parse_rdf(path))
