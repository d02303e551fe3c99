"""Chooses each term's parent, then works out which terms are current and how heavy."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from math import log2
from typing import NamedTuple

from graphkb.induction.pruning import prune
from graphkb.model import Pair

FADES_AFTER = 3  # half-lives without a mention
_IN_PASSING = 0.25  # mentions; each halving below this takes off one half-life
_AT_LEAST = 1.25
_SCALE = 10**6
_REFINEMENTS = 3


class Activity(NamedTuple):
    """Decayed mentions, and the day of the last."""

    mentions: float = 0.0
    last: date | None = None

    def plus(self, other: "Activity") -> "Activity":
        last = max(filter(None, (self.last, other.last)), default=None)
        return Activity(self.mentions + other.mentions, last)


def choose_parents(
    confidence: Mapping[Pair, float], margins: Mapping[Pair, float]
) -> dict[str, str]:
    """The most confident forest over the eligible claims, with the finest true parents.

    Edmonds alone favours the general parent, which is stated more often. So an eligible parent
    that lies below the chosen one takes over its confidence, and the pruning is repeated. It needs
    the part of that confidence that `margins` gives. A class that moves down may so become the
    finer parent of others, which takes a further round.
    """
    weights = {pair: round(value * _SCALE) for pair, value in confidence.items()}
    parents = prune(weights)
    for _ in range(_REFINEMENTS):
        before, parents = parents, prune(weights | _finer(weights, parents, margins))
        if parents == before:
            break
    return parents


def _finer(
    weights: Mapping[Pair, int], parents: Mapping[str, str], margins: Mapping[Pair, float]
) -> dict[Pair, int]:
    """New weights for the claims whose parent lies below the child's most confident one."""
    raised, general = {}, dict[str, tuple[int, str]]()
    for (child, parent), weight in weights.items():
        if parent in ancestors(child, parents):
            general[child] = max(general.get(child, (0, "")), (weight, parent))
    for (child, parent), weight in weights.items():
        most, chosen = general.get(child, (0, ""))
        above = list(ancestors(parent, parents))
        if (
            chosen in above
            and child not in above
            and weight >= margins.get((child, parent), 1) * most
        ):
            raised[child, parent] = max(weight, most) + weight // 1000
    return raised


def ancestors(term: str, parents: Mapping[str, str]) -> Iterator[str]:
    while term in parents:
        term = parents[term]
        yield term


def grow(parents: Mapping[str, str], own: Mapping[str, Activity]) -> dict[str, Activity]:
    """The activity of each term with all below it."""
    total, waiting = dict(own), Counter(parents.values())
    done = sorted(own.keys() - waiting.keys())
    for term in done:
        if parent := parents.get(term):
            total[parent] = total[parent].plus(total[term])
            waiting[parent] -= 1
            done += [] if waiting[parent] else [parent]
    return total


def fades_on(activity: Activity, as_of: date, half_life_days: float | None) -> date | None:
    """The first day on which a term is gone, if nothing mentions it or a term below it again.

    A term that was only named in passing, as in a long list, goes sooner than one in the news.
    """
    mentions, last = activity
    if not last or not half_life_days:
        return None
    then = log2(mentions or 1) + (as_of - last).days / half_life_days
    lasts = max(_AT_LEAST, FADES_AFTER + min(0.0, then - log2(_IN_PASSING))) if mentions else 0
    return last + timedelta(min(int(round(lasts * half_life_days, 4)) + 1, (date.max - last).days))
