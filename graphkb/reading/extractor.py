"""Reads documents for what they say of any noun phrases at all.

An annotation depends on its document alone. That is what lets documents arrive in any order, be
read in parallel, and be taken back.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from graphkb.language.lexicon import Lexicon, load_lexicon
from graphkb.language.words import Word, split_words
from graphkb.model import Text
from graphkb.reading.annotation import Annotation, Lead, Span, decode, tagged
from graphkb.reading.cues import Cues
from graphkb.reading.definitions import Definition, defined, definitions_in
from graphkb.reading.patterns import find_matches
from graphkb.reading.plain import Plain
from graphkb.reading.stance import stance_of, still_holds
from graphkb.reading.tagging import tag_passages
from graphkb.runtime.parser import parser_path
from graphkb.temporal.tense import tense_of

Sieve = Callable[[int, int], bool]  # whether a part of the text can matter

_POINTS = re.compile(r"\b(?:the|this|these|its|their|our|his|her)$")
_PRESENT = frozenset({"is", "are", "remains", "remain"})


class _Passage(NamedTuple):
    sentence: Span
    span: Span
    words: list[Word]


def reopened(text: Text) -> tuple[Plain, Annotation | None]:
    """A stored document."""
    annotation = decode(text.annotation) if text.annotation else None
    return Plain(text.document, is_clean=bool(annotation and annotation.is_clean)), annotation


def annotate(documents: Sequence[Plain], sieves: Sequence[Sieve] = ()) -> list[Annotation]:
    """With a sieve for each document, the passages that fail it are skipped.

    Tagging is the slow part, so it is done for few sentences, and for many texts at once.
    """
    lexicon = load_lexicon()
    sieves = sieves or [lambda *_: True] * len(documents)
    sieved = list(zip(documents, sieves, strict=True))
    passages = [list(_passages(*pair, _cues(lexicon))) for pair in sieved]
    entries = [list(_entries(*pair)) for pair in sieved]
    pieces = [piece.words for found in passages for piece in found]
    pieces += [entry.words for found in entries for entry in found]
    tag_passages(pieces, parser_path(), lexicon)
    return list(map(_annotation, documents, passages, entries))


@cache
def _cues(lexicon: Lexicon) -> Cues:
    return Cues(lexicon)


def _passages(plain: Plain, sieve: Sieve, cues: Cues) -> Iterator[_Passage]:
    text = plain.text
    for start, end, _ in plain.sentences if sieve(0, len(text)) else ():
        if sieve(start, end) and (found := cues.passage(text[start:end])):
            span = start + found[0], start + found[1]
            if sieve(*span):
                yield _Passage((start, end), span, split_words(text, *span))


def _entries(plain: Plain, sieve: Sieve) -> Iterator[Definition]:
    if plain.document.outside and sieve(0, len(plain.text)):
        found = definitions_in(plain.text, plain.document.title)
        yield from (entry for entry in found if sieve(entry.headword[0], entry.gloss[1]))


def _annotation(plain: Plain, passages: list[_Passage], entries: list[Definition]) -> Annotation:
    leads = [lead for entry in entries for lead in defined(entry)]
    leads += [lead for passage in passages for lead in _leads(plain.text, passage)]
    return Annotation(tuple(dict.fromkeys(leads)), plain.is_clean)


def _leads(text: str, passage: _Passage) -> Iterator[Lead]:
    sentence, span, words = passage
    # Where the sentence was cut, so may a phrase have been.
    cut = {w.start for w in words[: span[0] > sentence[0]] + words[-1:][: span[1] < sentence[1]]}
    unfinished = {word.start for word, following in pairwise(words) if following.text == "of"}
    for match in find_matches(words):
        if cut.isdisjoint(word.start for word in (*match.child.words, *match.parent.words)):
            article = _POINTS.search(match.before) if match.pattern != "such as" else None
            yield Lead(
                tagged(match.child),
                tagged(match.parent),
                match.pattern,
                stance_of(match, text, sentence[1]),
                sentence,
                not _PRESENT.isdisjoint(match.link.split())
                or still_holds(match, text, sentence[1])
                or (not cut and tense_of(words) == "present"),
                article[0] if article else "",
                match.child.words[-1].start not in unfinished,
                match.bridges,
                tuple(map(tagged, match.preferred)),
            )
