"""How alike the names are to the encoder."""

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import FOR, Signal, loose
from graphkb.vocabulary.nearest import Floats, Rows

KIND = "similarity"


def _among_the_nearest(c: Candidates) -> Floats:
    ranks = c.cells(c.names.ranks)
    return np.asarray((ranks > 0) * ranks.clip(1) ** -0.5 * (1 - c.few))


def _named_like_its_kind(c: Candidates) -> Floats:
    members, starts = c.members.indices, c.members.indptr

    def likeness(children: Rows, parents: Rows, _: Floats) -> Floats:
        found, order = np.zeros(len(children)), np.argsort(parents, kind="stable")
        classes, firsts = np.unique(parents[order], return_index=True)
        for parent, places in zip(classes.tolist(), np.split(order, firsts)[1:], strict=True):
            own = members[starts[parent] : starts[parent + 1]]
            found[places] = c.names.likeness(children[places], own)
        return found

    return c.among_members(likeness)


SIGNALS = [
    Signal("similar name", KIND, FOR, lambda c: c.names.pairwise_similarity(c.children, c.parents)),
    Signal("among the nearest", KIND, FOR, _among_the_nearest),
    *loose(Signal("named like its kind", KIND, FOR, _named_like_its_kind)),
]
