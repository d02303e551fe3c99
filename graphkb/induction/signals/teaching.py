"""Where a person has put terms like the child, in decisions or in the starting taxonomy."""

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import AGAINST, FOR, Signal
from graphkb.vocabulary.nearest import Floats

KIND = "example"


def _neighbours(c: Candidates) -> Floats:
    return np.sqrt(c.cells(c.teaching.neighbours))


def _guessed_alike(c: Candidates) -> Floats:
    return np.sqrt(c.cells(c.teaching.guessed_alike))


def _rejected(c: Candidates) -> Floats:
    return np.sqrt(c.cells(c.teaching.by_neighbours(c.teaching.rejected)))


def _childless(c: Candidates) -> Floats:
    return np.asarray((c.teaching.children[c.parents] == 0) * min(1.0, c.teaching.part))


SIGNALS = [
    Signal("similar names were put there", KIND, FOR, _neighbours),
    Signal("terms guessed alike were put there", KIND, FOR, _guessed_alike),
    Signal("terms were put there", KIND, FOR, lambda c: np.log1p(c.teaching.children)[c.parents]),
    Signal("nothing was put there", KIND, AGAINST, _childless),
    Signal("rejected for similar names", KIND, AGAINST, _rejected),
]
