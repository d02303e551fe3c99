"""One pass over all the texts, for what stands before the words that name classes."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import compress, count
from string import ascii_uppercase
from typing import NamedTuple

from graphkb.model import Document
from graphkb.vocabulary.discovery.wording import (
    FUNCTION_WORDS,
    Stems,
    Wording,
    commonest,
    is_name_word,
    stems,
)

_WORD = re.compile(r"\w+(?:[-.]\w+)*(?:'s\b|(?<=s)'(?= ))?|[^\w\s\"“”]|\n")
_LABELS = frozenset(ascii_uppercase)  # as in "hepatitis A"


class Glance(NamedTuple):
    """What a survey needs of one document. Lists of words are joined, to travel fast."""

    length: int
    function_words: int
    words: str  # each once
    places: list[tuple[str, str]]  # the words up to a head, and the one after it


def glance(heads: frozenset[str], documents: Sequence[Document]) -> list[Glance]:
    is_head, glances = _head_test(heads), []
    for document in documents:
        words = _WORD.findall(document.full_text.replace("’", "'"))
        places = {
            (_run_before(words, at), words[at + 1] if at + 1 < len(words) else ".")
            for at in compress(count(), map(is_head, words))
        }
        function_words = sum(map(FUNCTION_WORDS.__contains__, words))
        glances.append(Glance(len(words), function_words, " ".join(set(words)), list(places)))
    return glances


@lru_cache(1)
def _head_test(heads: frozenset[str]) -> Callable[[str], bool]:
    return lru_cache(300_000)(lambda word: not heads.isdisjoint(stems(word)[-1:]))


class Survey:
    """Counts are of documents. `phrases` are those that end in one of the heads glanced for."""

    def __init__(self, glances: Iterable[Glance], wording: Wording) -> None:
        self._wording = wording
        self._continues = cache(lambda word: wording.continues(word.lower()))
        self._is_plural = cache(lambda word: word.endswith("s") and stems(word) != (word.lower(),))
        self.words: Counter[str] = Counter()  # as written
        self.phrases: Counter[Stems] = Counter()  # wherever it occurs
        self.longest: Counter[Stems] = Counter()  # where no further modifier stands before it
        self.whole: Counter[Stems] = Counter()  # where it is all of its noun phrase
        self.plural: Counter[Stems] = Counter()
        self.spellings: dict[Stems, Counter[str]] = defaultdict(Counter)
        self.documents = self.length = self.function_words = 0
        for seen in glances:
            self._add(seen)

    def _add(self, seen: Glance) -> None:
        self.documents += 1
        self.length += seen.length
        self.function_words += seen.function_words
        self.words.update(seen.words.split())
        anywhere, longest, whole, plural = set(), set(), set(), set()
        for before, following in seen.places:
            run = tuple(before.split())
            if not (found := self._wording.endings(run)):
                continue
            if following in _LABELS:
                found = [f"{found[-1]} {following}", *found]
            anywhere.update(found)
            longest.add(found[0])
            if not self._continues(following):
                whole.add(found[0])
            if self._is_plural(run[-1]):
                plural.add(found[0])
        for phrase in anywhere:
            self.spellings[stems(phrase)][phrase] += 1
        for counter, phrases in (
            (self.phrases, anywhere),
            (self.longest, longest),
            (self.whole, whole),
            (self.plural, plural),
        ):
            counter.update(set(map(stems, phrases)))

    def spelling(self, key: Stems) -> str:
        return commonest(self.spellings[key])

    def is_name(self, word: str) -> bool:
        """Whether the corpus writes this word with its capitals, and seldom without."""
        return is_name_word(word) and self.words[word] > 2 * self.words[word.lower()]


def _run_before(words: Sequence[str], at: int) -> str:
    start = at
    while start and at - start < 4 and words[start - 1][0].isalpha():
        if words[start - 1].lower() in FUNCTION_WORDS:
            break
        start -= 1
    return " ".join(words[start : at + 1])
