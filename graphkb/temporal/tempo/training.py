"""Builds a TempoWordNet from seeds, by one of the paper's three strategies."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np

from graphkb.errors import InputError
from graphkb.language.nltk_wordnet import load_wordnet
from graphkb.model.progress import QUIET, Progress
from graphkb.temporal.tempo import expansion, synsets
from graphkb.temporal.tempo.files import DEFAULT_SEEDS, FilePath, read_seeds
from graphkb.temporal.tempo.glosses import Examples, Glosses
from graphkb.temporal.tempo.lexicon import TempoLexicon
from graphkb.temporal.tempo.scoring import Plane, judge
from graphkb.temporal.tempo.values import (
    DEFAULT_STRATEGY,
    STRATEGIES,
    Step,
    Strategy,
    TemporalClass,
    Weighting,
)

_MAX_STEPS = 30
# The paper draws one random synset for each temporal one, which lets in many chance matches.
_RANDOM_FOR_EACH = 2
_CLEARLY_ATEMPORAL = -0.2
_RULES: dict[Strategy, tuple[Callable[..., Examples], Callable[[Sequence[float]], int | None]]] = {
    "lexical": (expansion.along_links, expansion.after_drop),
    "probabilistic": (expansion.most_probable, expansion.after_drop),
    "hybrid": (expansion.most_similar, expansion.once_steady),
}


def build(
    strategy: Strategy = DEFAULT_STRATEGY,
    *,
    seeds: FilePath | None = None,
    weighting: Weighting = "tfidf",
    progress: Progress = QUIET,
) -> TempoLexicon:
    """Build one lexicon. `seeds` is a table with the columns `synset` and `label`."""
    return build_each([strategy], seeds=seeds, weighting=weighting, progress=progress)[0]


def build_each(
    strategies: Sequence[Strategy] = STRATEGIES,
    *,
    seeds: FilePath | None = None,
    weighting: Weighting = "tfidf",
    progress: Progress = QUIET,
) -> list[TempoLexicon]:
    """Build a lexicon by each strategy, reading the glosses only once."""
    for strategy in strategies:
        _check(strategy, STRATEGIES)
    _check(weighting, get_args(Weighting))
    wordnet = load_wordnet(progress)
    labels = read_seeds(Path(seeds or DEFAULT_SEEDS), wordnet)
    with progress.task("Building TempoWordNet"):
        glosses = Glosses(wordnet, weighting)
        examples = {glosses.rows[name]: label for name, label in labels.items()}
        return [_Training(glosses, strategy, examples).lexicon(wordnet) for strategy in strategies]


class _Training:
    def __init__(self, glosses: Glosses, strategy: Strategy, seeds: Examples) -> None:
        self._glosses = glosses
        self._strategy = strategy
        self._tenses = {row: label for row, label in seeds.items() if label != "atemporal"}
        self._atemporal = seeds.keys() - self._tenses.keys()
        self._allowed = np.ones(len(glosses.synsets), dtype=bool)
        self._allowed[list(self._atemporal)] = False
        self._steps: list[Step] = []

    def lexicon(self, wordnet: synsets.WordNet) -> TempoLexicon:
        fit = self._tenses_first if self._strategy == "lexical" else self._temporal_first
        temporal, tenses = fit()
        planes = self._glosses.planes(temporal) | self._glosses.planes(tenses)
        classes = _classify(self._glosses, planes)
        words = _word_classes(wordnet, classes)
        encoder = self._glosses.encoder
        return TempoLexicon(self._strategy, tuple(self._steps), classes, words, encoder, planes)

    def _tenses_first(self) -> tuple[Examples, Examples]:
        """Section 3 of the paper: grow the tenses, then fit temporal or not once."""
        tenses = self._iterate("tense", self._tenses, self._allowed)
        temporal = self._against_atemporal(tenses)
        quality = self._glosses.quality(temporal)
        self._steps.append(Step("temporal", 1, len(temporal), quality, kept=True))
        return temporal, tenses

    def _temporal_first(self) -> tuple[Examples, Examples]:
        """Section 4: grow temporal or not, then grow the tenses within the temporal part."""
        temporal = self._iterate("temporal", self._against_atemporal(self._tenses), self._allowed)
        part = self._allowed & (self._glosses.margins(temporal)["temporal"] > 0)
        return temporal, self._iterate("tense", self._tenses, part)

    def _against_atemporal(self, tenses: Examples) -> Examples:
        """Nearly all of WordNet is atemporal, so random synsets serve as examples of that.

        The few that are not would teach the classifier to miss their like. So they are drawn
        again, from those that a first classifier finds clearly atemporal.
        """
        margins = self._glosses.margins(self._with_drawn(tenses, self._allowed))["temporal"]
        return self._with_drawn(tenses, self._allowed & (margins.round(6) < _CLEARLY_ATEMPORAL), 1)

    def _with_drawn(self, tenses: Examples, allowed: Any, seed: int = 0) -> Examples:
        others = [int(row) for row in np.flatnonzero(allowed) if row not in tenses]
        drawn = random.Random(seed).sample(others, min(_RANDOM_FOR_EACH * len(tenses), len(others)))
        atemporal = dict.fromkeys([*self._atemporal, *drawn], "atemporal")
        return atemporal | dict.fromkeys(tenses, "temporal")

    def _iterate(
        self, classifier: Literal["temporal", "tense"], seeds: Examples, allowed: Any
    ) -> Examples:
        expand, stop = _RULES[self._strategy]
        rounds, qualities = [seeds], [self._glosses.quality(seeds)]
        while not (kept := stop([quality.accuracy for quality in qualities])):
            if len(rounds) == _MAX_STEPS or not (new := expand(self._glosses, rounds[-1], allowed)):
                kept = len(rounds)
                break
            rounds.append({**rounds[-1], **new})
            qualities.append(self._glosses.quality(rounds[-1]))
        for number, (examples, quality) in enumerate(zip(rounds, qualities, strict=True), 1):
            self._steps.append(Step(classifier, number, len(examples), quality, number == kept))
        return rounds[kept - 1]


def _classify(glosses: Glosses, planes: dict[str, Plane]) -> dict[str, TemporalClass]:
    """With the rounded planes that are stored, so that a look-up never disagrees."""
    labels = (
        (synset.name(), judge(planes, glosses.encoder.encode(synset.definition()))[0])
        for synset in glosses.synsets
    )
    return {name: label for name, label in labels if label != "atemporal"}


def _word_classes(
    wordnet: synsets.WordNet, classes: dict[str, TemporalClass]
) -> dict[str, TemporalClass]:
    words = {word.lower() for s in synsets.named(wordnet, classes) for word in s.lemma_names()}
    commonest = {word: synsets.by_frequency(wordnet, word)[0].name() for word in sorted(words)}
    return {word: classes[name] for word, name in commonest.items() if name in classes}


def _check(value: str, allowed: Sequence[str]) -> None:
    if value not in allowed:
        raise InputError(f"{value!r} is unknown. Use one of {', '.join(allowed)}.")
