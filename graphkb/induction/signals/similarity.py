"""How alike the names are to the encoder."""

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import FOR, Signal, loose
from graphkb.vocabulary.nearest import Floats

KIND = "similarity"


def _among_the_nearest(c: Candidates) -> Floats:
    ranks = (((e.id, near), n) for e in c.names.entries for n, near in enumerate(e.near, 1))
    return c.column((pair, rank**-0.5) for pair, rank in ranks) * (1 - c.few)


SIGNALS = [
    Signal("similar name", KIND, FOR, lambda c: c.names.pairwise_similarity(c.children, c.parents)),
    Signal("among the nearest", KIND, FOR, _among_the_nearest),
    *loose(
        Signal(
            "named like its kind", KIND, FOR, lambda c: c.among_members(c.names.mean_of_two_closest)
        )
    ),
]
