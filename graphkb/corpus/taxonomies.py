"""Reads an existing taxonomy: SKOS, or a table of child and parent."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from graphkb.corpus.content import UnusableFileError, excerpt, format_suffix, read_bytes
from graphkb.corpus.tables import Row
from graphkb.corpus.terms import MAX_TERMS, require_short, tidy
from graphkb.corpus.whole_tables import EDGE, whole_rows
from graphkb.errors import InputError
from graphkb.model import Term
from graphkb.model.settings import parse_day
from graphkb.model.spreadsheets import unguarded

if TYPE_CHECKING:
    from rdflib import Graph
    from rdflib.term import Node

MAX_SKOS_MEGABYTES = 50

_RDF_SUFFIXES = (".ttl", ".turtle", ".nt", ".rdf", ".xml", ".owl", ".skos")
# Either syntax is found under any suffix. Turtle may begin with "<" too, but then with a URI.
_XML_START = re.compile(rb"\xff\xfe|\xfe\xff|(?:\xef\xbb\xbf)?\s*<(?:[?!]|[\w:.-]+\s)")
_EXTRA = {"aliases": ["aliases", "alias", "synonyms"], "as_of": ["as_of"], "basis": ["basis"]}


@dataclass(frozen=True)
class Hierarchy:
    """Terms sorted by name, and sorted edges as the names of a child and a parent.

    It is what the file says, so there may be several tops, several parents, or a cycle.
    """

    terms: list[Term]
    edges: list[tuple[str, str]]


def read_taxonomy(path: Path) -> Hierarchy:
    """Raises `InputError` if any part is unusable, since part of a taxonomy would mislead."""
    found = _from_skos(path) if format_suffix(path) in _RDF_SUFFIXES else _from_table(path)
    if len(found.terms) > MAX_TERMS:
        raise UnusableFileError(path, f"it has more than {MAX_TERMS:,} terms; split it")
    require_short(path, (spelling for term in found.terms for spelling in term.spellings))
    return found


def _hierarchy(aliases: dict[str, set[str]], edges: set[tuple[str, str]]) -> Hierarchy:
    """Some files mark a top term by making it its own parent."""
    terms = [Term(name, tuple(sorted(aliases[name] - {name, ""}))) for name in sorted(aliases)]
    return Hierarchy(terms, sorted((child, parent) for child, parent in edges if child != parent))


def _from_table(path: Path) -> Hierarchy:
    aliases: dict[str, set[str]] = {}
    edges = set()
    for row in _latest(path, whole_rows(path, EDGE, _EXTRA, blank=["parent"])):
        cells = {column: tidy(unguarded(cell)) for column, cell in row.cells.items()}
        child, parent = cells["child"], cells["parent"]
        if not child:
            raise UnusableFileError(path, "the child is empty; fill it in", row.line)
        aliases.setdefault(child, set()).update(map(tidy, cells["aliases"].split("|")))
        if parent:
            aliases.setdefault(parent, set())
        if parent and cells["basis"] != "unplaced":
            edges.add((child, parent))
    return _hierarchy(aliases, edges)


def _latest(path: Path, rows: list[Row]) -> list[Row]:
    """An export with history holds a tree for each date. A row added without a date stays."""
    lines = {row.cells["as_of"].strip(): row.line for row in reversed(rows)}
    lines.pop("", None)
    if len(lines) < 2:
        return rows
    days = {}
    for text, line in lines.items():
        try:
            days[text] = parse_day(text)
        except InputError as error:
            raise UnusableFileError(path, str(error), line) from error
    last = max(days.values())
    return [row for row in rows if days.get(row.cells["as_of"].strip(), last) == last]


def _from_skos(path: Path) -> Hierarchy:
    from rdflib import SKOS

    graph = _parse(path)
    names = _names(path, graph)
    aliases = {
        name: {*_labels(graph, node, SKOS.prefLabel), *_labels(graph, node, SKOS.altLabel)}
        for node, name in names.items()
    }
    upward = [
        *graph.subject_objects(SKOS.broader),
        *((child, parent) for parent, child in graph.subject_objects(SKOS.narrower)),
    ]
    edges = {(names[c], names[p]) for c, p in upward if c in names and p in names}
    return _hierarchy(aliases, edges)


def _parse(path: Path) -> "Graph":
    """Neither parser follows a link, and rdflib is given bytes so that it opens nothing."""
    from rdflib import Graph

    data = read_bytes(path, MAX_SKOS_MEGABYTES)
    is_xml = bool(_XML_START.match(data))
    try:
        with _quiet_rdflib():
            if is_xml:
                # ElementTree refuses external and runaway entities at once; rdflib would crawl.
                plain = ElementTree.tostring(ElementTree.fromstring(data), encoding="utf-8")
                return Graph().parse(data=plain, format="xml")
            return Graph().parse(data=data.decode("utf-8-sig"), format="turtle")
    except Exception as error:  # rdflib's parsers raise many unrelated types
        detail = excerpt(" ".join(str(error).split()))
        cause = f"this is not valid {'RDF/XML' if is_xml else 'Turtle'} ({detail}); export it again"
        raise UnusableFileError(path, cause) from error


@contextmanager
def _quiet_rdflib() -> Iterator[None]:
    """It logs a traceback for each malformed date, though only labels and links are wanted."""
    logger = logging.getLogger("rdflib.term")
    was, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = was


def _names(path: Path, graph: "Graph") -> "dict[Node, str]":
    """Terms are known by name, so two concepts with one label would silently become one."""
    from rdflib import SKOS

    owners: dict[str, Node] = {}
    for node in _concepts(graph):
        labels = _labels(graph, node, SKOS.prefLabel)
        if not labels:
            cause = f"{str(node)!r} has no English or untagged skos:prefLabel; add one"
            raise UnusableFileError(path, cause)
        if owners.setdefault(labels[0], node) != node:
            cause = f"two concepts have the label {excerpt(labels[0])}; rename one"
            raise UnusableFileError(path, cause)
    if not owners:
        raise UnusableFileError(path, "it has no current skos:Concept; export it as SKOS")
    return {node: name for name, node in owners.items()}


def _concepts(graph: "Graph") -> "list[Node]":
    """A linked node needs no type to be a concept, but without a label it is another file's."""
    from rdflib import OWL, RDF, SKOS

    links = (pair for link in (SKOS.broader, SKOS.narrower) for pair in graph.subject_objects(link))
    linked = {node for pair in links for node in pair if (node, SKOS.prefLabel, None) in graph}
    ended = {
        node for node, flag in graph.subject_objects(OWL.deprecated) if str(flag) in ("true", "1")
    }
    return sorted({*graph.subjects(RDF.type, SKOS.Concept), *linked} - ended, key=str)


def _labels(graph: "Graph", node: "Node", kind: "Node") -> list[str]:
    """Plain English first, then a regional English, then the untagged."""
    from rdflib import Literal

    found = (
        ((label.language or "").lower(), tidy(label))
        for label in graph.objects(node, kind)
        if isinstance(label, Literal)
    )
    usable = [(tag, text) for tag, text in found if text and tag.partition("-")[0] in ("en", "")]
    return [text for _, text in sorted(usable, key=lambda label: (not label[0], label))]
