"""What documents add to discovery's counts. A first build works that out while it reads them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from graphkb.vocabulary.counts import Tables, summed
from graphkb.vocabulary.discovery.stock import cuts_at

_HELD = 16  # batches


@dataclass
class _Period:
    versions: set[str] = field(default_factory=set)
    parts: list[Tables] = field(default_factory=list)


class Tallies:
    """By period, each of which ends on one of the `ends`. With none, nothing is counted early."""

    def __init__(self, ends: Sequence[date] = ()) -> None:
        self.ends = ends
        self._periods: dict[int, _Period] = defaultdict(_Period)

    @classmethod
    def expecting(cls, published: Sequence[date], revisions: Sequence[date]) -> "Tallies":
        """Documents that come out of order are left to their revisions, or all would be held."""
        ends = sorted({*revisions, *cuts_at(revisions, published)})
        periods = list(map(partial(bisect_left, ends), published))
        return cls(ends if periods == sorted(periods) else ())

    def add(self, published: Mapping[str, date], tables: Mapping[int, Tables]) -> None:
        """One batch: the dates of its documents by version, and its tables by period."""
        for version, day in published.items():
            if (n := bisect_left(self.ends, day)) in tables:
                self._periods[n].versions.add(version)
        for n, part in tables.items():
            self._periods[n].parts = few([*self._periods[n].parts, part])

    def take(self, versions: Sequence[str]) -> tuple[list[Tables], list[str]]:
        """The tables of the periods that lie wholly among some documents, and the others."""
        left, parts = set(versions), list[Tables]()
        for n in [n for n, period in self._periods.items() if period.versions <= left]:
            period = self._periods.pop(n)
            left -= period.versions
            parts += period.parts
        return parts, [version for version in versions if version in left]


def few(parts: Iterable[Tables]) -> list[Tables]:
    """Summed as they come, since most of their pairs are the same."""
    held: list[Tables] = []
    for part in parts:
        held = [*held, part] if len(held) < _HELD else [summed([*held, part])]
    return held
