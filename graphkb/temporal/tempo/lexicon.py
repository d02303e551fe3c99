"""A built TempoWordNet, and its file."""

import functools
import json
import math
import os
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from graphkb.errors import InputError, NotFoundError
from graphkb.language.nltk_wordnet import load_wordnet
from graphkb.model.progress import QUIET, Progress
from graphkb.runtime.files import write_whole
from graphkb.temporal.tempo import synsets
from graphkb.temporal.tempo.scoring import Encoder, Plane, judge
from graphkb.temporal.tempo.values import (
    CLASSES,
    TENSES,
    Quality,
    Sense,
    Step,
    Strategy,
    TemporalClass,
)

_FORMAT = 1
_MALFORMED = AttributeError, KeyError, OverflowError, RecursionError, TypeError, ValueError


@dataclass(frozen=True, repr=False)
class TempoLexicon:
    """The temporal synsets and words, with the classifiers that can score any other synset.

    Synsets go by name, because offsets differ between copies of WordNet 3.0.

    >>> shipped().word_class("ancient")
    'past'
    """

    strategy: Strategy
    steps: tuple[Step, ...]
    synsets: dict[str, TemporalClass]
    words: dict[str, TemporalClass]
    encoder: Encoder
    planes: dict[str, Plane]

    def class_of(self, synset_name: str) -> TemporalClass:
        """The class of a synset named like "past.n.01". An unknown name is atemporal."""
        return self.synsets.get(synset_name, "atemporal")

    def word_class(self, word: str) -> TemporalClass:
        """The class of the most common sense of a word or phrase, given in its base form."""
        return self.words.get(synsets.spelling(word), "atemporal")

    def sizes(self) -> dict[TemporalClass, int]:
        counts = Counter(self.synsets.values())
        return {tense: counts[tense] for tense in TENSES}

    def lookup(self, word: str, progress: Progress = QUIET) -> list[Sense]:
        """Every sense of a word, inflected or not, the most common first."""
        found = synsets.by_frequency(load_wordnet(progress), word)
        if not found:
            raise NotFoundError(f"WordNet has no word {word!r}. Check its spelling.")
        return [self.sense(synset) for synset in found]

    def senses(self, *, atemporal: bool = False, progress: Progress = QUIET) -> list[Sense]:
        """The temporal synsets, or all of WordNet, by name."""
        wordnet = load_wordnet(progress)
        found = wordnet.all_synsets() if atemporal else synsets.named(wordnet, self.synsets)
        return sorted(map(self.sense, found), key=lambda sense: sense.synset)

    def sense(self, synset: Any) -> Sense:
        """Score one of NLTK's synsets."""
        gloss = synset.definition()
        label, scores = judge(self.planes, self.encoder.encode(gloss))
        atemporal, past, present, future = (round(score, 3) for score in scores)
        words = tuple(name.replace("_", " ") for name in synset.lemma_names())
        return Sense(synset.name(), label, atemporal, past, present, future, words, gloss)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Equal lexicons give equal bytes."""
        stored = {"format": _FORMAT, **asdict(self)}
        text = json.dumps(stored, sort_keys=True, separators=(",", ":"))
        write_whole(Path(path), f"{text}\n")


def read_lexicon(path: str | os.PathLike[str]) -> TempoLexicon:
    """Read what `TempoLexicon.save` wrote."""
    try:
        return _lexicon(json.loads(Path(path).read_bytes()))
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}). Check the path.") from error
    except _MALFORMED as error:
        raise InputError(
            f"{path} is not a lexicon that this graphkb reads. Make one with `graphkb tempo build`."
        ) from error


@functools.cache
def shipped() -> TempoLexicon:
    """The lexicon that `graphkb tempo build` makes by default."""
    return read_lexicon(Path(__file__).with_name("lexicon.json"))


def _lexicon(stored: Any) -> TempoLexicon:
    labels = {*stored["synsets"].values(), *stored["words"].values()}
    if stored["format"] != _FORMAT or not labels <= set(CLASSES):
        raise ValueError("unknown format or class")
    lexicon = TempoLexicon(
        stored["strategy"],
        tuple(Step(**step | {"quality": Quality(**step["quality"])}) for step in stored["steps"]),
        stored["synsets"],
        stored["words"],
        Encoder(**stored["encoder"]),
        {name: Plane(**stored["planes"][name]) for name in ("temporal", *TENSES)},
    )
    counts = [lexicon.encoder.glosses, *lexicon.encoder.frequencies.values()]
    weights = [
        x for plane in lexicon.planes.values() for x in (plane.bias, *plane.weights.values())
    ]
    if min(counts) <= 0 or not math.isfinite(sum(weights) + sum(counts)):
        raise ValueError("a count or weight is no number")
    return lexicon
