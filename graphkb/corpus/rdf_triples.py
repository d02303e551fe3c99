"""An RDF graph as plain values, and back, with every literal spelled as it was."""

from collections.abc import Iterable
from functools import cache

from rdflib import BNode, Graph, Literal, URIRef
from rdflib.term import Node

from graphkb.corpus.rdf_files import verbatim
from graphkb.model.published import Triple, Value


def triples_of(graph: Graph) -> list[Triple]:
    return [(id_of(subject), id_of(link), _value_of(value)) for subject, link, value in graph]


def graph_of(triples: Iterable[Triple]) -> Graph:
    graph, node = Graph(bind_namespaces="none"), cache(node_of)
    with verbatim():
        for triple in triples:
            subject, link, value = map(node, triple)
            graph.add((subject, link, value))
    return graph


def id_of(node: Node) -> str:
    return f"_:{node}" if isinstance(node, BNode) else str(node)


def node_of(value: Value) -> Node:
    if isinstance(value, str):
        return BNode(value[2:]) if value.startswith("_:") else URIRef(value)
    text, language, datatype = value
    return Literal(text, language or None, datatype or None, normalize=False)


def _value_of(node: Node) -> Value:
    if isinstance(node, Literal):
        return str(node), node.language or "", str(node.datatype or "")
    return id_of(node)
