"""The current terms as the objects of graph libraries, and as GraphML."""

import io
import re
from typing import TYPE_CHECKING, Any

from graphkb.errors import InputError
from graphkb.store.snapshot import Member, Snapshot

if TYPE_CHECKING:
    from networkx import DiGraph
    from py2neo import Subgraph

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_networkx(snapshot: Snapshot) -> "DiGraph[str]":
    from networkx import DiGraph

    graph: DiGraph[str] = DiGraph()
    graph.graph.update(name=snapshot.name, root=snapshot.root, as_of=str(snapshot.as_of))
    graph.add_nodes_from((term.name, _of_term(term)) for term in snapshot.current)
    graph.add_edges_from((t.name, t.parent, _of_edge(t)) for t in snapshot.current if t.parent)
    return graph


def to_py2neo(snapshot: Snapshot, label: str) -> "Subgraph":
    from py2neo import Node, Relationship, Subgraph

    if label == "GraphKB":
        raise InputError("The label GraphKB marks graphkb's own nodes. Give another.")
    nodes = {t.name: Node(label, taxonomy=snapshot.name, **_of_term(t)) for t in snapshot.current}
    edges = [
        Relationship(nodes[term.name], "IS_A", nodes[term.parent], **_of_edge(term))
        for term in snapshot.current
        if term.parent
    ]
    return Subgraph(nodes.values(), edges)


def graphml(snapshot: Snapshot) -> str:
    """Nodes go by id, since GraphML allows few characters there. Viewers show `label`."""
    import networkx

    graph = networkx.relabel_nodes(to_networkx(snapshot), snapshot.ids)
    for _, values in graph.nodes(data=True):
        del values["id"]
        values.update(label=values.pop("name"), aliases="|".join(values["aliases"]))
        if "also" in values:
            values["also"] = "|".join(values["also"])
    stream = io.BytesIO()
    # Plain `write_graphml` gives other bytes where lxml happens to be installed.
    networkx.write_graphml_xml(graph, stream)
    return _NOT_XML.sub("\ufffd", stream.getvalue().decode())


def _of_term(term: Member) -> dict[str, Any]:
    values = {"id": term.id, "name": term.name, "aliases": [*term.aliases], "status": term.status}
    values |= {"also": [*term.also]} if term.also else {}
    return {**values, "weight": term.edge.weight} if term.edge else values


def _of_edge(term: Member) -> dict[str, Any]:
    edge = term.edge
    assert edge is not None
    return {
        "weight": edge.weight,
        "confidence": edge.confidence,
        "basis": edge.basis,
        "since": str(edge.since),
    }
