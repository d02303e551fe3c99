"""Reads the counts of what stands before the words that name classes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from graphkb.vocabulary.counts import Counts
from graphkb.vocabulary.discovery.wording import Stems, commonest


class Survey:
    """Of the phrases that end in some heads. Most are used once, and are never looked at."""

    def __init__(self, counts: Counts, heads: Collection[str]) -> None:
        self._uses: dict[str, list[tuple[str, int]]] = defaultdict(list)
        counts.load(f"u {head}" for head in heads)
        for head in sorted(heads):
            for field, count in counts[f"u {head}"].items():
                key, _, use = field.partition("|")
                self._uses[key].append((use, count))

    def _count(self, key: Stems, way: str) -> int:
        uses = self._uses.get(" ".join(key), ())
        return sum(count for use, count in uses if way in use.rpartition("|")[2])

    def anywhere(self, key: Stems) -> int:
        return self._count(key, "a")

    def longest(self, key: Stems) -> int:
        """Where no further modifier stands before it."""
        return self._count(key, "l")

    def plural(self, key: Stems) -> int:
        return self._count(key, "p")

    def whole(self, key: Stems) -> int:
        """Where it is all of its noun phrase."""
        return self._count(key, "w")

    def compounds(self, least: int) -> Iterator[Stems]:
        """The phrases of several words that may be used so often."""
        for key, uses in self._uses.items():
            if (len(uses) > 1 or uses[0][1] >= least) and " " in key:
                yield tuple(key.split())

    def spellings(self, key: Stems) -> Counter[str]:
        found: Counter[str] = Counter()
        for use, count in self._uses.get(" ".join(key), ()):
            found[use.rpartition("|")[0]] += count
        return found

    def spelling(self, key: Stems) -> str:
        return commonest(self.spellings(key))
