"""How a list writes its classes, which differs from list to list.

One has its classes in the plural and another in lower case, and the placement model cannot know
which. Its guesses are right often enough to show the habit, and the habit then corrects the rest.
"""

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import AGAINST, Signal
from graphkb.vocabulary.nearest import Floats

KIND = "shape"
_USUAL = 6  # so many made-up classes have the forms of the whole list


def _unlike_a_class(c: Candidates) -> Floats:
    """The log of how much rarer each of the parent's forms is among classes than in the list."""
    forms, weights = c.names.forms, (c.names.guessed_children / 2).clip(0, 2)
    weights[c.root], usual = 0, (forms.sum(axis=0) + 1) / (len(forms) + 2)
    of_classes = (weights @ forms + _USUAL * usual) / (weights.sum() + _USUAL)
    rarer = np.log(np.where(forms, usual / of_classes, (1 - usual) / (1 - of_classes)))
    return np.asarray(rarer.clip(0).sum(axis=1)[c.parents] * ~c.below_root)


SIGNALS = [Signal("parent is not written like a class", KIND, AGAINST, _unlike_a_class)]
