"""Glossary entries, which say what a term is without a verb: "Grelt: a worm that …"."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from graphkb.language.sentences import split_sentences
from graphkb.language.words import Word, split_words
from graphkb.reading.phrases import Phrase, group
from graphkb.vocabulary.matching import Matcher, Mention
from graphkb.vocabulary.statements import Relation, relations

PATTERN = "definition"

_LONGEST = 400  # characters of a definition that are read
_LINE_START = re.compile(r"(?:\A|\n)[\s\-*•#\d.)]*\Z")  # with any bullet or number
_INDENT = 24  # characters
# After the headword may come an aside, and before the definition labels such as "1. (Med.) n.".
_JOINT = re.compile(r"(?:\s\([^()\n]{1,60}\))?(?:\s?:\s+|\s[–—-]+\s+|[–—]|\t+|[^\S\n]*\n\s*)")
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
    """An entry as it is quoted, and as the sentence that it stands for."""

    term: str
    quote: str
    sentence: str
    words: list[Word]
    has_article: bool


def definitions_in(
    text: str, title: str, mentions: Sequence[Mention], matcher: Matcher
) -> Iterator[Definition]:
    """Without an article, only a record whose title is the term counts: a line may be a list."""
    for start, end, term in mentions:
        joint = _JOINT.match(text, end)
        if not joint or not _LINE_START.search(text, max(0, start - _INDENT), start):
            continue
        gloss, headword = _gloss(text[joint.end() : joint.end() + _LONGEST]), text[start:end]
        article = _ARTICLE.match(gloss)
        if not gloss or not (article or (start == 0 and headword == title)):
            continue
        rest = gloss[article.end() :] if article else gloss[0].lower() + gloss[1:]
        opening = f"{headword} is a "
        inside = [(a + len(opening), b + len(opening), t) for a, b, t in matcher.find(rest)]
        words = split_words(opening + rest, [(0, len(headword), term), *inside])
        quote = " ".join(f"{headword}: {gloss}".split())
        yield Definition(term, quote, opening + rest, words, bool(article))


def _gloss(text: str) -> str:
    labels = _LABELS.match(text)
    text = text[labels.end() if labels else 0 :]
    return next((" ".join(text[a:b].split()) for a, b, _ in split_sentences(text)), "")


def defined(definition: Definition, matcher: Matcher) -> list[Relation]:
    """What a tagged entry says of its headword."""
    if not _is_a_gloss(definition):
        return []
    found = relations(definition.sentence, definition.words, matcher)
    return [
        r._replace(pattern=PATTERN)
        for r in found
        if (r.child, r.pattern) == (definition.term, "is a")
    ]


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
