"""Parses RDF in any of its usual syntaxes. Nothing that a file links to is opened."""

import json
import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from rdflib import Dataset, Graph

from graphkb.corpus.content import UnusableFileError, excerpt, read_bytes, read_text, split_lines
from graphkb.corpus.owl_xml import ONTOLOGY, owl_xml_graph

MAX_RDF_MEGABYTES = 50

# Any syntax is found under any suffix. Turtle may begin with "<" or "[" too.
_SYNTAXES = {
    "RDF/XML": re.compile(r"\s*<(?:[?!]|[\w:.-]+\s)"),
    "JSON-LD": re.compile(r"\s*(?:\[\s*)?\{"),
    "OWL's functional or Manchester syntax": re.compile(r"\s*(?:Prefix|Ontology)\s*[(:]"),
}


def parse_rdf(path: Path) -> Graph:
    data = read_bytes(path, MAX_RDF_MEGABYTES)
    head = data[:4096].replace(b"\0", b"").decode("ascii", "ignore")  # whatever the encoding
    syntax = next((name for name, start in _SYNTAXES.items() if start.match(head)), "Turtle")
    base = path.resolve().as_uri()
    try:
        with _quiet_rdflib():
            if syntax == "RDF/XML":
                return _from_xml(data, base)
            text = "\n".join(split_lines(read_text(path, MAX_RDF_MEGABYTES)))
            if syntax == "JSON-LD":
                return _from_json(path, text, base)
            if syntax == "Turtle":
                return Graph().parse(data=text, format="turtle", publicID=base)
    except UnusableFileError:
        raise
    except Exception as error:  # rdflib's parsers raise many unrelated types
        detail = excerpt(" ".join(str(error).split()))
        cause = f"this is not valid {syntax} ({detail}); export it again"
        raise UnusableFileError(path, cause) from error
    raise UnusableFileError(path, f"it is in {syntax}; save it as RDF/XML, Turtle or OWL/XML")


def _from_xml(data: bytes, base: str) -> Graph:
    # ElementTree refuses external and runaway entities at once; rdflib would crawl.
    root = ElementTree.fromstring(data.lstrip())
    if root.tag == ONTOLOGY:
        return owl_xml_graph(root, base)
    plain = ElementTree.tostring(root, encoding="utf-8")
    return Graph().parse(data=plain, format="xml", publicID=base)


def _from_json(path: Path, text: str, base: str) -> Graph:
    whole = json.loads(text, object_hook=partial(_self_contained, path))
    dataset, graph = Dataset(), Graph()
    dataset.parse(data=json.dumps(whole), format="json-ld", publicID=base)
    for subject, predicate, value, _ in dataset.quads():
        graph.add((subject, predicate, value))
    return graph


def _self_contained(path: Path, node: dict[str, Any]) -> dict[str, Any]:
    """rdflib would fetch a context that is given by its address."""
    waiting = [node.get("@context"), node.get("@import")]
    while waiting:
        context = waiting.pop()
        if isinstance(context, str):
            cause = f"its context {excerpt(context)} is in another file, which is never fetched"
            raise UnusableFileError(path, f"{cause}; paste it in, or export Turtle or RDF/XML")
        waiting.extend(context if isinstance(context, list) else ())
    return node


@contextmanager
def _quiet_rdflib() -> Iterator[None]:
    """It logs a traceback for each malformed date, though only labels and links are wanted."""
    logger = logging.getLogger("rdflib.term")
    was, logger.disabled = logger.disabled, True
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logger.disabled = was
