"""Candidate claims with their signals, and the merit that the weights give them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.hundredths import Hundredths, in_hundredths
from graphkb.induction.signals import SIGNALS
from graphkb.induction.signals.placement import MODEL, doubt
from graphkb.model import GIVEN, Pair
from graphkb.model.bases import QUOTABLE
from graphkb.vocabulary.nearest import Floats

BY_RULE = ("head word", "wordnet")


class Table(NamedTuple):
    """A row of `values` for each pair, and a column for each of the method's signals."""

    pairs: list[Pair]
    values: Floats
    vetoes: Mapping[Pair, str]


def tabulate(candidates: Candidates, signals: Sequence[str], wanted: Collection[str]) -> Hundredths:
    """A row for each candidate. The signals that are not `wanted` are not computed, and stay 0."""
    values = np.zeros((len(candidates), len(signals)), np.int16, order="F")
    # Every term is below the root, so the company that it keeps says nothing about that.
    room = (doubt(candidates) if MODEL in wanted else 1.0) * ~candidates.below_root
    for n, name in enumerate(signals):
        if name in wanted:
            signal = SIGNALS[name]
            column = np.asarray(signal.column(candidates), float)
            values[:, n] = in_hundredths(column * room if signal.loose else column)
    return values


def merits_of(
    values: Floats | Hundredths, weights: Mapping[str, float], kinds: Collection[str] = ()
) -> Floats:
    """The weighted sums, of all signals or of some kinds, in the unit of the values."""
    counted = [w * (not kinds or SIGNALS[name].kind in kinds) for name, w in weights.items()]
    return np.asarray(np.einsum("...n,n->...", values, counted).round(9))


def bases(values: Hundredths, weights: Mapping[str, float], curated: np.ndarray) -> list[str]:
    """The kind of signal that adds most, where one that can be quoted goes before the others."""
    own = [SIGNALS[name].kind for name in weights]
    kinds = [kind for kind in dict.fromkeys(own) if kind != "prior"]
    belongs = np.equal.outer(own, kinds)
    sums = (values @ (belongs.T * list(weights.values())).T / 100).round(9)
    # The placement model reads the rules too, and so may leave one with no weight of its own.
    rules = np.isin(list(weights), BY_RULE)
    by_rule = values[:, rules] @ belongs[rules] > 0
    ranks = sums + 1000 * ((sums > 0) | by_rule) * np.isin(kinds, QUOTABLE)
    names = [*kinds, SIGNALS[GIVEN].kind]
    return [names[n] for n in np.where(curated, -1, ranks.argmax(axis=1)).tolist()]
