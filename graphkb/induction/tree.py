"""Works out which terms of a tree are current, and how heavy."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from math import log2
from typing import NamedTuple

FADES_AFTER = 3  # half-lives without a mention
_IN_PASSING = 0.25  # mentions; each halving below this takes off one half-life
_AT_LEAST = 1.25


class Activity(NamedTuple):
    """Decayed mentions, and the day of the last."""

    mentions: float = 0.0
    last: date | None = None

    def plus(self, other: "Activity") -> "Activity":
        last = max(filter(None, (self.last, other.last)), default=None)
        return Activity(self.mentions + other.mentions, last)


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
