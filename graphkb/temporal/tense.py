"""Whether a sentence speaks of the past, the present or the future."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal

from graphkb.language.pipeline import tag
from graphkb.language.words import Word, split_words
from graphkb.model.progress import QUIET, Progress
from graphkb.runtime.parser import parser_path
from graphkb.temporal.expressions import find_dates
from graphkb.temporal.futurate import HAVE, Dated, time_of
from graphkb.temporal.periods import Period, period_of
from graphkb.temporal.tempo import TempoLexicon, shipped

Tense = Literal["past", "present", "future"]

_FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_OBJECT = frozenset("DT NN NNS NNP NNPS PRP PRP$ CD JJ RP".split())
_WILL = frozenset({"will", "'ll", "wo", "shall"})
_SUBORDINATE = frozenset(
    """which who whose whom that when where while although though because if unless whether
    since after before until as""".split()
)
_REPORTING = frozenset("said told added asked wrote noted explained".split())


def classify(
    sentences: Sequence[str],
    progress: Progress = QUIET,
    *,
    lexicon: TempoLexicon | None = None,
    written: date | None = None,
) -> list[Tense]:
    """The tense of each sentence. Dates in them are compared with `written`, by default today.

    A sentence with no verb goes by its words in `lexicon`, by default the shipped one.
    """
    now = period_of(written or date.today(), "day")
    tenses = tenses_of(sentences, progress, lexicon or shipped())
    return [
        settle(tense, [found.period for found in find_dates(sentence, now.first)], now)
        for sentence, tense in zip(sentences, tenses, strict=True)
    ]


def tenses_of(
    sentences: Sequence[str], progress: Progress = QUIET, lexicon: TempoLexicon | None = None
) -> list[Tense | Dated]:
    tagged = [split_words(sentence) for sentence in sentences]
    tag(tagged, parser_path(progress))
    return [tense_of(words, lexicon) for words in tagged]


def tense_of(words: Sequence[Word], lexicon: TempoLexicon | None = None) -> Tense | Dated:
    """The tense of the main clauses. With no verb, a lexicon decides if one is given.

    A past verb in any main clause makes narration. A present one, as in "we think that it will
    rain", often only frames what is said of another time.

    Dating gives no lexicon: what has no verb there is mostly a heading or a table.
    """
    verbs = list(_finite_verbs(words))
    main = [tense for tense, subordinate in verbs if not subordinate]
    is_modal = any(word.tag == "MD" for word in words)
    if not main and not is_modal and _has_a_past_form(words):
        return "past"
    if not (main := main or [tense for tense, _ in verbs]):
        has_a_verb = is_modal or any(word.tag == "VB" for word in words)
        return _by_connotation(words, lexicon) if lexicon and not has_a_verb else "present"
    if "past" in main:
        return "past"
    if any(tense == "future" for tense, _ in verbs):
        return "future"
    return next((tense for tense in main if tense != "present"), "present")


def settle(tense: Tense | Dated, named: Sequence[Period], now: Period) -> Tense:
    """Decide by the periods that the sentence names, where its words could not."""
    if tense not in ("scheduled", "narrated"):
        return tense
    if tense == "narrated" and named and named[0].last < now.first:
        return "past"
    return "future" if any(period.first > now.last for period in named) else "present"


def _finite_verbs(words: Sequence[Word]) -> Iterator[tuple[Tense | Dated, bool]]:
    """Each one's tense, and whether a word such as "which" has opened a clause for it."""
    opened, start = False, 0
    for at, word in enumerate(words):
        text = word.text.lower()
        if tense := _tense_of_verb(words, at, start, opened):
            yield tense, opened and text not in _REPORTING
            opened, start = False, at + 1
        elif _opens_a_clause(word):
            opened = True
        elif text == "," and at + 1 < len(words):
            opened = False


def _has_a_past_form(words: Sequence[Word]) -> bool:
    """A sentence that lacks a main verb often has one that was tagged as a participle."""
    return any(
        word.tag == "VBN" and before.tag.startswith(("NN", ",")) and after.tag in _OBJECT
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
    )


def _opens_a_clause(word: Word) -> bool:
    return word.text.lower() in _SUBORDINATE and word.tag != "DT"


def _tense_of_verb(
    words: Sequence[Word], at: int, start: int, subordinate: bool
) -> Tense | Dated | None:
    """`start` is where the words that may be its subject begin."""
    word = words[at]
    if word.tag not in _FINITE:
        return None
    if word.tag == "VBD":
        # The tagger takes some participles for past forms, as in "has long said".
        before = next((w for w in reversed(words[:at]) if w.tag != "RB"), word)
        return None if before.text.lower() in HAVE else "past"
    if word.tag == "MD" and word.text.lower() in _WILL:
        return "future"
    if word.tag != "MD" and "going to" in " ".join(w.text.lower() for w in words[at + 1 : at + 4]):
        return "future"
    # "A vaccine that is due to arrive" is one already.
    tense: Tense | Dated = "present"
    if not subordinate or _is_reported(words, start):
        ends = (n for n in range(at + 1, len(words)) if _ends_a_clause(words, at, n))
        tense = time_of(words[start : next(ends, len(words))], at - start)
    return None if word.tag == "MD" and tense == "present" else tense


def _is_reported(words: Sequence[Word], start: int) -> bool:
    """Whether the clause follows straight on a verb, as in "announces that"."""
    return start > 0 and words[start].text.lower() == "that"


def _ends_a_clause(words: Sequence[Word], verb: int, at: int) -> bool:
    word = words[at]
    if word.text == "until" and words[verb + 1].text in ("not", "n't"):
        return False  # "does not open until May" says when it opens
    return word.tag in _FINITE or word.text == ";" or _opens_a_clause(word)


def _by_connotation(words: Sequence[Word], lexicon: TempoLexicon) -> Tense:
    """Names have no say: a Mr Newton is not the dead physicist."""
    common = (word for word in words if not word.tag.startswith("NNP"))
    found = Counter(
        lexicon.word_class(word.text.removesuffix("s") if word.tag == "NNS" else word.text)
        for word in common
    )
    tenses: tuple[Tense, ...] = ("present", "past", "future")
    return max(tenses, key=lambda tense: found[tense])
