"""The default method, before and after Cypher applies the threshold. Both halves are pure."""

from collections.abc import Collection, Mapping
from datetime import date
from math import log1p

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.chances import chances
from graphkb.induction.hundredths import Hundredths, packed
from graphkb.induction.ledger import Ledger, Score
from graphkb.induction.pruning import prune
from graphkb.induction.signals import SIGNALS
from graphkb.induction.table import BY_RULE, Table, bases, tabulate
from graphkb.model import Pair
from graphkb.model.settings import Settings
from graphkb.vocabulary.nearest import Rows

_WORTH_STORING = 0.06  # the share that a claim with no evidence needs
_DIRECT = 0.18  # the share below which a parent is too general, however true it is
_CURATED = 1000.0  # outweighs any share in the pruning, and no pin
_SCALE = 10**6


def all_signals(ledger: Ledger, as_of: date, settings: Settings) -> Table:
    """For a fit, which needs those too that have no weight so far."""
    wanted = [name for name, signal in SIGNALS.items() if settings.uses(signal.kind)]
    c = Candidates(ledger, as_of, settings.half_life_days)
    return Table(c.pairs, tabulate(c, list(SIGNALS), wanted) / 100, c.stated.vetoes)


def weigh(
    ledger: Ledger, as_of: date, settings: Settings, weights: Mapping[str, float]
) -> dict[Pair, Score]:
    """The claims in the running."""
    c = Candidates(ledger, as_of, settings.half_life_days)
    wanted = [
        name
        for name in weights
        if (weights[name] or name in BY_RULE) and settings.uses(SIGNALS[name].kind)
    ]
    return scored(c, tabulate(c, list(weights), wanted), weights, settings.threshold)


def scored(
    c: Candidates, table: Hundredths, weights: Mapping[str, float], threshold: float
) -> dict[Pair, Score]:
    shares, true = chances(c, table, weights)
    curated = c.among(c.ledger.curated)
    spoken_of = c.among(c.stated.spoken_of)
    always = spoken_of | curated | c.among(c.ledger.ruling.rejected) | c.found
    kept = np.flatnonzero((shares >= min(_WORTH_STORING, threshold)) | always)
    if c.names.is_long and c.ledger.documents:
        kept = kept[_may_enter(c, kept, always)[c.children[kept]]]
    pairs, values = c.pairs_at(kept), table[kept]
    scores = map(
        Score,
        packed(values),
        map(c.stated.vetoes.get, pairs),
        np.maximum(true, curated)[kept].round(9).round(2).tolist(),
        bases(values, weights, curated[kept]),
        shares[kept].round(9).round(3).tolist(),
    )
    return dict(zip(pairs, scores, strict=True))


def _may_enter(c: Candidates, kept: Rows, always: np.ndarray) -> np.ndarray:
    """For each term. Most of a long list are never mentioned, and nor is any term below them."""
    found = c.company.documents > 0
    found[c.children[always | (c.cells(c.teaching.placed) > 0)]] = True
    children, parents = c.children[kept], c.parents[kept]
    while len(fresh := parents[found[children] & ~found[parents]]):
        found[fresh] = True
    return np.asarray(found)


def choose(
    ledger: Ledger, scores: Mapping[Pair, Score], eligible: Collection[Pair], threshold: float
) -> dict[str, str]:
    """Each term's parent: the forest in which the most right parents are to be expected."""
    curated = ledger.curated & scores.keys()
    settled, least = {child for child, _ in curated}, min(_DIRECT, threshold)
    # A discovered term is safe below the root, even where it may belong further down.
    safe = {(entry.id, ledger.root) for entry in ledger.entries if entry.origin == "kind"}
    contenders = {
        pair: max(scores[pair].share, 1 / _SCALE)
        for pair in eligible
        if pair[0] not in settled and (scores[pair].share >= least or pair in safe)
    }
    # Among several parents in the starting taxonomy, the documents choose.
    contenders |= {pair: _CURATED + log1p(ledger.claims[pair].tally.all_votes) for pair in curated}
    # By name, since ties must not depend on the ids that the order of documents gave.
    name = {entry.id: entry.name for entry in ledger.entries}
    term = {entry.name: entry.id for entry in ledger.entries}
    weights = ledger.with_pins(contenders)
    parents = prune({(name[c], name[p]): round(n * _SCALE) for (c, p), n in weights.items()})
    return {term[child]: term[parent] for child, parent in parents.items()}
