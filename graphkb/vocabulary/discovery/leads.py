"""What a document says of any noun phrases at all, before it is known which of them are terms.

This is the slow part of discovery. It depends on the document alone, so it is stored with it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from graphkb.language.acronyms import definitions
from graphkb.language.sentences import split_sentences
from graphkb.language.words import Word, split_words, tag
from graphkb.model import Document, Lead
from graphkb.reading.patterns import find_matches
from graphkb.reading.phrases import Phrase, is_noun
from graphkb.reading.stance import stance_of
from graphkb.runtime.parser import parser_path

_CUE = re.compile(
    r"(?P<list>\b(?:such as|including|especially|e\.g\.|s,? like|s includes?) )"
    r"|(?P<other>\b(?:and|or) other )"
    r"|(?<![Ii]t)(?<![Tt]his)(?<!here)(?<!hat)"
    r"(?: (?:is|was|remains) (?:now |also |still )?(?:an?|one of|another) "
    r"| are (?:an? |\w+s\b)|, an? )"
    r"|\b(?:called|dubbed|named|known as) (?![a-z]+ [a-z])"
)
_ALSO = re.compile(
    r"\b(?!The )([A-Z][\w-]+(?: [\w-]+)?|[a-z]+ [a-z]+)(?: is|,)? \(?(?:(?:also|formerly"
    r"|previously) (?:known as|called)|a\.?k\.?a\.?) [“\"]?([\w-]+(?: [\w-]+)?)(?=[”\"]?[,.;)])"
)
ACRONYM, ALIAS = "acronym", "alias"
_NEAR, _FAR = 70, 170  # characters tagged beside a cue, and on the side where a list stands
_ADJECTIVE = ("al", "ic", "ive", "ous", "ly", "ble", "ed", "nt", "ful", "ate", "ar", "y")
_AFTER_A_NOUN = frozenset(", . ; ( ) and or is are".split())


def find_leads(documents: Sequence[Document]) -> list[list[Lead]]:
    texts = ["" if d.outside else d.full_text for d in documents]  # those add no terms
    passages = [[(passage, split_words(passage)) for passage in _passages(text)] for text in texts]
    tag([words for found in passages for _, words in found], parser_path())
    return [
        sorted({*other_names(text), *(x for each in found for x in _leads(*each))})
        for text, found in zip(texts, passages, strict=True)
    ]


def other_names(text: str) -> Iterator[Lead]:
    for short, start, end in definitions(text):
        yield Lead(" ".join(text[start:end].split()), short, ACRONYM)
    if any(cue in text for cue in ("known as", "aka ", "a.k.a", "also called")):
        yield from (Lead(name, alias, ALIAS) for name, alias in _ALSO.findall(text))


def _passages(text: str) -> Iterator[str]:
    """The part of each sentence around its cues. A cut end is marked, as it may split a phrase."""
    for start, end, _ in split_sentences(text):
        if cues := list(_CUE.finditer(text, start, end)):
            left = min(cue.start() - (_FAR if cue["other"] else _NEAR) for cue in cues)
            right = max(cue.end() + (_FAR if cue["list"] else _NEAR) for cue in cues)
            passage = text[max(start, left) : min(end, right)]
            if left > start:
                passage = "of " + passage.partition(" ")[2]
            yield passage if right >= end else passage.rpartition(" ")[0] + " …"


def _leads(text: str, words: list[Word]) -> Iterator[Lead]:
    _mend_tags(words)
    cut = {id(words[1])} if text.startswith("of ") and len(words) > 1 else set()
    cut |= {id(words[-2])} if text.endswith(" …") and len(words) > 1 else set()
    unfinished = {id(word) for word, following in pairwise(words) if following.text == "of"}
    for match in find_matches(words):
        whole = cut.isdisjoint(map(id, (*match.child.words, *match.parent.words)))
        whole = whole and id(match.child.words[-1]) not in unfinished  # "loss" of appetite
        # "This worm is a wiper" speaks of one worm.
        one = match.pattern != "such as" and re.search(r"\b(?:this|the|its|their)$", match.before)
        whole = whole and not (one and all(word.text.islower() for word in match.child.words))
        if whole and stance_of(match, text) == "asserted":
            parent = _written(match.parent)
            if match.parent.words[0] is words[0] and words[0].text.istitle():
                parent = parent[0].lower() + parent[1:]  # a class that opens its sentence
            yield Lead(_written(match.child), parent, match.pattern)


def _mend_tags(words: list[Word]) -> None:
    """The tagger takes the ends of "question answering" and "vitamin A" for other things."""
    for before, word in pairwise(words):
        if word.text == "A" and is_noun(before):
            word.tag = "NN"
    for word, following in pairwise(words):
        if word.tag == "VBG" and following.text in _AFTER_A_NOUN:
            word.tag = "NN"
    for before, word, following in zip(words, words[1:], words[2:], strict=False):
        alone = before.text in ("as", "including", ",", "and", "or") and following.text in (
            ",",
            ".",
        )
        if alone and word.tag in ("JJ", "RB", "VB") and not word.text.endswith(_ADJECTIVE):
            word.tag = "NN"  # an unknown word that is a whole item of a list
        if word.tag in ("VBN", "VBD") and is_noun(following) and following.text.islower():
            word.tag = "AFX" if before.text.lower() in (",", "as", "and", "like") else word.tag


def _written(phrase: Phrase) -> str:
    return " ".join(f"{word.text}/{word.tag}" for word in phrase.words)
