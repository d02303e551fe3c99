"""Which terms are mentioned more in a period than their own past would have it, and which less.

A term must change in its share of the documents (Fisher's exact test), so that a busy month lifts
nothing, and in its documents a day (the binomial test), so that one big story sinks nothing else.
The greater of the two chances speaks for it.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from math import exp, fsum, lgamma, log
from typing import NamedTuple

FEWEST = 2  # documents, for a term to rise
_FALSE_DISCOVERIES = 0.1  # the share of the listed terms that may be there by chance
_MOST_CHANCE = 0.05
_NEGLIGIBLE = 30.0  # in a logarithm


class Group(NamedTuple):
    """So many documents of a period mention these terms, or something below them."""

    period: int
    documents: int
    terms: Set[str]


class Verdict(NamedTuple):
    """`surprise` is minus the logarithm of its chance."""

    term: str
    course: tuple[int, ...]
    expected: float
    surprise: float


class Comparison:
    """Of the last period with those before it, which had `past_days` to each of its own."""

    def __init__(self, groups: Iterable[Group], periods: int, past_days: float) -> None:
        self._periods, self._past_days = periods, past_days
        groups = list(groups)
        self.volume = self._course(groups)
        self._groups: dict[str, list[Group]] = {}
        for group in groups:
            for term in group.terms:
                self._groups.setdefault(term, []).append(group)

    def shifted(
        self,
        sign: int,
        terms: Set[str],
        below: Callable[[str], Set[str]],
        new: Collection[str] = (),
    ) -> list[Verdict]:
        """Those that rose (1) or fell (-1), and the `new`.

        A class is judged again without the documents of its listed members.
        """
        courses = {t: self._course(groups) for t, groups in self._groups.items() if t in terms}
        surprises = {t: self._surprise(c, self.volume, sign) for t, c in courses.items()}
        bar = _bar(surprises.values())
        found = {
            term: below(term)
            for term, course in courses.items()
            if term in new or (surprises[term] >= bar and self._goes_on(course, sign))
        }
        listed: set[str] = set()
        for term in sorted(found, key=lambda term: len(found[term])):
            if not (members := found[term] & listed):
                listed.add(term)
                continue
            theirs = self._course(g for g in self._groups[term] if not members.isdisjoint(g.terms))
            own, rest = _less(courses[term], theirs), _less(self.volume, theirs)
            if own[-1] if term in new else self._surprise(own, rest, sign) >= bar:
                listed.add(term)
        now, past = self.volume[-1], sum(self.volume[:-1])
        return [
            Verdict(t, courses[t], sum(courses[t][:-1]) * now / (past or 1), surprises[t])
            for t in listed
        ]

    def _course(self, groups: Iterable[Group]) -> tuple[int, ...]:
        counts: Counter[int] = Counter()
        for period, documents, _ in groups:
            counts[period] += documents
        return tuple(counts[period] for period in range(self._periods))

    def _goes_on(self, course: Sequence[int], sign: int) -> bool:
        """What turned a period ago is no longer rising, or falling, however far it had come."""
        share = course[-1] * self.volume[-2] - course[-2] * self.volume[-1]
        return sign * share > 0 or sign * (course[-1] - course[-2]) > 0

    def _surprise(self, course: Sequence[int], volume: Sequence[int], sign: int) -> float:
        own, both, now, past = course[-1], sum(course), volume[-1], sum(volume[:-1])
        if not (past and self._past_days) or (sign > 0 and own < FEWEST):
            return 0.0
        of_days = 1 / (1 + self._past_days)
        if sign * (own * (now + past) - both * now) <= 0 or sign * (own - both * of_days) <= 0:
            return 0.0
        as_far = range(own, both + 1) if sign > 0 else range(own, -1, -1)
        by_share = (
            _choose(now, k) + _choose(past, both - k) - _choose(now + past, both)
            for k in as_far
            if k <= now and both - k <= past
        )
        by_days = (
            _choose(both, k) + k * log(of_days) + (both - k) * log(1 - of_days) for k in as_far
        )
        return max(0.0, -max(_tail(by_share), _tail(by_days)))


def _less(course: Sequence[int], part: Sequence[int]) -> list[int]:
    return [whole - some for whole, some in zip(course, part, strict=True)]


def _bar(surprises: Collection[float]) -> float:
    """The least surprise that counts among so many tests, by Benjamini and Hochberg's rule."""
    ranked = enumerate(sorted(surprises, reverse=True), 1)
    passed = [n for n, each in ranked if exp(-each) <= _FALSE_DISCOVERIES * n / len(surprises)]
    chance = _FALSE_DISCOVERIES * max(passed, default=1) / max(1, len(surprises))
    return -log(min(_MOST_CHANCE, chance))


def _choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def _tail(logarithms: Iterator[float]) -> float:
    """The logarithm of the sum of chances that dwindle."""
    first, ratios = next(logarithms), [1.0]
    for each in logarithms:
        if each < first - _NEGLIGIBLE:
            break
        ratios.append(exp(each - first))
    return first + log(fsum(ratios))
