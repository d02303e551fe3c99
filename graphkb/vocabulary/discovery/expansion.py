"""Grows a class from its first members, by what the other phrases have in common with them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from graphkb.vocabulary.discovery.knowledge import Knowledge
from graphkb.vocabulary.discovery.links import best
from graphkb.vocabulary.discovery.meaning import Meaning
from graphkb.vocabulary.discovery.root import Root
from graphkb.vocabulary.discovery.survey import Survey
from graphkb.vocabulary.discovery.usage import Signs, Usage
from graphkb.vocabulary.nearest import Floats, Rows

Judge = Callable[[Signs], Floats]

_ROUNDS = 3
_FEWEST, _MOST, _PER_MEMBER = 900, 3000, 5  # phrases that are looked at closely
_NEGLIGIBLE = 0.3
_EXAMPLES, _MOST_LIFT = 12, 4  # so many get odds of 2, by a factor of at most this
_ANCHOR = 0.6  # of a seed's sureness, which it keeps whatever the others say


class Round(NamedTuple):
    """`signs` and `chances` are those of the `rows`."""

    rows: Rows
    signs: Signs
    chances: Floats


def expand(survey: Survey, root: Root, knowledge: Knowledge, judge: Judge) -> Iterator[Round]:
    """Each round takes the last one's members as its examples."""
    if not (sure := root.seeds).any():
        return
    usage = Usage(survey, root)
    for number in range(_ROUNDS):
        used = usage.signs(sure)
        if number < _ROUNDS - 1:  # the last only settles those that the one before has found
            size = int(min(_MOST, _FEWEST + _PER_MEMBER * sure.sum()))
            meaning = Meaning(best(usage.promise(used, sure), size), survey, root, knowledge)
        signs = {name: values[meaning.rows] for name, values in used.items()} | meaning.signs(sure)
        chances = judge(signs)
        yield Round(meaning.rows, signs, chances)
        sure = np.zeros(survey.size)
        examples = _lifted(chances)
        sure[meaning.rows] = examples * (examples > _NEGLIGIBLE)
        sure = np.maximum(sure, _ANCHOR * root.seeds)


def _lifted(chances: Floats) -> Floats:
    """With few first members all chances are low, and the class would dwindle with each round."""
    odds = (chances + 1e-6) / (1 + 1e-6 - chances)
    enough = np.sort(odds)[-_EXAMPLES:][0]
    odds *= np.clip(2 / enough, 1, _MOST_LIFT)
    return np.asarray(odds / (1 + odds))
