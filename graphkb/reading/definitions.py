"""Glossary entries, which say what a term is without a verb: "Grelt: a worm that …"."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from graphkb.language.sentences import split_sentences
from graphkb.language.words import Word, split_words
from graphkb.reading.annotation import Lead, Span, tagged
from graphkb.reading.patterns import find_matches
from graphkb.reading.phrases import Phrase, group

PATTERN = "definition"

_LONGEST = 400  # characters of a definition that are read
# A line may open with a bullet or a number, and an aside may follow its headword.
_HEADWORD = re.compile(
    r"(?m)^[^\S\n]{0,24}(?:[-*•#]{1,6}\s|\d{1,4}[.)]\s)?[^\S\n]?(\S[^\n]{0,120}?)"
    r"(?:\s\([^()\n]{1,60}\))?(?:\s?:\s+|\s[–—-]+\s+|[–—]|\t+|[^\S\n]*\n\s*)"
)
# Before the definition may come labels such as "1. (Med.) n.".
_LABELS = re.compile(r"(?:(?:\d{1,2}[.)]|n\.|noun\b|[(\[<][^()\[\]<>\n]{1,40}[)\]>])\s*)*")
_ARTICLE = re.compile(
    r"(?i)(?:(?:any one|any|one|each|either) of "
    r"(?:an? (?:\w+ )?(?:number|group|variety) of |the |two )?"
    r"(?:various |several |numerous |many |certain )?|(?:an?|any|the) )"
)
_OPENS_A_CLAUSE = frozenset(
    "that which who whose where when whereby while if because , ; (".split()
)
_ENDS_AN_ITEM = (",", "and", "or", ".")


class Definition(NamedTuple):
    """An entry, with the `words` of the sentence that it stands for."""

    headword: Span
    gloss: Span
    words: list[Word]
    has_article: bool


def definitions_in(text: str, title: str) -> Iterator[Definition]:
    """Without an article, only a record whose title is the term counts: a line may be a list."""
    for found in _HEADWORD.finditer(text):
        labels = _LABELS.match(text, found.end())
        start = labels.end() if labels else found.end()
        for first, last, _ in islice(split_sentences(text[start : start + _LONGEST]), 1):
            gloss = start + first, start + last
            article = _ARTICLE.match(" ".join(text[slice(*gloss)].split(None, 8)))
            if article or (found.start() == 0 and found[1] == title):
                words = split_words(text, *gloss)[len(article[0].split()) if article else 0 :]
                for word in words[:1] if not article else ():
                    word.text = word.text[0].lower()[0] + word.text[1:]
                opening = [Word(word, -1) for word in ("Microsoft", "is", "a")]
                yield Definition(found.span(1), gloss, opening + words, bool(article))


def defined(definition: Definition) -> Iterator[Lead]:
    """What a tagged entry says of its headword."""
    for match in find_matches(definition.words) if _is_a_gloss(definition) else ():
        if match.pattern == "is a" and match.child.words[0] is definition.words[0]:
            child = ((*definition.headword, "NN"),)
            yield Lead(child, tagged(match.parent), PATTERN, "asserted", definition.gloss, True)


def _is_a_gloss(definition: Definition) -> bool:
    """Under a heading there may as well be a sentence of its own, or a list of members."""
    words = definition.words[3:]
    clause = list(takewhile(lambda word: word.text.lower() not in _OPENS_A_CLAUSE, words))
    for word, following in zip(clause, [*clause[1:], None], strict=False):
        # The tagger often takes the participle in "a disease caused by" for a past tense.
        past = word.tag == "VBD" and (not following or following.tag not in ("IN", "TO", "RB"))
        if past or word.tag in ("VBZ", "VBP", "MD") or word.text in ("was", "were"):
            return False
    if definition.has_article:
        return True
    units = [*group(definition.words)[3:5], None, None]
    first, after = units[:2]
    if not isinstance(first, Phrase) or first.plural:
        return False
    return len(first.words) > 1 or (isinstance(after, Word) and after.text not in _ENDS_AN_ITEM)
