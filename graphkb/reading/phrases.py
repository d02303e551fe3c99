"""Groups tagged words into noun phrases, and says which terms a phrase stands for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from graphkb.language.spelling import key_of, singulars
from graphkb.language.words import Word
from graphkb.vocabulary.matching import Matcher

# Nouns that only sort a thing: "a ransomware family" is ransomware, "a ransomware detector" not.
CLASSIFIERS = frozenset(
    """family variant strain type kind form sort class category species variety breed subtype
    version sample task subtask problem technique method approach model application field area
    program""".split()
)
# Words that the patterns need to see, although a tagger may put them in a noun phrase.
_CUES = frozenset(
    """such other another like including called named dubbed termed known especially particularly
    notably namely mainly mostly e.g. e.g i.e. i.e aka a.k.a. etc. etc not no only also one several
    many various some most""".split()
)
_TIME = re.compile(r"\d{4}|[A-Z][a-z]+(?:day|ary|ber)|March|April|May|June|July|August")
_NO_LONGER = (("no", "longer"), ("no", "more"))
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
    return word.tag.startswith(_NOUNS) and (word.term is not None or word.text.lower() not in _CUES)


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
        if is_noun(word) or (word.tag == "CD" and end == at > start) or _is_suffix(words, at):
            end = at + 1
        elif not _can_modify(words, at, start) or (end > start and not _leads_to_term(words, at)):
            break
    return end


def _is_suffix(words: Sequence[Word], at: int) -> bool:
    """The second half of "Zeus-based", which keeps the term from being the head."""
    return at > 0 and words[at].text[0] == "-" and words[at - 1].end == words[at].start


def _leads_to_term(words: Sequence[Word], at: int) -> bool:
    """After a noun, a modifier continues the phrase only if another noun follows it closely."""
    if words[at].tag.startswith("VB"):
        return "-" in words[at].text
    return any(is_noun(word) for word in words[at + 1 : at + 3])


def _can_modify(words: Sequence[Word], at: int, start: int) -> bool:
    word = words[at]
    before = words[at - 1].tag if at else ""
    after = words[at + 1].tag if at + 1 < len(words) else ""
    if at and (words[at - 1].text.lower(), word.text.lower()) in _NO_LONGER:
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


def is_name(word: Word, matcher: Matcher) -> bool:
    """Whether a mention is a proper name, rather than a capital that opens the sentence."""
    if not word.term or word.text.islower():
        return False
    return not matcher.entries[word.term].name.islower()


def member(phrase: Phrase, matcher: Matcher, *, modified: bool) -> str | None:
    """The term that a phrase names as a member of some class.

    "The Harvix ransomware" names Harvix. "Mobile malware" names malware only if `modified`.
    """
    core = phrase.core
    mentions = [word for word in core if word.term]
    if not mentions or any(word.text.lower() in ("non-", "anti-") for word in core):
        return None
    if len(mentions) > 1 and is_name(mentions[-2], matcher) and mentions[-1] is core[-1]:
        return mentions[-2].term
    last = mentions[-1]
    after = core[core.index(last) + 1 :]
    if any(key_of(word.text)[-1:] not in matcher.heads for word in after):
        return None
    return last.term if modified or last is core[0] or is_name(last, matcher) else None


def classes(phrase: Phrase, matcher: Matcher) -> set[str]:
    """The terms that a phrase is a kind of: "an acute viral lung disease" is a viral disease."""
    found = {word.term for word in (phrase.core[-1], phrase.words[-1]) if word.term}
    return found | set(_with_gaps(phrase.core, matcher))


def _with_gaps(words: Sequence[Word], matcher: Matcher) -> Iterator[str]:
    key = key_of(" ".join(word.text for word in words[-7:]))
    for size in (1, 2):
        for modifiers in combinations(key[:-1], size):
            if term := matcher.common_noun((*modifiers, key[-1])):
                yield term
