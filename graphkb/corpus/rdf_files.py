"""Parses RDF in any of its usual syntaxes. Nothing that a file links to is opened."""

import io
import json
import logging
import os
import re
import threading
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.etree import ElementTree

import rdflib
from rdflib import BNode, Dataset, Graph
from rdflib.term import Node

from graphkb.corpus.content import UnusableFileError, excerpt, read_bytes, read_text
from graphkb.corpus.nesting import MAX_NESTING, NESTED_TOO_DEEPLY, XML_TOO_DEEP, has_more_levels
from graphkb.corpus.owl_xml import ONTOLOGY, owl_xml_graph

MAX_RDF_MEGABYTES = 50

_MOST_GROWTH = 10  # of XML, by its entities
_SETTINGS = threading.RLock()  # rdflib has one set for the whole process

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
    base = f"file:///{quote(os.fsencode(path.name))}"  # exports would show its folders
    try:
        with verbatim():
            if syntax == "RDF/XML":
                return _from_xml(path, data, base)
            text = read_text(path, MAX_RDF_MEGABYTES)
            text = text if "\n" in text else text.replace("\r", "\n")
            if syntax == "JSON-LD":
                return _from_json(path, text, base)
            if syntax == "Turtle":
                return Graph().parse(data=text, format="turtle", publicID=base)
    except UnusableFileError:
        raise
    except RecursionError:
        raise UnusableFileError(path, NESTED_TOO_DEEPLY) from None
    except Exception as error:  # rdflib's parsers raise many unrelated types
        detail = excerpt(" ".join(str(error).split()))
        cause = f"this is not valid {syntax} ({detail}); export it again"
        raise UnusableFileError(path, cause) from error
    raise UnusableFileError(path, f"it is in {syntax}; save it as RDF/XML, Turtle or OWL/XML")


def _from_xml(path: Path, data: bytes, base: str) -> Graph:
    # ElementTree refuses external and runaway entities at once; rdflib would crawl.
    root = ElementTree.fromstring(data.lstrip())
    if has_more_levels(root, list, MAX_NESTING):
        raise UnusableFileError(path, XML_TOO_DEEP)
    if root.tag == ONTOLOGY:
        return owl_xml_graph(root, base)
    plain = ElementTree.tostring(root, encoding="utf-8")
    # The copy has no entities, but it has other prefixes, in XML literals too.
    is_modest = len(plain) <= _MOST_GROWTH * len(data)
    source = data.lstrip() if is_modest else plain.replace(b"\r", b"&#13;")
    return Graph().parse(source=io.BytesIO(source), format="xml", publicID=base)


def _from_json(path: Path, text: str, base: str) -> Graph:
    whole = json.loads(text, object_hook=partial(_self_contained, path))
    dataset, graph = Dataset(), Graph()
    dataset.parse(data=json.dumps(whole), format="json-ld", publicID=base)
    # JSON-LD keeps the names of blank nodes, and allows more in them than Turtle does.
    blanks: dict[Node, Node] = defaultdict(BNode)
    for quad in dataset.quads():
        subject, link, value = (blanks[n] if isinstance(n, BNode) else n for n in quad[:3])
        graph.add((subject, link, value))
    for prefix, uri in dataset.namespaces():
        graph.bind(prefix, uri)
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
def verbatim() -> Iterator[None]:
    """rdflib would respell dates and numbers, and log a traceback for each that is malformed."""
    logger = logging.getLogger("rdflib.term")
    with _SETTINGS, warnings.catch_warnings(action="ignore"):
        was = logger.disabled, rdflib.NORMALIZE_LITERALS
        logger.disabled, rdflib.NORMALIZE_LITERALS = True, False
        try:
            yield
        finally:
            logger.disabled, rdflib.NORMALIZE_LITERALS = was
