"""Where a term came from, and what holds before any evidence."""

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import AGAINST, FOR, Signal
from graphkb.model import GIVEN
from graphkb.vocabulary.nearest import Floats


def _found_as_a_kind(c: Candidates) -> Floats:
    """Discovery has already weighed the evidence that it belongs below the root."""
    return np.asarray((c.names.origin[c.children] == "kind") * c.below_root, float)


SIGNALS = [
    Signal("found as a kind", "discovery", FOR, _found_as_a_kind, weight=3.5),
    Signal(GIVEN, "starting taxonomy", FOR, lambda c: c.by_name(GIVEN), weight=7.0),
    Signal("prior", "prior", AGAINST, lambda c: 1.0),
]
