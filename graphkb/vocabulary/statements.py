"""Turns statements between phrases into statements between terms."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from graphkb.language.lexicon import Lexicon
from graphkb.language.spelling import head_index, key_of, stem
from graphkb.language.words import FUNCTION_WORDS, Word, split_words
from graphkb.model import Stance
from graphkb.reading.annotation import Lead, Span, Tagged
from graphkb.reading.definitions import PATTERN as DEFINITION
from graphkb.reading.phrases import Phrase, is_classifier
from graphkb.reading.stance import with_modifiers
from graphkb.vocabulary.matching import Matcher, Mention

_BESIDE = re.compile(r"[\"”’']?\s(?:\w[\w-]*(?:[./]\w+)*\s){0,2}[\"“‘']?")
_AFFIX = re.compile(r"^[._]|\w[./]$")
_SORTS = "task subtask problem technique method approach model application field area"
_OF_ACTIVITIES = frozenset(map(stem, _SORTS.split()))
_NEXT_WORD = re.compile(r" ([\w-]+)")


class Relation(NamedTuple):
    child: str
    parent: str
    pattern: str
    stance: Stance
    span: Span
    present: bool = False
    headword: str = ""  # of a glossary's entry, whose `span` is the definition


class Interpreter:
    """One text, with its mentions."""

    def __init__(
        self, text: str, mentions: Sequence[Mention], matcher: Matcher, lexicon: Lexicon
    ) -> None:
        self._text, self._mentions = text, mentions
        self._matcher, self._lexicon = matcher, lexicon
        self._ends = [mention.end for mention in mentions]

    def of_lead(self, lead: Lead) -> Iterator[Relation]:
        if not self._within(lead.child[0][0], lead.child[-1][1]):
            return
        if not all(self._within(at, at + 1) for at in lead.bridges):
            return
        child = self._phrase(lead.child)
        done = any(self._is_activity(word) for word in child.words)
        child, *parents = (
            self._without_its_sort(phrase) if done else phrase
            for phrase in (child, *map(self._phrase, (*lead.preferred, lead.parent)))
        )
        parent = next((phrase for phrase in parents if phrase.core[-1].term), parents[-1])
        headword = ""
        if lead.pattern == DEFINITION:
            headword, members = child.words[0].text, [w.term for w in child.words[:1] if w.term]
            members *= len(child.words) == 1
        elif self._speaks_of_one(lead, child):
            return
        else:
            members = self._members(child, modified=lead.pattern in ("such as", "and other"))
        stance = with_modifiers(lead.stance, parent)
        for term in members:
            for kind in self._classes(parent):
                yield Relation(term, kind, lead.pattern, stance, lead.span, lead.present, headword)

    def side_by_side(self, span: Span) -> Iterator[Relation]:
        """A name beside its type: "the Harvix ransomware", "the banking trojan Grelt"."""
        text = self._text
        for one, other in pairwise(self._within(*span)):
            if not _BESIDE.fullmatch(text, one.end, other.start):
                continue
            first, second = self._word(one), self._word(other)
            between = split_words(text, one.end, other.start)
            names = self._is_name(first), self._is_name(second)
            if names == (True, False) and all(self._modifies(word.text) for word in between):
                stance = with_modifiers("asserted", Phrase((*between, second)))
                yield Relation(one.term, other.term, "name and type", stance, span)
            elif names == (False, True) and not between and self._is_last(first, other.end):
                ahead = split_words(text, max(span[0], one.start - 30), one.start)[-1:]
                stance = with_modifiers("asserted", Phrase((*ahead, first)))
                yield Relation(other.term, one.term, "type and name", stance, span)

    def _within(self, start: int, end: int) -> Sequence[Mention]:
        """The mentions that overlap a span."""
        first = last = bisect_right(self._ends, start)
        while last < len(self._mentions) and self._mentions[last].start < end:
            last += 1
        return self._mentions[first:last]

    def _word(self, mention: Mention) -> Word:
        return Word(self._text[mention.start : mention.end], mention.start, mention.term, "NN")

    def _phrase(self, tagged: Tagged) -> Phrase:
        """Each mention becomes one word, also where the tagger ended the phrase inside it."""
        words: dict[int, Word] = {}
        for start, end, tag in tagged:
            pieces = []
            for mention in self._within(start, end):
                pieces.append((start, mention.start))
                words[mention.start], start = self._word(mention), mention.end
            for a, b in (*pieces, (start, end)):
                # Neither "Win32/" before a name nor ".B" after it is a word of its own.
                if a < b and not (pieces and _AFFIX.search(self._text[a:b])):
                    words[a] = Word(self._text[a:b], a, None, tag)
        return Phrase(tuple(word for _, word in sorted(words.items())))

    def _is_activity(self, word: Word) -> bool:
        key = key_of(self._matcher.entries[word.term].name) if word.term else ()
        return bool(key) and self._lexicon.is_activity(key[head_index(key)])

    def _without_its_sort(self, phrase: Phrase) -> Phrase:
        """Among activities, a "parsing task" is parsing. An "oil field" is no oil."""
        *front, last = phrase.core
        sorts = not last.term and stem(last.text.lower()) in _OF_ACTIVITIES
        return Phrase(tuple(front)) if sorts and front and self._is_activity(front[-1]) else phrase

    def _is_name(self, word: Word) -> bool:
        """Whether a mention is a proper name, rather than a capital that opens the sentence."""
        if not word.term or word.text.islower():
            return False
        return not self._matcher.entries[word.term].name.islower()

    def _speaks_of_one(self, lead: Lead, child: Phrase) -> bool:
        """A sentence such as "this worm is a wiper" says nothing of worms at large."""
        pointed_at = lead.article not in ("", "the") and lead.pattern in ("is a", "appositive")
        return pointed_at and not any(map(self._is_name, child.words))

    def _members(self, phrase: Phrase, *, modified: bool) -> list[str]:
        """The terms that a phrase names as members of some class.

        "The Harvix ransomware" names Harvix. "Mobile malware" names malware only if `modified`.
        """
        core = phrase.core
        mentions = [word for word in core if word.term]
        if not mentions or any(re.search(r"(?i)\b(?:non|anti)-$", word.text) for word in core):
            return []
        last = mentions[-1]
        if len(mentions) > 1 and last is core[-1] and core[-2].text == "/":
            return [word.term or "" for word in mentions[-2:]]
        if len(mentions) > 1 and self._is_name(mentions[-2]) and last is core[-1]:
            return [mentions[-2].term or ""]
        after = core[core.index(last) + 1 :]
        if any(key_of(word.text)[-1:] not in self._matcher.heads for word in after):
            return []
        return [last.term or ""] if modified or last is core[0] or self._is_name(last) else []

    def _classes(self, phrase: Phrase) -> list[str]:
        """The terms that a phrase is a kind of: an acute viral lung disease is a viral disease."""
        found = [word.term for word in (phrase.core[-1], phrase.words[-1])]
        found += self._matcher.with_gaps(key_of(" ".join(word.text for word in phrase.core)))
        return list(dict.fromkeys(filter(None, found)))

    def _modifies(self, word: str) -> bool:
        """Whether a word can stand inside a noun phrase, as "spreads" and "with" cannot."""
        if (lower := word.lower()) in FUNCTION_WORDS:
            return False
        kinds = self._lexicon.parts_of_speech(lower)
        inflected = "verb" in kinds and lower.endswith(("s", "ed")) and not lower.endswith("ss")
        return not inflected and kinds[:1] not in (("adverb",), ("verb",))

    def _is_last(self, kind: Word, end: int) -> bool:
        """Whether the name after a type ends its phrase, unlike in "the tools Grelt uses"."""
        following = _NEXT_WORD.match(self._text, end)
        if not following or following[1].isdigit() or is_classifier(following[1]):
            return not self._text.startswith("-", end)
        if (head := kind.text.split()[-1].lower()) != self._lexicon.singular(head):
            return following[1] in ("and", "or")
        kinds = self._lexicon.parts_of_speech(following[1].lower())
        return not (self._modifies(following[1]) and kinds[:1] in ((), ("noun",)))
