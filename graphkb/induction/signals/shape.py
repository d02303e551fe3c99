"""How many children each side has, and the form of their names."""

from collections import Counter

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import AGAINST, FOR, Signal
from graphkb.vocabulary.nearest import Floats, Rows

KIND = "shape"
_TAKEN_AS_GIVEN = frozenset({"head word", "ends in the name", "wordnet", "contains the name"})


def _reversed(c: Candidates) -> Floats:
    return c.column((p[::-1], 1.0) for p, names in c.named if not _TAKEN_AS_GIVEN.isdisjoint(names))


def _few_terms(c: Candidates) -> Floats:
    return c.few * (c.likely > 0) * (1 - _reversed(c))


def _same_head(c: Candidates) -> Floats:
    heads = c.names.heads

    def shares(children: Rows, members: Rows) -> Floats:
        group = set(members.tolist())
        holders = Counter(head for member in group for head in heads[member])
        found = (any(holders[h] > (k in group) for h in heads[k]) for k in children.tolist())
        return np.fromiter(found, float)

    return c.among_members(shares)


def _longer_name(c: Candidates) -> Floats:
    return np.asarray((c.names.length[c.children] - c.names.length[c.parents]).clip(-2, 2) / 2)


def class_below_a_class(c: Candidates) -> Floats:
    """Moving a whole class takes more than a stray sentence."""
    firm = np.log1p(c.votes) / 2 + c.by_name("head word") + c.by_name("wordnet")
    return np.asarray(c.own_children * (1 - firm).clip(0) * ~c.below_root)


SIGNALS = [
    Signal("parent's children", KIND, FOR, lambda c: c.other_children),
    Signal("few terms to choose from", KIND, FOR, _few_terms),
    Signal("class below the root", KIND, FOR, lambda c: c.own_children * c.below_root),
    Signal("same head as its kind", KIND, FOR, _same_head),
    Signal("its own children", KIND, AGAINST, lambda c: c.own_children),
    Signal("longer name", KIND, AGAINST, _longer_name),
    Signal("parent is a name", KIND, AGAINST, lambda c: c.names.proper[c.parents]),
    Signal("names say the reverse", KIND, AGAINST, _reversed),
    Signal("class below a class", KIND, AGAINST, class_below_a_class),
]
