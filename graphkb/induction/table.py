"""Candidate claims with their signals, and the confidence that the weights give them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals import SIGNALS
from graphkb.model import Pair
from graphkb.model.bases import QUOTABLE
from graphkb.vocabulary.nearest import Floats


class Table(NamedTuple):
    """A row of `values` for each pair, and a column for each of the method's signals."""

    pairs: list[Pair]
    values: Floats
    vetoes: Mapping[Pair, str]


def tabulate(candidates: Candidates, signals: Sequence[str], wanted: Collection[str]) -> Table:
    """The signals that are not `wanted` are not computed, and stay 0."""
    values = np.zeros((len(candidates.pairs), len(signals)))
    for n, name in enumerate(signals):
        if name in wanted:
            values[:, n] = SIGNALS[name].column(candidates)
    # Rounded twice, so that noise in the last digits cannot tip a half.
    return Table(candidates.pairs, values.round(9).round(2) + 0.0, candidates.stated.vetoes)


def log_odds(values: Floats, weights: Mapping[str, float]) -> Floats:
    return np.asarray((values @ list(weights.values())).round(9))


def confidence(values: Floats, weights: Mapping[str, float]) -> Floats:
    return np.asarray((1 / (1 + np.exp(-log_odds(values, weights).clip(-99)))).round(6))


def bases(values: Floats, weights: Mapping[str, float]) -> list[str]:
    """The kind of signal that adds most, where one that can be quoted goes before the others."""
    own = [SIGNALS[name].kind for name in weights]
    kinds = [kind for kind in dict.fromkeys(own) if kind != "prior"]
    sums = ((values * list(weights.values())) @ np.equal.outer(own, kinds)).round(9)
    ranks = sums + 1000 * (sums > 0) * np.isin(kinds, QUOTABLE)
    return [kinds[n] for n in ranks.argmax(axis=1).tolist()]
