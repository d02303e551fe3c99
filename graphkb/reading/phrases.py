"""Groups tagged words into noun phrases."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from graphkb.language.spelling import singulars
from graphkb.language.words import Word

# Nouns that only sort a thing: "a ransomware family" is ransomware, "a ransomware detector" not.
CLASSIFIERS = frozenset(
    """family variant strain type kind form sort class category species variety breed subtype
    version sample""".split()
)
# Words that the patterns need to see, although a tagger may put them in a noun phrase.
_CUES = frozenset(
    """such other another like including called named dubbed termed known especially particularly
    notably namely mainly mostly e.g. e.g i.e. i.e aka a.k.a. etc. etc not no only also one several
    many various some most""".split()
)
_TIME = re.compile(r"\d{4}|[A-Z][a-z]+(?:day|ary|ber)|March|April|May|June|July|August")
_ADVERBS = (("no", "longer"), ("no", "more"), ("once", "more"))
_NOUNS = ("NN", "FW", "ADD", "XX")
_MODIFIERS = ("JJ", "CD", "AFX")


@dataclass(frozen=True)
class Phrase:
    """A noun phrase without its determiner."""

    words: tuple[Word, ...]

    @property
    def plural(self) -> bool:
        return self.words[-1].tag in ("NNS", "NNPS")

    @property
    def core(self) -> tuple[Word, ...]:
        """The words without the classifiers and version numbers that trail them."""
        words = self.words
        while len(words) > 1 and not words[-1].term and _only_sorts(words[-1]):
            words = words[:-1]
        return words


Unit = Phrase | Word


def is_classifier(word: str) -> bool:
    return not CLASSIFIERS.isdisjoint({word.lower(), *singulars(word.lower())})


def _only_sorts(word: Word) -> bool:
    return word.tag == "CD" or is_classifier(word.text)


def is_noun(word: Word) -> bool:
    return word.tag.startswith(_NOUNS) and word.text.lower() not in _CUES


def group(words: Sequence[Word]) -> list[Unit]:
    """The sentence as noun phrases and the words between them."""
    units: list[Unit] = []
    at = 0
    while at < len(words):
        end = _phrase_end(words, at)
        units.append(Phrase(tuple(words[at:end])) if end > at else words[at])
        at = max(end, at + 1)
    return units


def _phrase_end(words: Sequence[Word], start: int) -> int:
    end = start
    for at in range(start, len(words)):
        word = words[at]
        opens = at > start == 1 and words[0].tag == "IN" and word.tag != "CD"
        if opens and _TIME.fullmatch(words[at - 1].text):
            return at  # "In 1980 smallpox was …" has no comma before its subject
        if is_noun(word) or (word.tag == "CD" and end == at > start):
            end = at + 1
        elif not _can_modify(words, at, start) or (end > start and not _leads_to_term(words, at)):
            break
    return end


def _leads_to_term(words: Sequence[Word], at: int) -> bool:
    """After a noun, a modifier continues the phrase only if another noun follows it closely."""
    if words[at].tag.startswith("VB"):
        return "-" in words[at].text
    return any(is_noun(word) for word in words[at + 1 : at + 3])


def _can_modify(words: Sequence[Word], at: int, start: int) -> bool:
    word = words[at]
    before = words[at - 1].tag if at else ""
    after = words[at + 1].tag if at + 1 < len(words) else ""
    if at and (words[at - 1].text.lower(), word.text.lower()) in _ADVERBS:
        return False  # before a noun with no article, the tagger takes it for an adjective
    if word.text.lower() in _CUES and word.tag != "AFX":
        return word.text.lower() in ("most", "known") and before in ("DT", "RB", "JJ")
    if word.tag.startswith(_MODIFIERS) or (len(word.text) > 2 and "-" in word.text):
        return True
    if word.tag in ("VBG", "VBN", "VBD"):
        return before == "DT" or (at > start and not before.startswith(_NOUNS))
    if word.tag.startswith("RB"):
        return after.startswith(("JJ", "VBN", "VBG")) and (at > start or before == "DT")
    joins_adjectives = before.startswith("JJ") and after.startswith(("JJ", "RB", "VBN"))
    return at > start and word.text in (",", "and") and joins_adjectives
