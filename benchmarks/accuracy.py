"""The ablations of docs/figures.md: python benchmarks/accuracy.py DATA [default|paper]..."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import cache
from math import log
from pathlib import Path

import numpy as np
from corpora import ROOTS, Corpus
from fit_weights import DEFAULT, PAPER, STATIC, allowed, for_the_paper, unseen
from measure import scratch_server
from offline import Extracted
from scipy.stats import binomtest

from graphkb.induction.weights import shipped_weights
from graphkb.model.settings import Settings, Span
from graphkb.runtime.connection import connect
from graphkb.service.steps import revision_dates
from graphkb.store.database import Database

Corpora = Mapping[str, Extracted]
Trees = dict[str, dict[str, str]]
Rows = Iterator[tuple[str, Trees]]


def default_rows(corpora: Corpora) -> Rows:
    """With the placement models that never saw them, and the shipped weights."""
    yield "Default", _trees(corpora, DEFAULT, shipped_weights(DEFAULT))
    for kind in ("patterns", "wordnet", "context", "co-occurrence", "similarity"):
        settings = replace(DEFAULT, without=frozenset({kind}))
        yield f"without {kind}", _trees(corpora, settings, shipped_weights(settings))
    settings = replace(DEFAULT, discover=True)
    yield "without the placement model", _trees(corpora, settings, shipped_weights(settings))
    yield "with SCS", _trees(corpora, DEFAULT, shipped_weights(DEFAULT) | {"shared contexts": 1})


@cache
def _database() -> Database:
    return Database(connect())


def _trees(corpora: Corpora, settings: Settings, weights: Mapping[str, float]) -> Trees:
    return {
        name: data.default_tree(_database(), allowed(name, settings), weights)
        for name, data in corpora.items()
    }


def paper_rows(corpora: Corpora) -> Rows:
    yield "Paper, yearly updates", _paper(corpora, PAPER)
    yield (
        "document dates only",
        _paper(corpora, replace(PAPER, without=frozenset({"sentence-dates"}))),
    )
    yield (
        "patterns only",
        _paper(corpora, replace(PAPER, without=frozenset({"context", "wordnet"}))),
    )
    yield "without context", _paper(corpora, replace(PAPER, without=frozenset({"context"})))
    yield "without time", _paper(corpora, STATIC)
    newest = {
        name: replace(data, found=[f for f in data.found if (data.last - f[0]).days < 365])
        for name, data in corpora.items()
    }
    yield "newest year's documents only", _paper(newest, PAPER)
    yield "all documents in one batch", _paper(corpora, PAPER, Span(9999, "y"))
    yield "one batch, without time", _paper(corpora, STATIC, Span(9999, "y"))


def sweep_rows(corpora: Corpora) -> Rows:
    """Section 5.4. The weights stay as they are, and the unit of time is a year."""
    base = replace(PAPER, time_unit="1y")
    yield "τ 2.2, ξ 0.15, λ 0.15", _paper(corpora, base)
    for threshold in (1.0, 1.6, 2.8, 4.0):
        yield f"τ {threshold}", _paper(corpora, replace(base, threshold=threshold))
    for rate in (0.05, 0.5):
        yield f"ξ {rate}", _paper(corpora, replace(base, xi=rate))
    for rate in (0.05, 0.5):
        yield f"λ {rate}", _paper(corpora, replace(base, half_life_days=365.25 * log(2) / rate))


def _paper(corpora: Corpora, settings: Settings, step: Span | None = None) -> Trees:
    trees = {}
    for name, data in corpora.items():
        first = min(day for day, _ in data.found)
        days = revision_dates(first, data.last, step or Span(1, "y"))
        weights = shipped_weights(settings)
        trees[name] = data.paper_tree(_database(), allowed(name, settings), weights, days)
    return trees


def print_table(corpora: Corpora, rows: Rows) -> None:
    print(f"| | {' | '.join(corpora)} | p |\n{'|---' * (len(corpora) + 2)}|")
    first = None
    for label, trees in rows:
        golds = [(corpora[name].gold, tree) for name, tree in trees.items()]
        cells = [f"{gold.edges(tree).f1:.3f} ({gold.true_share(tree):.2f})" for gold, tree in golds]
        right = np.array(
            [v == "right" for gold, tree in golds for v in gold.verdicts(tree).values()]
        )
        print(f"| {label} | {' | '.join(cells)} | {'' if first is None else _p(first, right)} |")
        first = right if first is None else first
    print(flush=True)


def _p(one: np.ndarray, other: np.ndarray) -> str:
    """McNemar's exact test, on the gold's terms that just one of the two trees has right."""
    differing = int((one != other).sum())
    value = binomtest(int((one & ~other).sum()), differing).pvalue if differing else 1.0
    return "< 0.001" if value < 0.001 else f"{value:.3f}"


if __name__ == "__main__":
    folder, methods = Path(sys.argv[1]), sys.argv[2:] or ["default", "paper"]
    with scratch_server(), closing(_database()):
        if "default" in methods:
            plain = {name: unseen(Corpus(folder / name)) for name in ROOTS}
            print_table(plain, default_rows(plain))
        if "paper" in methods:
            dated = {name: data for name, data in for_the_paper(folder).items() if data.found}
            print_table(dated, paper_rows(dated))
            print_table(dated, sweep_rows(dated))
