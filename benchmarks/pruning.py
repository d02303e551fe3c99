"""Prunes one generated graph: python benchmarks/pruning.py GRAPH [networkx]

It prints the seconds and the weight of the result. With `networkx`, that library is given the
whole graph.
"""

import random
import sys
import time

import networkx as nx

from graphkb.induction.pruning import prune
from graphkb.model import Pair


def taxonomy(terms: int, cycles: int) -> dict[Pair, int]:
    """Three candidate parents a term, and some pairs that each prefer the other."""
    rng = random.Random(1)
    weights = {
        (f"t{n}", f"t{rng.randrange(n // 4 + 1)}"): rng.randint(500_000, 900_000)
        for n in range(1, terms)
        for _ in range(3)
    }
    for child, parent in rng.sample(sorted(weights), cycles):
        weights[child, parent], weights[parent, child] = rng.sample(range(900_001, 10**6), 2)
    return weights


def tangle(terms: int) -> dict[Pair, int]:
    """One component, in which every term has about ten rivals that also want it as a parent."""
    rng, weights = random.Random(1), {}
    for n in range(terms):
        for other in {(n + 1) % terms, *rng.sample(range(terms), 4)} - {n}:
            weight = rng.randint(500_000, 10**6)
            weights[f"t{n}", f"t{other}"] = weight
            weights[f"t{other}", f"t{n}"] = weight + rng.randint(-99, 99)
    return weights


GRAPHS = {
    "5,000 terms with 50 cycles": lambda: taxonomy(5000, 50),
    "100,000 terms with 1,000 cycles": lambda: taxonomy(100_000, 1000),
    "2,000 terms in one tangle": lambda: tangle(2000),
}

if __name__ == "__main__":
    weights = GRAPHS[sys.argv[1]]()
    start = time.perf_counter()
    if sys.argv[2:]:
        graph = nx.DiGraph([(p, c, {"weight": w}) for (c, p), w in weights.items()])
        parents = {child: parent for parent, child in nx.maximum_branching(graph).edges}
    else:
        parents = prune(weights)
    seconds = time.perf_counter() - start
    assert nx.is_branching(nx.DiGraph([(parent, child) for child, parent in parents.items()]))
    print(seconds, sum(weights[edge] for edge in parents.items()))
