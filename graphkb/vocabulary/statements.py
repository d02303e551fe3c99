"""What one tagged sentence says about the listed terms."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from graphkb.language.words import Word
from graphkb.model import Stance
from graphkb.reading.patterns import Match, find_matches
from graphkb.reading.phrases import Phrase, classes, group, is_name, member
from graphkb.reading.stance import stance_of, stance_of_class
from graphkb.vocabulary.matching import Matcher


class Relation(NamedTuple):
    child: str
    parent: str
    pattern: str
    stance: Stance
    present: bool = False  # said with "is", whatever the tense of the sentence around it


def relations(sentence: str, words: Sequence[Word], matcher: Matcher) -> list[Relation]:
    """One relation for each pair of terms: the first pattern that fits speaks for it."""
    found: dict[tuple[str, str], Relation] = {}
    for relation in (*_by_patterns(sentence, words, matcher), *_side_by_side(words, matcher)):
        if relation.child != relation.parent:
            found.setdefault(relation[:2], relation)
    return list(found.values())


def _by_patterns(sentence: str, words: Sequence[Word], matcher: Matcher) -> Iterator[Relation]:
    for match in find_matches(words):
        if _speaks_of_one(match, matcher):
            continue
        listed = match.pattern in ("such as", "and other")
        if child := member(match.child, matcher, modified=listed):
            for parent in sorted(classes(match.parent, matcher)):
                present = not {"is", "are", "remains", "remain"}.isdisjoint(match.link.split())
                yield Relation(child, parent, match.pattern, stance_of(match, sentence), present)


def _speaks_of_one(match: Match, matcher: Matcher) -> bool:
    """A sentence such as "this worm is a wiper" says nothing of worms at large."""
    pointed_at = re.search(r"\b(?:this|these|its|their|our|his|her)$", match.before)
    named = any(is_name(word, matcher) for word in match.child.words)
    return match.pattern in ("is a", "appositive") and bool(pointed_at) and not named


def _side_by_side(words: Sequence[Word], matcher: Matcher) -> Iterator[Relation]:
    """A name beside its type: "the Harvix ransomware", "the banking trojan Grelt"."""
    for phrase in (unit for unit in group(words) if isinstance(unit, Phrase)):
        places = [n for n, word in enumerate(phrase.words) if word.term]
        for left, right in pairwise(places):
            first, second = phrase.words[left], phrase.words[right]
            between = phrase.words[left + 1 : right]
            if len(between) > 2 or any(word.text[0] in "-," for word in between):
                continue
            names = is_name(first, matcher), is_name(second, matcher)
            if names == (True, False):
                stance = stance_of_class(Phrase((*between, second)))
                yield Relation(first.term or "", second.term or "", "name and type", stance)
            elif names == (False, True) and not between and second is phrase.core[-1]:
                stance = stance_of_class(Phrase(phrase.words[:right]))
                yield Relation(second.term or "", first.term or "", "type and name", stance)
