"""Edmonds' algorithm: step 4 of Algorithm 1."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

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
    if (plain := _plain({edge: weights[edge] for edge in edges})) is not None:
        return plain
    component = {term: n for n, terms in enumerate(tangles(edges)) for term in terms}
    inside = {(c, p) for c, p in edges if component.get(c, -1) == component.get(p)}
    parents: dict[str, str] = {}
    outside: dict[str, int] = {}
    for child, parent in edges:
        if (child, parent) not in inside and weights[child, parent] > outside.get(child, 0):
            parents[child], outside[child] = parent, weights[child, parent]
    gains: dict[int, dict[Pair, int]] = defaultdict(dict)
    for child, parent in sorted(inside):
        if (gain := weights[child, parent] - outside.get(child, 0)) > 0:
            gains[component[child]][child, parent] = gain
    for tangle in gains.values():
        parents.update(_branching(tangle))
    return parents


def tangles(edges: Collection[Pair]) -> list[set[str]]:
    """The strongly connected components that have a cycle."""
    if not (core := _core(edges)):
        return []
    import networkx as nx  # it takes longer to import than most trees do to prune

    found = nx.strongly_connected_components(nx.DiGraph(core))
    return [terms for terms in found if len(terms) > 1]


def _core(edges: Collection[Pair]) -> list[Pair]:
    """Those that are left once leaves have been taken away, again and again."""
    waiting, above = Counter(parent for _, parent in edges), defaultdict(list)
    for child, parent in edges:
        above[child].append(parent)
    leaves = list(above.keys() - waiting.keys())
    for leaf in leaves:
        for parent in above.pop(leaf, ()):
            waiting[parent] -= 1
            leaves += [] if waiting[parent] else [parent]
    return [edge for edge in edges if edge[0] in above]


def _plain(weights: Mapping[Pair, int]) -> dict[str, str] | None:
    """Each child's best parent, the first in a tie. None if a cycle may have a say in that."""
    most: dict[str, int] = {}
    for (child, _), weight in weights.items():
        most[child] = max(weight, most.get(child, 0))
    best = [edge for edge, weight in weights.items() if weight == most[edge[0]]]
    parents = dict(reversed(best))
    tied = {child for child, parent in best if parents[child] != parent}
    if _core(best) or (tied and not tied.isdisjoint(child for child, _ in _core(weights))):
        return None
    return parents


def _branching(gains: Mapping[Pair, int]) -> dict[str, str]:
    import networkx as nx

    from graphkb.induction.contraction import Contraction

    shrunk = Contraction(gains, _SMALL)
    offers = shrunk.edges()
    graph = nx.DiGraph([(p, c, {"weight": offer.gain}) for (c, p), offer in offers.items()])
    return shrunk.expand({c: offers[c, p].edge for p, c in nx.maximum_branching(graph).edges})
