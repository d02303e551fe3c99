import random
import sys
from itertools import permutations, product

import networkx as nx
import pytest

from graphkb.induction import pruning
from graphkb.induction.pruning import prune


def is_forest(parents):
    return nx.is_directed_acyclic_graph(nx.DiGraph(list(parents)))


def best_by_brute_force(weights, terms):
    choices = [[None, *(pair for pair in weights if pair[0] == term)] for term in terms]
    forests = ([pair for pair in chosen if pair] for chosen in product(*choices))
    ranked = sorted(forests, key=lambda pairs: -sum(weights[pair] for pair in pairs))
    return next(sum(weights[pair] for pair in pairs) for pairs in ranked if is_forest(pairs))


@pytest.mark.parametrize("seed", range(150))
def test_pruning_equals_brute_force_in_any_order(seed):
    rng = random.Random(seed)
    terms = "abcdef"[: rng.randint(2, 6)]
    weights = {pair: rng.randint(1, 6) for pair in permutations(terms, 2) if rng.random() < 0.5}
    parents = prune(weights)
    assert is_forest(parents.items())
    assert sum(weights[pair] for pair in parents.items()) == best_by_brute_force(weights, terms)
    assert prune(dict(rng.sample(list(weights.items()), len(weights)))) == parents


@pytest.mark.parametrize("seed", range(60))
def test_a_contracted_tangle_has_the_optimum_that_networkx_finds(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(pruning, "_SMALL", rng.choice([1, 5, 15]))
    terms, density = [f"t{n}" for n in range(30)], rng.choice([0.05, 0.15, 0.4])
    weights = {}
    for pair in permutations(terms, 2):
        if rng.random() < density:
            weights[pair] = weights[pair[::-1]] = rng.randint(1, rng.choice([4, 1000]))
    graph = nx.DiGraph([(parent, child, {"weight": w}) for (child, parent), w in weights.items()])
    parents = prune(weights)
    assert is_forest(parents.items())
    assert sum(map(weights.get, parents.items())) == nx.maximum_branching(graph).size("weight")
    assert prune(dict(rng.sample(list(weights.items()), len(weights)))) == parents


def test_networkx_is_not_needed_where_the_best_parents_make_no_cycle(monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    weights = {("a", "b"): 3, ("b", "a"): 1, ("b", "c"): 2, ("d", "a"): 1, ("d", "b"): 1}
    assert prune(weights) == {"a": "b", "b": "c", "d": "a"}
