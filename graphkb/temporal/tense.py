"""Whether a sentence speaks of the past, the present or the future."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from graphkb.language.words import Word, split_words, tag
from graphkb.model.progress import QUIET, Progress
from graphkb.runtime.parser import parser_path
from graphkb.temporal.tempo import shipped

Tense = Literal["past", "present", "future"]

_WILL = frozenset({"will", "'ll", "wo", "shall"})
_SUBORDINATE = frozenset(
    """which who whose whom that when where while although though because if unless whether
    since after before until as""".split()
)
_REPORTING = frozenset("said told added asked wrote noted explained".split())


def classify(sentences: Sequence[str], progress: Progress = QUIET) -> list[Tense]:
    tagged = [split_words(sentence) for sentence in sentences]
    tag(tagged, parser_path(progress))
    return [tense_of(words) for words in tagged]


def tense_of(words: Sequence[Word]) -> Tense:
    """The tense of the main clauses. With no finite verb, TempoWordNet decides.

    A past verb in any main clause makes narration. A present one, as in "we think that it will
    rain", often only frames what is said of another time.
    """
    verbs = list(_finite_verbs(words))
    main = [tense for tense, subordinate in verbs if not subordinate] or [t for t, _ in verbs]
    if not main:
        return _by_connotation(words)
    if "past" in main:
        return "past"
    return "future" if any(tense == "future" for tense, _ in verbs) else "present"


def _finite_verbs(words: Sequence[Word]) -> Iterator[tuple[Tense, bool]]:
    """Each one's tense, and whether a word such as "which" has opened a clause for it."""
    opened = False
    for at, word in enumerate(words):
        text = word.text.lower()
        if tense := _tense_of_verb(word, [w.text.lower() for w in words[at + 1 : at + 4]]):
            yield tense, opened and text not in _REPORTING
            opened = False
        elif text in _SUBORDINATE and word.tag != "DT":
            opened = True
        elif text == "," and at + 1 < len(words):
            opened = False


def _tense_of_verb(word: Word, following: Sequence[str]) -> Tense | None:
    if word.tag == "MD":
        return "future" if word.text.lower() in _WILL else None
    if word.tag in ("VBZ", "VBP"):
        return "future" if "going to" in " ".join(following) else "present"
    return "past" if word.tag == "VBD" else None


def _by_connotation(words: Sequence[Word]) -> Tense:
    lexicon = shipped()
    found = Counter(lexicon.word_class(word.text.lower()) for word in words)
    tenses: tuple[Tense, ...] = ("present", "past", "future")
    return max(tenses, key=lambda tense: found[tense])
