"""Fits the weights on gold taxonomies."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from sklearn.linear_model import Ridge

from graphkb.errors import InputError
from graphkb.induction.gold import Gold
from graphkb.induction.signals import SIGNALS
from graphkb.induction.signals.signal import FOR
from graphkb.induction.table import Table
from graphkb.induction.weights import PAPER_SIGNALS
from graphkb.vocabulary.nearest import Floats, Rows

_DOUBT = 0.7  # how hard each weight is drawn toward zero
_TRUST = 10.0  # and toward a weight to start from
_PATIENCE = 0.2  # above 0, a parent that nothing could have foretold pulls less than in log loss


class Example(NamedTuple):
    table: Table
    gold: Gold
    weight: float = 1.0


def fit_default(
    examples: Sequence[Example], start: Mapping[str, float] | None = None
) -> dict[str, float]:
    """A conditional logit: each child chooses among its candidates, or none of them.

    Each signal is held to its sign. With `start`, weights are drawn toward those and not toward
    zero, so a small gold is enough.
    """
    values, verdicts, weights, children = _stacked(examples)
    signals, right, count = sparse.csr_array(values), verdicts == "right", np.bincount(children)
    weights = np.bincount(children, weights) / count
    none = np.bincount(children, right) == 0
    base = np.array([start[name] if start else 0.0 for name in SIGNALS])
    pull = _TRUST if start else _DOUBT

    def loss(found: Floats) -> tuple[float, Floats]:
        odds = np.exp((signals @ found).clip(-50, 50))
        every, wanted = np.bincount(children, odds) + 1, np.bincount(children, odds * right) + none
        pulls = weights * (wanted / every) ** _PATIENCE
        slopes = odds * (1 / every[children] - right / wanted[children]) * pulls[children]
        cost = -pulls.sum() / _PATIENCE + pull * (found - base) @ (found - base) / 2
        return cost, slopes @ signals + pull * (found - base)

    bounds = [(0, None) if signal.sign == FOR else (None, 0) for signal in SIGNALS.values()]
    fitted = minimize(
        loss, base, jac=True, bounds=bounds, method="L-BFGS-B", options={"maxcor": 60}
    ).x
    found = zip(SIGNALS.values(), (fitted.round(2) + 0.0).tolist(), strict=True)
    return {signal.name: signal.weight or weight for signal, weight in found}


def fit_paper(examples: Sequence[Example], threshold: float) -> dict[str, float]:
    """Ridge regression toward τ + 1 (section 4.2.3), with wrong pairs toward 0.

    The paper fits on true pairs alone, which cannot tell a good signal from a constant. Here
    the right and the wrong pairs weigh the same in all.
    """
    values, verdicts, weights, _ = _stacked(examples)
    judged, right = verdicts != "ancestor", verdicts == "right"
    # The signals' scales differ a hundredfold, and the penalty must not favour the largest.
    scale = np.sqrt((values**2).mean(axis=0)) + 1e-12
    weights *= np.where(right, (verdicts == "wrong").sum() / right.sum(), 1)
    model = Ridge(fit_intercept=False, positive=True)
    model.fit(values[judged] / scale, right[judged] * (threshold + 1), weights[judged])
    return dict(zip(PAPER_SIGNALS, (model.coef_ / scale).round(2).tolist(), strict=True))


def _stacked(examples: Sequence[Example]) -> tuple[Floats, np.ndarray, Floats, Rows]:
    """The candidates that the golds judge, with their verdicts, weights and numbered children."""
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
    children = np.array(
        [f"{n} {child}" for n, e in enumerate(examples) for child, _ in e.table.pairs]
    )
    numbered = np.unique(children[judged], return_inverse=True)[1]
    return values[judged], verdicts[judged], weights[judged], numbered
