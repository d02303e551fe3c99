"""Sums the leads of all documents: which phrase is said to be a kind of which."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from graphkb.model import Lead
from graphkb.vocabulary.discovery.leads import ACRONYM, ALIAS
from graphkb.vocabulary.discovery.wording import Stems, Wording, commonest, is_name_word, stems


class Said:
    """`votes` holds the documents that put a child under a parent."""

    def __init__(self, documents: Iterable[Sequence[Lead]], wording: Wording) -> None:
        self.spellings: dict[Stems, Counter[str]] = defaultdict(Counter)
        self.votes: dict[Stems, dict[Stems, set[int]]] = defaultdict(lambda: defaultdict(set))
        self.children: dict[Stems, set[Stems]] = defaultdict(set)
        self.defined: dict[Stems, set[Stems]] = defaultdict(set)  # children by "is a" and the like
        self.in_lists: Counter[tuple[Stems, Stems]] = Counter()
        self.appearances: Counter[Stems] = Counter()  # as a child, of any phrase at all
        self.is_name = cache(self._is_name)
        for number, leads in enumerate(documents):
            seen = set()
            for lead in leads:
                if lead.pattern in (ACRONYM, ALIAS):
                    continue
                if found := wording.phrases(lead.child):
                    child = self._spelled(_whole_name(lead.child, found))
                    seen.add(child)
                    self._add(child, wording.phrases(lead.parent), lead.pattern, number)
            self.appearances.update(seen)

    def _add(self, child: Stems, parents: Iterable[str], pattern: str, document: int) -> None:
        for parent in map(self._spelled, parents):
            if child != parent:
                self.votes[child][parent].add(document)
                self.children[parent].add(child)
                if pattern in ("is a", "appositive", "called"):
                    self.defined[parent].add(child)
                else:
                    self.in_lists[child, parent] += 1

    def _spelled(self, phrase: str) -> Stems:
        key = stems(phrase)
        self.spellings[key][phrase] += 1
        return key

    def spelling(self, key: Stems) -> str:
        return commonest(self.spellings[key])

    def _is_name(self, key: Stems) -> bool:
        spellings = self.spellings[key]
        return (
            5 * sum(n for s, n in spellings.items() if s.split()[-1].islower()) < spellings.total()
        )

    def under(self, child: Stems, classes: Iterable[Stems]) -> int:
        """The documents that put a phrase under any of these classes."""
        votes = self.votes.get(child, {})
        return len(set().union(*(votes[parent] for parent in classes if parent in votes)))


def _whole_name(tagged: str, endings: Sequence[str]) -> str:
    """A name keeps all its capitalised words, though "Bad" would modify no common noun."""
    words = [token.rpartition("/")[0] for token in tagged.split()]
    last = endings[0].split()[-1]
    end = len(words) - words[::-1].index(last)
    start = end - len(endings[0].split())
    if is_name_word(last) and words[start].islower():  # "the trojan Grelt"
        while start < end - 1 and words[start].islower():
            start += 1
        return " ".join(words[start:end]) if len(last) > 2 else endings[0]
    while (
        start and is_name_word(words[start]) and re.fullmatch(r"\w+/NNP", tagged.split()[start - 1])
    ):
        start -= 1
    return " ".join(words[start:end])
