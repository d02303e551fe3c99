"""Folds the names of one thing into one term, and notes the pairs that may be one."""

from collections.abc import Set
from typing import NamedTuple

from graphkb.vocabulary.discovery.members import Members
from graphkb.vocabulary.discovery.survey import Survey
from graphkb.vocabulary.discovery.variants import by_form
from graphkb.vocabulary.discovery.variants.by_saying import Sayings
from graphkb.vocabulary.discovery.variants.groups import Groups


class Variants(NamedTuple):
    """The rows of each thing, and the pairs of rows that were not joined but may be one."""

    groups: list[frozenset[int]]
    doubts: dict[tuple[int, int], str]


def fold(survey: Survey, members: Members, roots: Set[int], kept: Set[int]) -> Variants:
    groups = Groups(survey, members, roots, kept)
    by_form.join_spellings(groups)
    by_form.join_by_wordnet(groups)
    by_form.join_short_forms(groups)
    by_form.join_shortened_names(groups)
    by_form.join_by_heads(groups)
    sayings = Sayings(groups)
    unclear = set(sayings.join_acronyms()) - kept
    sayings.join_other_names()
    sayings.join_by_brackets()
    by_form.join_spelled_out(groups)
    doubts = {
        (one, other): why
        for (one, other), why in groups.doubts.items()
        if one not in groups[other] and unclear.isdisjoint((one, other))
    }
    return Variants([group for group in groups.all() if not group <= unclear], doubts)
