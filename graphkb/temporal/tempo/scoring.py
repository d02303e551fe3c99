"""Glosses as vectors, and the two fitted classifiers. Scoring needs no library."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from graphkb.temporal.tempo.values import TENSES, TemporalClass, Weighting

Vector = dict[str, float]

_WORD = re.compile(r"[a-z]+")
# Dates count as words. These two can be no word of a gloss, since they have capitals.
_DATES = {
    "LIFETIME": re.compile(r"\b\d{3,4}\??-\d{3,4}\??\)"),
    "YEAR": re.compile(r"\b1\d{3}\b(?!\??-\d)(?<!-\d{4})"),
}
# The usual stop lists also hold "now", "before", "former" and "next", which are the signal here.
_FUNCTION_WORDS = frozenset(
    "a about an and any are as at be being by e especially for from g has have having he her his "
    "in into is it its of on one or s some someone something such than that the their to used "
    "up usually which who with you your".split()
)
# Rarer words count as this common, so that a lexicon need not list the whole vocabulary.
_LEAST_FREQUENCY = 20
# A margin of 1, where the support vectors lie, becomes a score of 0.95.
_SLOPE = 3.0


@dataclass(frozen=True)
class Encoder:
    """Turns a gloss into raw counts, or into unit-length tf-idf without function words."""

    weighting: Weighting
    glosses: int
    frequencies: dict[str, int]
    dates: bool = False  # a lexicon's planes fit only the words that it was built with

    @classmethod
    def fit(cls, weighting: Weighting, glosses: Iterable[str]) -> Self:
        words = [set(_words(gloss, dates=True)) for gloss in glosses]
        found = Counter(word for gloss in words for word in gloss)
        common = {word: count for word, count in found.items() if count > _LEAST_FREQUENCY}
        return cls(weighting, len(words), common if weighting == "tfidf" else {}, dates=True)

    def encode(self, gloss: str) -> Vector:
        counts = Counter(_words(gloss, dates=self.dates))
        if self.weighting == "counts":
            return {word: float(count) for word, count in counts.items()}
        vector = {
            word: count * math.log(self.glosses / self.frequencies.get(word, _LEAST_FREQUENCY))
            for word, count in counts.items()
            if word not in _FUNCTION_WORDS
        }
        length = math.hypot(*vector.values()) or 1.0
        return {word: value / length for word, value in vector.items()}


def _words(gloss: str, *, dates: bool) -> list[str]:
    dated = [name for name, pattern in _DATES.items() if dates and pattern.search(gloss)]
    return _WORD.findall(gloss.lower()) + dated


@dataclass(frozen=True)
class Plane:
    """One hyperplane of a linear SVM."""

    bias: float
    weights: dict[str, float]

    def margin(self, vector: Vector) -> float:
        return self.bias + sum(self.weights.get(word, 0.0) * x for word, x in vector.items())


def judge(planes: Mapping[str, Plane], vector: Vector) -> tuple[TemporalClass, list[float]]:
    """The class, and the scores for atemporal, past, present and future.

    The "temporal" plane decides first, and the planes of the tenses share out its score.
    """
    margin = planes["temporal"].margin(vector)
    temporal = (1 + math.tanh(_SLOPE * margin / 2)) / 2
    margins = [planes[tense].margin(vector) for tense in TENSES]
    best = max(margins)
    shares = [math.exp(_SLOPE * (m - best)) for m in margins]
    label = TENSES[margins.index(best)] if margin > 0 else "atemporal"
    return label, [1 - temporal, *(temporal * share / sum(shares) for share in shares)]
