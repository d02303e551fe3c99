"""The default method, before and after Cypher applies the threshold. Both halves are pure."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from math import log, log1p
from typing import NamedTuple

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.ledger import Ledger, Score
from graphkb.induction.signals import SIGNALS
from graphkb.induction.signals.shape import class_below_a_class
from graphkb.induction.table import Table, bases, confidence, log_odds, tabulate
from graphkb.induction.tree import choose_parents
from graphkb.model import GIVEN, Pair
from graphkb.model.settings import Settings

_NEAR = 1.0  # in log-odds: a claim with no evidence is stored only if it comes this near
_FINER_IS_CREDIBLE, _FINER_THAN_FOUND = 0.8, 0.85
_FOUND = 0.65  # the least confidence that a discovered term is below the root
_CURATED = 1000.0  # outweighs any confidence in the pruning, and no pin


class Contest(NamedTuple):
    """The claims in the running.

    `margins` are the parts of a general parent's confidence that each needs, to win as finer.
    `overruled` gives each claim's rivals that the documents plainly prefer.
    """

    scores: Mapping[Pair, Score]
    margins: Mapping[Pair, float]
    overruled: Mapping[Pair, Sequence[str]]


def all_signals(ledger: Ledger, as_of: date, settings: Settings) -> Table:
    """For a fit, which needs those too that have no weight so far."""
    wanted = [name for name, signal in SIGNALS.items() if settings.uses(signal.kind)]
    return tabulate(Candidates(ledger, as_of, settings.half_life_days), list(SIGNALS), wanted)


def weigh(ledger: Ledger, as_of: date, settings: Settings, weights: Mapping[str, float]) -> Contest:
    candidates = Candidates(ledger, as_of, settings.half_life_days)
    wanted = [name for name in weights if weights[name] and settings.uses(SIGNALS[name].kind)]
    pairs, values, vetoes = tabulate(candidates, list(weights), wanted)
    floor = log(settings.threshold / (1 - settings.threshold)) - _NEAR
    spoken_of = ((pair, 1) for pair, claim in ledger.claims.items() if claim.tally.is_spoken_of)
    curated = candidates.column(dict.fromkeys(ledger.curated, 1))
    least = np.maximum(curated, _FOUND * SIGNALS["found as a kind"].column(candidates))
    running = (log_odds(values, weights) >= floor) + candidates.column(spoken_of) + least
    kept = np.flatnonzero(running)
    pairs, values = [pairs[n] for n in kept.tolist()], values[kept]
    scores = map(
        Score,
        map(tuple, values.tolist()),
        map(vetoes.get, pairs),
        np.maximum(confidence(values, weights), least[kept]).tolist(),
        np.where(curated[kept], SIGNALS[GIVEN].kind, bases(values, weights)).tolist(),
    )
    return Contest(
        dict(zip(pairs, scores, strict=True)),
        dict(zip(pairs, _margins(candidates)[kept].tolist(), strict=True)),
        candidates.stated.overruled(),
    )


def _margins(c: Candidates) -> np.ndarray:
    """A claim that a sentence states outright needs none. A class does not move on a doubt."""
    outright = (c.explicit.round(9) > 0.5) & (c.own_children.round(2) <= c.other_children.round(2))
    doubtful = class_below_a_class(c).round(2) > 0.5
    # A discovered term is safe below the root, and one sentence about it is often misread.
    found = c.names.origin[c.children] == "kind"
    return np.select([doubtful, found, outright], [1.0, _FINER_THAN_FOUND, 0.0], _FINER_IS_CREDIBLE)


def choose(ledger: Ledger, contest: Contest, eligible: Collection[Pair]) -> dict[str, str]:
    """Each term's parent. Likeness of names must not outweigh what the documents plainly prefer."""
    curated = ledger.curated & contest.scores.keys()
    settled = {child for child, _ in curated}
    contenders = {
        pair: contest.scores[pair].confidence
        for pair in eligible
        if pair[0] not in settled
        and not any((pair[0], rival) in eligible for rival in contest.overruled.get(pair, ()))
    }
    # Among several parents in the starting taxonomy, the documents choose.
    contenders |= {pair: _CURATED + log1p(ledger.claims[pair].tally.all_votes) for pair in curated}
    # By name, since ties must not depend on the ids that the order of documents gave.
    name = {entry.id: entry.name for entry in ledger.entries}
    term = {entry.name: entry.id for entry in ledger.entries}
    named = (
        {(name[child], name[parent]): value for (child, parent), value in values.items()}
        for values in (ledger.with_pins(contenders), contest.margins)
    )
    return {term[child]: term[parent] for child, parent in choose_parents(*named).items()}
