"""Prints the accuracy tables of docs/figures.md: python benchmarks/accuracy.py DATA"""

import sys
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import cache
from math import log
from pathlib import Path

import numpy as np
from fit_weights import DEFAULT, PAPER, STATIC, allowed, examples, fit, load_all, primer_examples
from measure import scratch_server
from offline import Extracted
from scipy.stats import binomtest

from graphkb.induction.fitting import Example, fit_default
from graphkb.induction.signals import SIGNALS
from graphkb.induction.weights import shipped_weights
from graphkb.model.settings import Settings, Span
from graphkb.runtime.connection import connect
from graphkb.service.steps import revision_dates
from graphkb.store.database import Database

Corpora = Mapping[str, Extracted]
Trees = dict[str, dict[str, str]]
Rows = Iterator[tuple[str, Trees]]


def default_rows(corpora: Corpora) -> Rows:
    full = examples(corpora, DEFAULT)
    yield "Default", _trees(corpora, DEFAULT, shipped_weights(DEFAULT))
    held_out = {name: fit((e for k, e in full.items() if k != name), DEFAULT) for name in full}
    yield (
        "fitted without that corpus",
        {name: _trees({name: corpora[name]}, DEFAULT, w)[name] for name, w in held_out.items()},
    )
    for kind in ("patterns", "wordnet", "context", "co-occurrence"):
        settings = replace(DEFAULT, without=frozenset({kind}))
        weights = fit(examples(corpora, settings).values(), settings)
        yield f"without {kind}", _trees(corpora, settings, weights)
    for kind in ("head word", "shape"):
        yield f"without {kind}", _trees(corpora, DEFAULT, _refitted(full, {kind}))
    plain = replace(DEFAULT, without=frozenset({"similarity"}))
    yield "without similarity", _trees(corpora, plain, shipped_weights(plain))
    others = {signal.kind for signal in SIGNALS.values()} - {"patterns", "prior"}
    yield "patterns only", _trees(corpora, DEFAULT, _refitted(full, others))
    decayed = replace(DEFAULT, half_life_days=PAPER.half_life_days)
    yield "half-life 4.6y, before fading", _trees(corpora, decayed, shipped_weights(decayed))


@cache
def _database() -> Database:
    return Database(connect())


def _trees(corpora: Corpora, settings: Settings, weights: Mapping[str, float]) -> Trees:
    return {
        name: data.default_tree(_database(), allowed(name, settings), weights)
        for name, data in corpora.items()
    }


def _refitted(full: Mapping[str, Example], kinds: set[str]) -> dict[str, float]:
    """The other weights are fitted again, so that the row shows what the signal alone adds."""
    kept = np.array([signal.kind not in kinds for signal in SIGNALS.values()])

    def blind(example: Example) -> Example:
        return example._replace(table=example.table._replace(values=example.table.values * kept))

    return fit_default([*map(blind, [*full.values(), *primer_examples(DEFAULT)])])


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
    plain, carried = (load_all(Path(sys.argv[1]), settings) for settings in (DEFAULT, PAPER))
    dated = {name: data for name, data in carried.items() if data.found}
    with scratch_server(), closing(_database()):
        print_table(plain, default_rows(plain))
        print_table(dated, paper_rows(dated))
        print_table(dated, sweep_rows(dated))
