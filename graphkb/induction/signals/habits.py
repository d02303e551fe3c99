"""How a list writes its classes and their members, which differs from list to list.

One has its classes in the plural and another in lower case, and the placement model cannot know
which. Its guesses are right often enough to show the habit, and the habit then corrects the rest.
"""

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import AGAINST, FOR, Signal
from graphkb.vocabulary.nearest import Floats

KIND = "shape"
# So many made-up classes, and children of each, have the forms of the whole list.
_USUAL_CLASSES, _USUAL_CHILDREN = 6, 3


def _usual(forms: Floats) -> Floats:
    return np.asarray((forms.sum(axis=0) + 1) / (len(forms) + 2))


def _lift(forms: Floats, expected: Floats, usual: Floats) -> Floats:
    """The log of how much likelier each form is among some terms than in the whole list."""
    return np.log(np.where(forms, expected / usual, (1 - expected) / (1 - usual)))


def _unlike_a_class(c: Candidates) -> Floats:
    forms, weights = c.names.forms, (c.names.guessed_children / 2).clip(0, 2)
    weights[c.root], usual = 0, _usual(forms)
    of_classes = (weights @ forms + _USUAL_CLASSES * usual) / (weights.sum() + _USUAL_CLASSES)
    unlike = (-_lift(forms, of_classes, usual)).clip(0).sum(axis=1)
    return np.asarray(unlike[c.parents] * ~c.below_root)


def _like_its_kind(c: Candidates) -> Floats:
    forms, guesses = c.names.forms, c.names.guesses
    own, usual = c.cells(guesses)[:, None], _usual(forms)
    with_the_form = (guesses.T @ forms)[c.parents] - own * forms[c.children]
    others = c.names.guessed_children[c.parents, None] - own
    of_others = (with_the_form + _USUAL_CHILDREN * usual) / (others + _USUAL_CHILDREN)
    return np.asarray(_lift(forms[c.children], of_others, usual).sum(axis=1))


SIGNALS = [
    Signal("parent is not written like a class", KIND, AGAINST, _unlike_a_class),
    Signal("written like its kind", KIND, FOR, _like_its_kind),
]
