"""Fits the weights on gold taxonomies."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

from graphkb.errors import InputError
from graphkb.induction.gold import Gold
from graphkb.induction.signals import SIGNALS
from graphkb.induction.table import Table
from graphkb.induction.weights import PAPER_SIGNALS
from graphkb.vocabulary.nearest import Floats

# Right parents are one candidate in thirty, and golds leave out many true edges. This weight
# puts the best threshold at a confidence of 0.5.
_RIGHT = 4.25
_TOO_GENERAL = 0.1  # an ancestor is true, but should lose to the parent
_STRENGTH = 0.3
_TRUST = 10.0


class Example(NamedTuple):
    table: Table
    gold: Gold
    weight: float = 1.0


def fit_default(
    examples: Sequence[Example], start: Mapping[str, float] | None = None
) -> dict[str, float]:
    """Logistic regression, with each signal held to its sign.

    With `start`, weights are drawn toward those and not toward zero, so a small gold is enough.
    """
    values, verdicts, weights = _stacked(examples)
    weights *= np.select([verdicts == "right", verdicts == "ancestor"], [_RIGHT, _TOO_GENERAL], 1)
    base = np.array([start[name] if start else 0.0 for name in SIGNALS]) * _TRUST
    signs = np.array([signal.sign for signal in SIGNALS.values()])
    kept = np.ones(len(SIGNALS), bool)
    while True:
        model = LogisticRegression(C=_STRENGTH, fit_intercept=False, solver="newton-cholesky")
        model.fit(np.c_[values * kept, values @ (base * kept)], verdicts == "right", weights)
        fitted = (model.coef_[0, :-1] + model.coef_[0, -1] * base) * kept
        if (fitted * signs).min() >= 0:
            found = zip(SIGNALS.values(), (fitted.round(2) + 0.0).tolist(), strict=True)
            return {signal.name: signal.weight or weight for signal, weight in found}
        kept[(fitted * signs).argmin()] = False


def fit_paper(examples: Sequence[Example], threshold: float) -> dict[str, float]:
    """Ridge regression toward τ + 1 (section 4.2.3), with wrong pairs toward 0.

    The paper fits on true pairs alone, which cannot tell a good signal from a constant. Here
    the right and the wrong pairs weigh the same in all.
    """
    values, verdicts, weights = _stacked(examples)
    judged, right = verdicts != "ancestor", verdicts == "right"
    # The signals' scales differ a hundredfold, and the penalty must not favour the largest.
    scale = np.sqrt((values**2).mean(axis=0)) + 1e-12
    weights *= np.where(right, (verdicts == "wrong").sum() / right.sum(), 1)
    model = Ridge(fit_intercept=False, positive=True)
    model.fit(values[judged] / scale, right[judged] * (threshold + 1), weights[judged])
    return dict(zip(PAPER_SIGNALS, (model.coef_ / scale).round(2).tolist(), strict=True))


def _stacked(examples: Sequence[Example]) -> tuple[Floats, np.ndarray, Floats]:
    values = np.vstack([example.table.values for example in examples])
    verdicts = np.array([
        "unjudged" if pair in example.table.vetoes else example.gold.verdict(*pair)
        for example in examples
        for pair in example.table.pairs
    ])  # fmt: skip
    weights = np.concatenate([np.full(len(e.table.pairs), e.weight) for e in examples])
    if not {"right", "wrong"} <= set(verdicts.tolist()):
        raise InputError(
            "The gold must make some candidates right and some wrong. Give more edges."
        )
    judged = verdicts != "unjudged"
    return values[judged], verdicts[judged], weights[judged]
