"""What a corpus could be a taxonomy of: the classes with most members."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from graphkb.language.lexicon import load_lexicon
from graphkb.reading.chunking import EVERYDAY, load_chunker
from graphkb.results import Suggestion
from graphkb.vocabulary.discovery.links import best
from graphkb.vocabulary.discovery.spellings import usual_spelling
from graphkb.vocabulary.discovery.survey import Survey
from graphkb.vocabulary.nearest import Floats

_CONSIDERED = 150  # classes
_EXAMPLES = 4
_PLAIN = 0.2  # the worth of a member that is an everyday word
_REPEATS = 0.6  # of a class's members, that a better one has too


class _Class(NamedTuple):
    """`members` says how far each row belongs, and `worth` what it adds to the class's rank."""

    row: int
    members: Floats
    worth: Floats


def suggestions(survey: Survey, most: int) -> list[Suggestion]:
    """The best first."""
    links = survey.classes
    share = links.counts / links.max(links.counts)[links.rows]
    # A phrase that is everywhere collects slips.
    strength = share * (30 * links.counts / survey.documents[links.rows]).clip(max=1)
    found = []
    for row in best(links.towards(strength), _CONSIDERED).tolist():
        if _names_a_class(survey.spellings[row]):
            members = links.sum(strength * (links.others == row))
            found.append(_Class(row, members, _worth(survey, members)))
    ranked = sorted((each for each in found if each.worth.any()), key=lambda c: -c.worth.sum())
    return _varied(_distinct(survey, ranked))[:most]


def _varied(ranked: Iterable[Suggestion]) -> list[Suggestion]:
    """Any corpus has many classes of places and of people. All but the first of each go last."""
    first, last, seen = list[Suggestion](), list[Suggestion](), set()
    for each in ranked:
        sort = load_lexicon().place_or_person(each.root.split()[-1])
        (last if sort and sort in seen else first).append(each)
        seen.add(sort)
    return first + last


def _worth(survey: Survey, members: Floats) -> Floats:
    """A vague class, such as "factor", has many members, but they are not listed together."""
    listed, rows = survey.listed, np.flatnonzero(members)
    with_members = listed.sum(listed.weights * (members[listed.others] > 0))
    kinship = (with_members + 0.1) / (listed.weight + 1)
    worth = members * kinship * np.log1p(survey.documents) ** 2
    worth[rows] *= [_particular(survey.spellings[row]) for row in rows.tolist()]
    return np.asarray(worth)


def _names_a_class(spelling: str) -> bool:
    letters = "".join(map(load_chunker().letter, spelling.split()))
    return letters[-1] in "NPBG" and not letters[:-1].strip("AN")


def _particular(spelling: str) -> float:
    if " " in spelling:
        return 1.0
    lexicon, lower = load_lexicon(), spelling.lower()
    if spelling != lower:
        return float("relation" not in lexicon.parts_of_speech(lower))  # "the city's Kelsan"
    return _PLAIN if lexicon.uses(lower) >= EVERYDAY else 1.0


def _distinct(survey: Survey, ranked: list[_Class]) -> Iterator[Suggestion]:
    shown: list[Floats] = []

    def name(row: int) -> str:
        return usual_spelling(survey.ways_to_write(row))

    for row, members, worth in ranked:
        if all(members @ (earlier > 0) < _REPEATS * members.sum() for earlier in shown):
            shown.append(members)
            examples = sorted(best(worth, _EXAMPLES).tolist(), key=lambda member: -worth[member])
            yield Suggestion(name(row), tuple(map(name, examples)), int(np.count_nonzero(members)))
