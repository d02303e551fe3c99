"""The owner's graph, with only the changes that people have asked for."""

from collections.abc import Sequence
from itertools import product

from rdflib import DCTERMS, OWL, SKOS, Literal, URIRef
from rdflib.term import Node

from graphkb.corpus.rdf_triples import graph_of, node_of, triples_of
from graphkb.model.published import Triple
from graphkb.output.exports.labels import distinct_labels
from graphkb.output.exports.rdf.drafts import Draft
from graphkb.output.exports.rdf.generated import LEFT, UNPLACED, Uris
from graphkb.output.exports.rdf.naming import Naming
from graphkb.output.exports.rdf.placing import Edge, Placing
from graphkb.store.owned import Owned
from graphkb.store.snapshot import Member, Snapshot
from graphkb.vocabulary.starting import heirs


def amended(owned: Owned, snapshot: Snapshot, whole: URIRef) -> Sequence[Triple]:
    fresh = _fresh(owned, snapshot)
    is_respelled = any(
        id not in owned.asked or set(owned.asked[id].spellings) != set(term.spellings)
        for id, term in owned.own.items()
    )
    if not (fresh or is_respelled or owned.ruling.in_force):
        return owned.published.triples
    return _Amendment(owned, snapshot, fresh, Uris(whole, owned)).triples()


def _fresh(owned: Owned, snapshot: Snapshot) -> list[Member]:
    """The terms that the file lacks. One that was asked for is there though nothing mentions it."""
    unseen = (Member(id, term.name, term.aliases) for id, term in owned.asked.items())
    found = {term.id: term for term in (*unseen, *snapshot.ended, *snapshot.current)}
    others = {*owned.own, owned.root, *owned.withdrawn}
    return [term for id, term in found.items() if id not in others]


class _Amendment:
    def __init__(self, owned: Owned, snapshot: Snapshot, fresh: list[Member], uris: Uris) -> None:
        self._owned, self._snapshot, self._fresh = owned, snapshot, fresh
        published = owned.published
        self._nodes: dict[str, list[Node]] = {
            id: list(map(node_of, published.nodes[term.name])) for id, term in owned.own.items()
        }
        own = {node for nodes in self._nodes.values() for node in nodes}
        self._draft = Draft(graph_of(published.triples), own, published.is_ontology)
        self._naming, self._placing = Naming(self._draft, uris), Placing(self._draft)
        self._nodes |= {term.id: [uris.fresh(term.id)] for term in fresh}
        self._terms = {node: id for id, nodes in self._nodes.items() for node in nodes}

    def triples(self) -> list[Triple]:
        ruling, placing = self._owned.ruling, self._placing
        self._respell()
        self._describe_the_fresh()
        gone = self._deprecate()
        for child, parent in sorted(ruling.rejected):
            for node in self._of(child):
                placing.cut(node, self._of(parent), self._terms.__contains__)
        ids = self._snapshot.ids
        for term in self._fresh:
            for parent in term.parents:
                self._link(term.id, ids[parent])
        pins = [edge for pin in ruling.pins.items() for edge in self._link(*pin)]
        held = {(t.id, ids[parent]) for t in self._snapshot.current for parent in t.parents}
        placing.open_cycles(pins, lambda edge: tuple(map(self._terms.get, edge)) in held)
        placing.finish({self._nodes[term.id][0] for term in self._fresh}, gone)
        return triples_of(self._draft.graph)

    def _of(self, term: str | None) -> list[Node]:
        """None for a term that has gone, and for a root that the file lacks."""
        return [] if term in self._owned.ruling.gone else self._nodes.get(term or "", [])

    def _link(self, child: str, parent: str) -> list[Edge]:
        """Of namesakes that are one term, those on top stand for it."""
        own, parents = self._of(child), self._of(parent)
        tops = [node for node in own if self._placing.parents(node).isdisjoint(own)]
        lacking = [node for node in tops if self._placing.parents(node).isdisjoint(parents)]
        edges = list(product(lacking, parents[:1]))
        for edge in edges:
            self._placing.link(*edge)
        return edges

    def _respell(self) -> None:
        owned, naming = self._owned, self._naming
        for id, own in owned.own.items():
            if (asked := owned.asked.get(id)) and asked.name != own.name:
                for node in self._nodes[id]:
                    naming.rename(node, own.name, asked.name)
        made_up = self._made_up_names()
        for id, own in owned.own.items():
            if (asked := owned.asked.get(id)) and (more := {*asked.aliases} - {*own.spellings}):
                naming.add_aliases(self._nodes[id][0], more - made_up)

    def _made_up_names(self) -> set[str]:
        """Those of merged terms, such as "crane (bird)", that are no labels of the owner's."""
        gone = ((id, self._owned.own.get(id)) for id in self._owned.ruling.gone)
        return {t.name for id, t in gone if t and not self._naming.has(self._nodes[id][0], t.name)}

    def _describe_the_fresh(self) -> None:
        labels, made_up = distinct_labels(self._snapshot), self._made_up_names()
        for term in self._fresh:
            node, label = self._nodes[term.id][0], labels.get(term.id, term)
            self._draft.new(node)
            self._naming.name(node, label.name)
            self._naming.add_aliases(node, set(label.aliases) - made_up)
            if term.ended:
                self._note(node, SKOS.historyNote, LEFT.format(term.ended))
            elif not term.parent:
                self._note(node, SKOS.editorialNote, UNPLACED)

    def _note(self, node: Node, link: URIRef, words: str) -> None:
        self._draft.annotate(node, link, Literal(words, lang="en"))

    def _deprecate(self) -> dict[Node, Node | None]:
        """A concept keeps its URI, labels, notes and mappings, and leaves the hierarchy."""
        ended = dict.fromkeys(term.id for term in self._fresh if term.ended)
        gone = {
            node: next(iter(self._of(heir)), None)
            for term, heir in (ended | heirs(self._owned.ruling)).items()
            for node in self._nodes.get(term, ())
        }
        for node, heir in gone.items():
            self._draft.graph.set((node, OWL.deprecated, Literal(True)))
            if heir:
                self._draft.annotate(node, DCTERMS.isReplacedBy, heir)
        self._placing.take_out(gone)
        return gone
