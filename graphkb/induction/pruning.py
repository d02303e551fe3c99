"""Edmonds' algorithm: step 4 of Algorithm 1."""

from collections import defaultdict
from collections.abc import Mapping

import networkx as nx

from graphkb.induction.contraction import Contraction
from graphkb.model import Pair

_SMALL = 50  # terms of a component that networkx is given as it is


def prune(weights: Mapping[Pair, int]) -> dict[str, str]:
    """Each child's parent in the heaviest forest that can be made of (child, parent) edges.

    A cycle can only form inside a strongly connected component, so every term starts with its
    best parent outside its own, and Edmonds (1967) runs in each on what an edge gains over that.
    Weights are integers and input is sorted, so that ties break the same way every time.

    >>> prune({("a", "b"): 3, ("b", "a"): 2, ("b", "c"): 1})
    {'b': 'c', 'a': 'b'}
    """
    edges = sorted(pair for pair, weight in weights.items() if weight > 0)
    components = nx.strongly_connected_components(nx.DiGraph(edges))
    component = {term: n for n, terms in enumerate(components) for term in terms}
    parents: dict[str, str] = {}
    outside: dict[str, int] = {}
    for child, parent in edges:
        if component[child] != component[parent] and weights[child, parent] > outside.get(child, 0):
            parents[child], outside[child] = parent, weights[child, parent]
    gains: dict[int, dict[Pair, int]] = defaultdict(dict)
    for child, parent in edges:
        gain = weights[child, parent] - outside.get(child, 0)
        if component[child] == component[parent] and gain > 0:
            gains[component[child]][child, parent] = gain
    for tangle in gains.values():
        parents.update(_branching(tangle))
    return parents


def _branching(gains: Mapping[Pair, int]) -> dict[str, str]:
    shrunk = Contraction(gains, _SMALL)
    offers = shrunk.edges()
    graph = nx.DiGraph([(p, c, {"weight": offer.gain}) for (c, p), offer in offers.items()])
    return shrunk.expand({c: offers[c, p].edge for p, c in nx.maximum_branching(graph).edges})
