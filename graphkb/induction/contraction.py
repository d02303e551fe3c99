"""Shrinks a tangle that is too large for networkx, without changing its heaviest branching.

networkx keeps a copy of the whole graph for each cycle that it contracts. Contracted here first,
a cycle costs only its own edges.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from networkx.utils import UnionFind

from graphkb.model import Pair

Node = str | int  # a term, or a contracted cycle


class Offer(NamedTuple):
    """What a node gains by the parent of one of the original edges."""

    gain: int
    edge: Pair


class Contraction:
    """Contracts cycles of best parents until `small` nodes or no such cycles are left."""

    def __init__(self, gains: Mapping[Pair, int], small: int) -> None:
        terms = sorted({term for edge in gains for term in edge})
        self._offers: dict[Node, list[Offer]] = {term: [] for term in terms}
        for edge, gain in gains.items():
            self._offers[edge[0]].append(Offer(gain, edge))
        self._cycles: dict[int, dict[Node, Offer]] = {}
        self._within: dict[Node, int] = {}
        self._sets: UnionFind[Node] = UnionFind()
        self._names: dict[Node, Node] = {}  # of each set, by its representative
        cycles = self._cycles_of_best_parents(terms)
        while len(self._offers) > small and (cycle := next(cycles, None)):
            self._contract(cycle)

    def edges(self) -> dict[tuple[Node, Node], Offer]:
        """The best offer for each child and parent that are left."""
        return {
            (node, self._node(offer.edge[1])): offer
            for node, offers in self._offers.items()
            for offer in sorted(offers)
        }

    def expand(self, chosen: Mapping[Node, Pair]) -> dict[str, str]:
        """Open each cycle where the chosen edge enters it, or else at its lightest edge."""
        edges = dict(chosen)
        for number, cycle in reversed(self._cycles.items()):
            edges |= {member: offer.edge for member, offer in cycle.items()}
            if entering := edges.pop(number, None):
                member: Node = entering[0]
                while self._within[member] != number:
                    member = self._within[member]
                edges[member] = entering
            else:
                del edges[min(cycle, key=cycle.__getitem__)]
        return dict(edges.values())

    def _node(self, term: str) -> Node:
        return self._names.get(self._sets[term], term)

    def _cycles_of_best_parents(self, terms: list[str]) -> Iterator[dict[Node, Offer]]:
        """The caller contracts each before it asks for the next."""
        settled: set[Node] = set()
        for term in terms:
            path: dict[Node, Offer] = {}
            while (node := self._node(term)) not in settled and self._offers[node]:
                if node in path:
                    cycle: dict[Node, Offer] = {}
                    while node not in cycle:
                        cycle.update([path.popitem()])
                    yield cycle
                else:
                    path[node] = max(self._offers[node])
                    term = path[node].edge[1]
            settled.update(path)

    def _contract(self, cycle: dict[Node, Offer]) -> None:
        number = len(self._cycles)
        inside = [offer.edge[0] for offer in cycle.values()]
        self._sets.union(*inside)
        self._names[self._sets[inside[0]]] = number
        self._cycles[number] = cycle
        self._within.update(dict.fromkeys(cycle, number))
        lightest, best = min(cycle.values()).gain, dict[Node, Offer]()
        for member, own in cycle.items():
            for gain, edge in self._offers.pop(member):
                offer, parent = Offer(gain - own.gain + lightest, edge), self._node(edge[1])
                if parent != number and offer.gain > 0:
                    best[parent] = max(offer, best.get(parent, offer))
        self._offers[number] = list(best.values())
