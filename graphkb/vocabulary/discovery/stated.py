"""Reads the counts: which phrase is said to be a kind of which, and what else it is called."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from graphkb.vocabulary.counts import Counts
from graphkb.vocabulary.discovery.counting import phrase_record, word_record
from graphkb.vocabulary.discovery.wording import Stems, commonest, is_name_word

_CONTESTS = 0.25  # of an alias's uses, that make a second owner's claim to it serious


class Stated:
    """All that the documents state of one phrase."""

    def __init__(self, record: Mapping[str, int]) -> None:
        self._fields: dict[str, dict[str, int]] = defaultdict(dict)
        for field, count in record.items():
            self._fields[field[0]][field[2:]] = count
        self.spellings = self._fields["s"]
        self.long_forms = self._fields["n"]  # its spellings where it was given another name
        self.aliases = self._fields["a"]
        self.abbreviated = self._fields["A"].get("", 0)
        self.appearances = sum(self._fields["u"].values())  # as a child, of any phrase at all

    def _keyed(self, kind: str) -> dict[Stems, int]:
        return {tuple(key.split()): count for key, count in self._fields[kind].items()}

    @cached_property
    def children(self) -> dict[Stems, int]:
        return self._keyed("c")

    @cached_property
    def defined(self) -> dict[Stems, int]:
        """Its children by "is a" and the like."""
        return self._keyed("d")

    @property
    def children_on_topic(self) -> dict[Stems, int]:
        """By the documents that mention the root."""
        return self._keyed("o")

    @property
    def listed_under(self) -> dict[Stems, int]:
        return self._keyed("l")

    @cached_property
    def _under(self) -> list[tuple[set[Stems], int]]:
        sets = self._fields["u"].items()
        return [({tuple(p.split()) for p in key.split("|") if p}, count) for key, count in sets]

    @cached_property
    def parents(self) -> Counter[Stems]:
        found: Counter[Stems] = Counter()
        for parents, count in self._under:
            for parent in parents:
                found[parent] += count
        return found

    def under(self, classes: Iterable[Stems]) -> int:
        """The documents that put it under any of these classes."""
        wanted = set(classes)
        return sum(count for parents, count in self._under if not wanted.isdisjoint(parents))

    @cached_property
    def spelling(self) -> str:
        return commonest(self.spellings)

    @cached_property
    def is_name(self) -> bool:
        lower = sum(n for s, n in self.spellings.items() if s.split()[-1].islower())
        return 5 * lower < sum(self.spellings.values())

    @cached_property
    def owners(self) -> dict[str, Counter[Stems]]:
        """For each of its spellings, the phrases that it was given to as another name."""
        found: dict[str, Counter[Stems]] = defaultdict(Counter)
        for field, count in self._fields["O"].items():
            alias, _, owner = field.partition("|")
            found[alias][tuple(owner.split())] = count
        return found

    def serious_owners(self, alias: str) -> list[Stems]:
        owners = self.owners[alias]
        return sorted(key for key, count in owners.items() if count >= _CONTESTS * owners.total())


class Said(dict[Stems, Stated]):
    """Only the phrases that are asked for are read, so the size of the archive does not matter."""

    def __init__(self, counts: Counts) -> None:
        self.counts = counts

    def __missing__(self, key: Stems) -> Stated:
        return self.setdefault(key, Stated(self.counts[phrase_record(key)]))

    def expect(self, keys: Iterable[Stems] = (), words: Iterable[str] = ()) -> None:
        self.counts.load([*map(phrase_record, keys), *map(word_record, words)])

    def leading(self, record: str, how_many: int) -> list[Stems]:
        counts = self.counts[record]
        ranked = sorted(counts, key=lambda key: (-counts[key], key))
        return [tuple(key.split()) for key in ranked[:how_many]]

    def written(self, word: str) -> int:
        """The documents that have a word in just this spelling."""
        return self.counts[word_record(word)].get(word, 0)

    def is_written_as_a_name(self, word: str) -> bool:
        """Whether the corpus writes this word with its capitals, and seldom without."""
        return is_name_word(word) and self.written(word) > 2 * self.written(word.lower())
