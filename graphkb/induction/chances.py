"""From a table of signals to each claim's share and confidence."""

from collections.abc import Mapping

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.hundredths import Hundredths
from graphkb.induction.rivalry import Lines
from graphkb.induction.table import BY_RULE, merits_of
from graphkb.vocabulary.nearest import Floats

_AFTER_A_REJECTION = 0.4  # of its share is left to a guess
# Of the log-odds. A fit that forgives surprises makes the shares a little too sure.
_SLOPE, _SHIFT = 0.8, -0.2
_PLAIN = 0.5  # of the documents that mention a term
_GUESS = -1.0  # the most merit that a guess then has
_SUREST = 0.99
_MEMBERS = 0.9  # of the discovered terms do belong below the root (docs/figures.md)


def chances(
    c: Candidates, values: Hundredths, weights: Mapping[str, float]
) -> tuple[Floats, Floats]:
    """That the parent is the child's direct one, and that it is above the child at all."""
    by_rule = values[:, np.isin(list(weights), BY_RULE)].any(axis=1)
    guess = ~(by_rule | (c.votes > 0))  # no sentence or rule is behind it
    rivalry, merits = c.rivalry, _merits(c, (merits_of(values, weights) / 100).round(9), guess)
    settled = c.cells(c.teaching.placed)
    is_open = rivalry.total(settled) == 0
    shares = rivalry.shares(merits, c.breadth.left_out * c.is_free[c.children])
    shares = np.where(is_open, shares, settled / rivalry.total(settled).clip(1))
    # A discovered term is known to be below the root, so what is left in doubt goes there.
    shares = (shares + c.found * ~np.isinf(merits) * (1 - rivalry.total(shares))).clip(0).round(9)
    lines = rivalry.lines(shares)
    said = (merits_of(values, weights, ["patterns", "discovery"]) / 100).round(9) * is_open
    shares = rivalry.refined(shares, merits, said, lines)
    shares[_beside_a_rejection(c, lines) & guess & is_open & ~c.below_root] *= _AFTER_A_REJECTION
    true = rivalry.truth(shares)
    tempered = np.exp(_SHIFT) * true**_SLOPE
    true = (tempered / (tempered + (1 - true) ** _SLOPE)).clip(max=_SUREST)
    # Whoever lists a term says that it belongs somewhere below the root.
    on_top = np.where(c.found, _MEMBERS, _SUREST)
    return shares, np.where(c.below_root & ~np.isinf(merits), on_top, true)


def _merits(c: Candidates, own: Floats, guess: np.ndarray) -> Floats:
    """Likeness of names must not outweigh what the documents plainly prefer."""
    merits = own.copy()
    for (child, parent), rivals in c.stated.overruled().items():
        place, *others = c.places((child, above) for above in (parent, *rivals)).tolist()
        theirs = max((own[other] for other in others if other >= 0), default=0)
        if place >= 0 and theirs > 0:
            merits[place] = min(own[place], theirs - 1)
    is_told = c.rivalry.most(c.told * ~c.below_root).round(9) >= _PLAIN
    merits = np.where(guess & is_told, merits.clip(max=_GUESS), merits)
    return np.where(c.among(c.stated.vetoes), -np.inf, merits)


def _beside_a_rejection(c: Candidates, lines: Lines) -> np.ndarray:
    """What a person rejects may be true but vague. That speaks for the parents below it, and
    leaves room for those that a sentence or a rule gives, but makes no guess elsewhere better.
    """
    beside = np.zeros(len(c), bool)
    for place in np.flatnonzero(c.among(c.ledger.ruling.rejected)).tolist():
        rivals = c.rivalry.of(c.children[place])
        beside[np.setdiff1d(rivals, c.rivalry.below(place, lines))] = True
    return beside
