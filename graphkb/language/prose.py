"""Whether a sentence is worth showing to a person, judged without a model."""

import re
from collections.abc import Iterator
from itertools import pairwise

from graphkb.language.sentences import split_sentences
from graphkb.language.words import FUNCTION_WORDS

_WORD = re.compile(r"[^\W\d_]+")
_CLUTTER = re.compile(
    r"(?i)[|\t{}<>=©]|https?:|www\.|\b(?:click here|read more|all rights reserved|subscribe"
    r"|for (?:more|further) information|cookie policy|fact ?sheets?|doi)\b"
    r"|^\W*(?:table|figure|fig|source|see)\b"
)
_RUN_ON = re.compile(r"\.(?<=[a-z)]{2}\.)(?=[A-Z][A-Za-z]+,? )")
_OPENS = re.compile(r"[\"“‘']?[^\Wa-z]")
_COMFORTABLE = 220  # characters
_ALIKE = 0.6  # the share of their words that two sentences have in common


def readable_spans(text: str) -> Iterator[tuple[int, int]]:
    """Sentences, cut again where a page lost the space between two paragraphs."""
    for start, end, _ in split_sentences(text):
        yield from pairwise(
            [start, *(stop.end() for stop in _RUN_ON.finditer(text, start, end)), end]
        )


def awkwardness(sentence: str) -> float:
    """0 for a short, whole sentence. From 1 on it is a heading, a table, code or boilerplate."""
    words, size = _WORD.findall(sentence), len(sentence)
    faults = (
        not sentence.rstrip("\"'”’)]").endswith((".", "!", "…")),
        len(words) < 3 or sum(word.islower() for word in words) < 0.35 * len(words),
        len(words) > 12 and sum(word.lower() in FUNCTION_WORDS for word in words) < 2,
        sum(map(len, words)) < 0.62 * size,
        bool(_CLUTTER.search(sentence)),
    )
    numbers = len(re.findall(r"\d[\d,.]*", sentence))
    blemishes = (
        max(0, size - _COMFORTABLE) / 400 + 0.06 * numbers + 0.4 * (not _OPENS.match(sentence))
    )
    return sum(faults) + min(0.9, blemishes + 0.3 * (len(words) < 6))


def are_alike(one: str, other: str) -> bool:
    """Bulletins repeat a sentence with another date, number or place."""
    first, second = (set(_WORD.findall(sentence.lower())) for sentence in (one, other))
    return len(first & second) >= _ALIKE * len(first | second)
