"""Candidate claims with their signals, and the merit that the weights give them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals import SIGNALS
from graphkb.induction.signals.placement import MODEL, doubt
from graphkb.model import Pair
from graphkb.model.bases import QUOTABLE
from graphkb.vocabulary.nearest import Floats

BY_RULE = ("head word", "wordnet")


class Table(NamedTuple):
    """A row of `values` for each pair, and a column for each of the method's signals."""

    pairs: list[Pair]
    values: Floats
    vetoes: Mapping[Pair, str]


def tabulate(candidates: Candidates, signals: Sequence[str], wanted: Collection[str]) -> Table:
    """The signals that are not `wanted` are not computed, and stay 0."""
    values = np.zeros((len(candidates.pairs), len(signals)), order="F")
    # Every term is below the root, so the company that it keeps says nothing about that.
    room = (doubt(candidates) if MODEL in wanted else 1.0) * ~candidates.below_root
    for n, name in enumerate(signals):
        if name in wanted:
            signal = SIGNALS[name]
            column = np.asarray(signal.column(candidates), float) * (room if signal.loose else 1)
            # Rounded twice, so that noise in the last digits cannot tip a half.
            values[:, n] = column.round(9).round(2) + 0.0
    return Table(candidates.pairs, values, candidates.stated.vetoes)


def merits_of(values: Floats, weights: Mapping[str, float], kinds: Collection[str] = ()) -> Floats:
    """The weighted sums, of all signals or of some kinds."""
    counted = [w * (not kinds or SIGNALS[name].kind in kinds) for name, w in weights.items()]
    return np.asarray((values @ counted).round(9))


def bases(values: Floats, weights: Mapping[str, float]) -> list[str]:
    """The kind of signal that adds most, where one that can be quoted goes before the others."""
    own = [SIGNALS[name].kind for name in weights]
    kinds = [kind for kind in dict.fromkeys(own) if kind != "prior"]
    belongs = np.equal.outer(own, kinds)
    sums = ((values * list(weights.values())) @ belongs).round(9)
    # The placement model reads the rules too, and so may leave one with no weight of its own.
    by_rule = ((values * [name in BY_RULE for name in weights]) @ belongs) > 0
    ranks = sums + 1000 * ((sums > 0) | by_rule) * np.isin(kinds, QUOTABLE)
    return [kinds[n] for n in ranks.argmax(axis=1).tolist()]
