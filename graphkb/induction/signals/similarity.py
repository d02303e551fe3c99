"""How alike the names are to the encoder."""

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import FOR, Signal, loose
from graphkb.vocabulary.nearest import Floats

KIND = "similarity"


def _among_the_nearest(c: Candidates) -> Floats:
    ranks = c.cells(c.names.ranks)
    return np.asarray((ranks > 0) * ranks.clip(1) ** -0.5 * (1 - c.few))


SIGNALS = [
    Signal("similar name", KIND, FOR, lambda c: c.names.pairwise_similarity(c.children, c.parents)),
    Signal("among the nearest", KIND, FOR, _among_the_nearest),
    *loose(Signal("named like its kind", KIND, FOR, lambda c: c.among_members(c.names.likeness))),
]
