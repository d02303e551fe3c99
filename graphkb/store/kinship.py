"""What is below what at one revision, by main and further parents, and who mentions it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from functools import partial
from typing import NamedTuple

from graphkb.store.database import day_or_none
from graphkb.store.history import Reader
from graphkb.vocabulary.linking import reached


class Seen(NamedTuple):
    """In today's documents, by a term's own names."""

    documents: int
    first: date | None
    last: date | None


class Kinship:
    """Terms are given by id. With `faded`, those that have faded stay where they last were."""

    def __init__(self, reader: Reader, revision: int, *, faded: bool = False) -> None:
        self.reader = reader
        self.names = {entry.id: entry.name for entry in reader.known.all}
        self.seen: dict[str, Seen] = {}
        self.parents: dict[str, list[str]] = {}
        self.children: dict[str, list[str]] = defaultdict(list)
        read = partial(reader.tx.rows, "read/kinship", revision=revision, faded=faded)
        for id, documents, first, last, parents in reader.kept(("kinship", revision, faded), read):
            self.seen[id] = Seen(documents, day_or_none(first), day_or_none(last))
            self.parents[id] = list(parents)
            for parent in parents:
                self.children[parent].append(id)

    def id(self, spelling: str) -> str:
        return self.named(self.reader.term(spelling))

    def named(self, name: str) -> str:
        """A current term comes before a retired one of that name."""
        return next(id for id, own in self.names.items() if own == name)

    def below(self, terms: Collection[str]) -> set[str]:
        """With the terms themselves."""
        return {*terms, *reached(terms, self.children.get)}

    def above(self, terms: Collection[str]) -> set[str]:
        """With the terms themselves."""
        return {*terms, *reached(terms, self.parents.get)}

    def mentions(self, terms: Iterable[str]) -> int:
        """A document counts once for each of the terms that it mentions."""
        return sum(self.seen[term].documents for term in terms)

    def first_seen(self, terms: Iterable[str]) -> date | None:
        return min(filter(None, (self.seen[term].first for term in terms)), default=None)

    def last_seen(self, terms: Iterable[str]) -> date | None:
        return max(filter(None, (self.seen[term].last for term in terms)), default=None)


def entered(reader: Reader, revision: int) -> set[str]:
    """The terms that had been in the tree by then, placed or not."""
    return set(reader.tx.rows("read/entered", revision=revision))
