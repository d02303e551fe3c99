"""What the placement model makes of the names in the list.

It sees no document, and so cannot know that a word is only ever the name of one thing. Such a name
tells it nothing, and has no kinds.
"""

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import AGAINST, FOR, Signal
from graphkb.vocabulary.nearest import Floats
from graphkb.vocabulary.placement import LEAST

KIND, MODEL = "placement", "placement model"
_STEADY = 50  # documents about a term, from which what they suggest hardly drifts
_SURE = 0.45  # the chance that it gives its first choice


def doubt(c: Candidates) -> Floats:
    """From 0 where the model is sure of a child's parent, to 1 where it knows nothing.

    A term that it places well thus stays where it is, until a sentence says otherwise or the
    documents about it are too many to drift.
    """
    unsure = 1 - c.rivalry.most(c.guessed) / _SURE
    steady = c.company.documents / (c.company.documents + _STEADY)
    return np.asarray(np.maximum(np.maximum(unsure, _named(c)), steady[c.children]))


def _named(c: Candidates) -> Floats:
    return np.asarray((c.company.as_a_name / 0.3 - 1).clip(0, 1)[c.children])


def _guess(c: Candidates) -> Floats:
    return np.asarray(np.log(c.guessed.clip(LEAST) / LEAST) * (1 - _named(c)))


def _below_a_name(c: Candidates) -> Floats:
    return np.asarray(_guess(c) * c.company.as_a_name[c.parents] * ~c.below_root)


SIGNALS = [
    Signal(MODEL, KIND, FOR, _guess),
    Signal("the model is sure", KIND, FOR, lambda c: c.guessed * (1 - _named(c))),
    Signal("the model took a name for a class", KIND, AGAINST, _below_a_name),
    Signal("it is used as a name", "prior", FOR, _named),
]
