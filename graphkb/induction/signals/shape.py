"""How many children each side has, and the form of their names."""

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import AGAINST, FOR, Signal, loose
from graphkb.vocabulary.matrices import dots
from graphkb.vocabulary.nearest import Floats, Rows

KIND = "shape"
_TAKEN_AS_GIVEN = frozenset({"head word", "ends in the name", "wordnet", "contains the name"})


def _reversed(c: Candidates) -> np.ndarray:
    return c.among(p[::-1] for p, names in c.named if not _TAKEN_AS_GIVEN.isdisjoint(names))


def _few_terms(c: Candidates) -> Floats:
    return np.asarray(c.few * (c.likely > 0) * ~_reversed(c) if c.few else 0)


def _same_head(c: Candidates) -> Floats:
    heads = c.names.head_words
    holders, own = (c.members @ heads).sorted_indices(), heads.sum(axis=1)

    def shares(children: Rows, parents: Rows, inside: Floats) -> Floats:
        return np.asarray(dots(heads, children, holders, parents) > inside * own[children], float)

    return c.among_members(shares)


def _longer_name(c: Candidates) -> Floats:
    return np.asarray((c.names.length[c.children] - c.names.length[c.parents]).clip(-2, 2) / 2)


def _class_below_a_class(c: Candidates) -> Floats:
    """Moving a whole class takes more than a stray sentence."""
    firm = np.log1p(c.votes) / 2 + c.by_name("head word") + c.by_name("wordnet")
    return np.asarray(c.own_children * (1 - firm).clip(0) * ~c.below_root)


def _class_below_a_single_thing(c: Candidates) -> Floats:
    as_a_class, known = np.sqrt(c.company.as_a_class), c.company.documents[c.parents] > 0
    return np.asarray(
        (as_a_class[c.children] - as_a_class[c.parents]).clip(0) * known * ~c.below_root
    )


def _stated_children(c: Candidates) -> Floats:
    others = c.stated_children[c.parents] - c.share_of_votes.clip(0, 1)
    return np.asarray(np.log1p(others.clip(0)))


def _the_only_class(c: Candidates) -> Floats:
    """The documents put many terms below the root, and nothing else in the list is a class."""
    words = (1 - c.company.as_a_name / 0.6).clip(0)
    classes = np.maximum(c.stated_children, c.expected_children / 6).clip(0, 1) * words
    alone = max(0, 1 - classes.sum() + classes[c.root])
    return np.asarray((_stated_children(c) - 1).clip(0, 2) * c.below_root * alone)


def _used_as_a_name(c: Candidates) -> Floats:
    return np.asarray(c.company.as_a_name[c.parents] * ~c.below_root)


def _thing_below_the_root(c: Candidates) -> Floats:
    """By the placement model's guesses, since those do not drift."""
    children = c.names.guessed_children
    classes = np.log1p((children / 3).clip(0, 1).sum() - min(1, children[c.root] / 3))
    return np.asarray(classes * (1 - children[c.children] / 2).clip(0) * c.mentioned * c.below_root)


def _capitalised(c: Candidates) -> Floats:
    """In the list, unless the documents show that it is an ordinary word."""
    return np.asarray((c.names.proper * (1 - 2 * c.company.as_a_word).clip(0))[c.parents])


SIGNALS = [
    Signal("class below the root", KIND, FOR, lambda c: c.own_children * c.below_root),
    Signal("the only class", KIND, FOR, _the_only_class),
    Signal("single thing below the root", KIND, AGAINST, _thing_below_the_root),
    Signal("longer name", KIND, AGAINST, _longer_name),
    Signal("parent is a name", KIND, AGAINST, _capitalised),
    Signal("parent is used as a name", KIND, AGAINST, _used_as_a_name),
    Signal("names say the reverse", KIND, AGAINST, _reversed),
    *loose(
        Signal("few terms to choose from", KIND, FOR, _few_terms),
        Signal("parent's children", KIND, FOR, lambda c: c.other_children),
        Signal("parent's stated children", KIND, FOR, _stated_children),
        Signal("same head as its kind", KIND, FOR, _same_head),
        Signal("its own children", KIND, AGAINST, lambda c: c.own_children),
        Signal("class below a class", KIND, AGAINST, _class_below_a_class),
        Signal("class below a single thing", KIND, AGAINST, _class_below_a_single_thing),
    ),
]
