"""The paper's table 5: does a lexicon help to classify sentences?"""

import functools
import random
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline

from graphkb.errors import InputError
from graphkb.language.nltk_wordnet import load_wordnet
from graphkb.language.pipeline import load_parser
from graphkb.model.progress import QUIET, Progress
from graphkb.runtime.parser import parser_path
from graphkb.temporal.tempo.files import FOLDS, FilePath, read_labelled
from graphkb.temporal.tempo.learning import cross_validate, svm
from graphkb.temporal.tempo.lexicon import TempoLexicon
from graphkb.temporal.tempo.synsets import WordNet
from graphkb.temporal.tempo.training import build_each
from graphkb.temporal.tempo.values import Evaluation, Quality

Features = list[list[str]]

_WORD = re.compile(r"\w+")
# "The continuum of experience in which events pass from the future ... to the past."
_TIME = "time.n.05"


def evaluate(
    path: FilePath,
    lexicons: Mapping[str, TempoLexicon] | None = None,
    *,
    balance: bool = False,
    progress: Progress = QUIET,
) -> Evaluation:
    """Cross-validate a linear SVM on a table with the columns `label` and `sentence`.

    Without `lexicons`, one is built by each strategy. `balance` keeps as many sentences of each
    label as the rarest has, as the paper does.
    """
    pairs = read_labelled(Path(path))
    labels, sentences = zip(*(_balanced(pairs) if balance else pairs), strict=True)
    words = [_WORD.findall(sentence.lower()) for sentence in sentences]
    if sum(map(bool, words)) <= len(words) / FOLDS + 1:
        raise InputError(f"The sentences of {path} have too few words. Check its columns.")
    if lexicons is None:
        lexicons = {lexicon.strategy: lexicon for lexicon in build_each(progress=progress)}
    with progress.task("Classifying sentences"):
        rows = {
            name: _quality([w + more for w, more in zip(words, added, strict=True)], labels)
            for name, added in _additions(sentences, words, lexicons, progress)
        }
    return Evaluation(dict(sorted(Counter(labels).items())), rows)


def _additions(
    sentences: Sequence[str],
    words: Features,
    lexicons: Mapping[str, TempoLexicon],
    progress: Progress,
) -> Iterator[tuple[str, Features]]:
    """What each representation adds to the words of each sentence."""
    wordnet = load_wordnet(progress)
    temporal: dict[str, Collection[str]] = {"WordNet time subtree": _time_subtree(wordnet)}
    temporal |= {f"TempoWordNet {name}": lexicon.synsets for name, lexicon in lexicons.items()}
    yield "unigrams", [[] for _ in sentences]
    for name, members in temporal.items():
        synonyms = _synonyms(wordnet, members)
        yield f"+ {name}", [[s for word in row for s in synonyms(word)] for row in words]
    yield "+ verb tags", _verb_tags(sentences, progress)


def _time_subtree(wordnet: WordNet) -> set[str]:
    below = wordnet.synset(_TIME).closure(lambda synset: synset.hyponyms())
    return {_TIME, *(synset.name() for synset in below)}


def _synonyms(wordnet: WordNet, members: Collection[str]) -> Callable[[str], list[str]]:
    @functools.cache
    def of(word: str) -> list[str]:
        senses = (synset for synset in wordnet.synsets(word) if synset.name() in members)
        return sorted({name.lower() for s in senses for name in s.lemma_names()} - {word})

    return of


def _verb_tags(sentences: Sequence[str], progress: Progress) -> Features:
    """Tags are in capitals, so none can be taken for a word."""
    nlp = load_parser(parser_path(progress))
    parsed = nlp.pipe(sentence[: nlp.max_length] for sentence in sentences)
    return [[t.tag_ for t in doc if t.tag_.startswith(("VB", "MD"))] for doc in parsed]


def _quality(features: Features, labels: Sequence[str]) -> Quality:
    return cross_validate(make_pipeline(TfidfVectorizer(analyzer=list), svm()), features, labels)


def _balanced(pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    counts = Counter(label for label, _ in pairs)
    draw, size = random.Random(0), min(counts.values())
    groups = ([pair for pair in pairs if pair[0] == label] for label in sorted(counts))
    return [pair for group in groups for pair in draw.sample(group, size)]
