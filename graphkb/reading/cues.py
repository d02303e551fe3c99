"""Finds the passages in which a pattern may match, since tagging all of a text is slow."""

import re
from collections.abc import Iterator
from functools import lru_cache

from graphkb.language.lexicon import Lexicon
from graphkb.language.words import FUNCTION_WORDS
from graphkb.reading.annotation import Span
from graphkb.reading.patterns import ADVERBS, REGARDED

_REACH = 80  # characters that are read beside a cue. A list is read to its end
# Each begins with a space or a mark, which the engine can skip to.
_CUE = re.compile(
    r"[ ,(:–—-](?:(?<=[ (])(?:"
    r"(?P<be>is|are|was|were|be|been|remains?|remained|bec[ao]mes?)(?:n['’]t)? "
    r"|(?P<list>such as|like|includ(?:ing|es?)|especially|particularly|in particular|notably"
    r"|namely|mainly|e\.g|i\.e|for (?:example|instance)(?!, [a-z]))\b"
    r"|(?P<such>such (?:[\w-]+ ){1,4}as )"
    r"|(?P<other>(?:and|or|as|among|like|unlike|than) (?:\w+ )?other )"
    r"|(?:(?:we|they) (?:\w+ )?call|called|(?:code|nick)?-?named|dubbed|termed"
    r"|known as|referred to as|tracked as) "
    r"(?![a-z]+ [a-z]+ [a-z]+ [a-z])|belongs? to )"
    r"|(?<! )(?P<beside> ?(?:[Aa]n?|[Aa]nother|one of|among|[Tt]he) )"
    r"|(?<=[(:])(?P<items>(?=[\w -]{1,50}(?:,| and| or) )))"
)
_OPENS = re.compile(r"(?:Is|Was|(?P<list>Such|Like|Unlike)) ")
_CLOSED = re.compile(r"[\w-]+(?: [\w-]+){0,6}(?:[,.)]| that| which)")
_ADVERBIAL = re.compile(r"(?:\w+ly|In|On|At|For|As|By|To|Of|If|However|Thus|Also|Then|Now|Here)\b")
_PREDICATE = re.compile(
    rf"{ADVERBS}{REGARDED}(?:(?:an?|another|one of|among|the) |[\"“]?([\w-]+) ?([\w-]*) ?([\w-]*))"
)
_MARKS = "\"'“”‘’(),:–—-"
_NO_SUBJECT = frozenset("it this that there here they we he she you i these those what who".split())


class Cues:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._may_be_noun = lru_cache(200_000)(self._is_nominal)

    def passage(self, sentence: str) -> Span | None:
        """The part of a sentence around its cues, if it has any."""
        sentence = sentence.replace("\n", " ").replace("\xa0", " ")
        spans = list(self._spans(sentence))
        if not spans:
            return None
        start, end = min(a for a, _ in spans), max(b for _, b in spans)
        start = sentence.find(" ", start) + 1 if start > 0 else 0
        return start, max(start, sentence.rfind(" ", 0, end)) if end < len(sentence) else len(
            sentence
        )

    def _spans(self, sentence: str) -> Iterator[Span]:
        if opening := _OPENS.match(sentence):
            yield 0, len(sentence) if opening["list"] else 2 * _REACH
        for cue in _CUE.finditer(sentence):
            if self._is_likely(sentence, cue):
                listing = cue.lastgroup in ("list", "such", "items")
                yield (
                    0 if cue["other"] else cue.start() - _REACH,
                    len(sentence) if listing else cue.end() + _REACH,
                )

    def _is_likely(self, sentence: str, cue: re.Match[str]) -> bool:
        ahead = sentence[max(0, cue.start() - 40) : cue.start()].split()
        before = next(filter(None, (word.strip(_MARKS) for word in reversed(ahead))), "")
        if cue["be"]:
            named = before.lower() not in _NO_SUBJECT or before.isupper()
            return named and self._is_predicate(sentence, cue.end())
        if cue.lastgroup == "beside" and cue[0].endswith("he "):
            # After a common noun, ", the" nearly always opens the main clause.
            opening = sentence.count(" ", 0, cue.start()) < 4 and not _ADVERBIAL.match(sentence)
            closed = not before.islower() and len(ahead) > 1 and _CLOSED.match(sentence, cue.end())
            return bool(opening or closed) and self._may_be_noun(before)
        if cue["items"] is not None and not (before.islower() or before.endswith("s")):
            return False
        if cue.lastgroup in ("list", "beside", "items"):
            return self._may_be_noun(before) or before == "most"
        return True

    def _is_predicate(self, sentence: str, at: int) -> bool:
        """Whether a noun phrase follows, and not "seen in" or "very old"."""
        found = _PREDICATE.match(sentence, at)
        if not found or found[1] is None:
            return bool(found)
        for word in filter(None, found.groups()):
            kinds = self._lexicon.parts_of_speech(word.lower())
            if word in FUNCTION_WORDS or (kinds[:1] == ("verb",) and word.endswith(("ed", "en"))):
                return False
            if not word.islower() or kinds[:1] in ((), ("noun",)) or word.endswith("s"):
                return True
        return False

    def _is_nominal(self, word: str) -> bool:
        if (lower := word.lower()) in FUNCTION_WORDS and not word.isupper():
            return False
        kinds = self._lexicon.parts_of_speech(lower)
        return not kinds or "noun" in kinds or word != lower or word.endswith("ing")
