"""Joins the members whose own words show them to be one thing."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import combinations

import numpy as np

from graphkb.language.acronyms import has_initials
from graphkb.language.spelling import PREPOSITIONS, is_acronym, stems
from graphkb.vocabulary.discovery.variants.groups import Groups
from graphkb.vocabulary.nearest import unit_vectors

_ATTESTED, _SHARE = 5, 0.4  # documents, and their share
_SPELLED = 8  # letters, from which two names that differ only in vowels are one
# Two heads mean the same if so many modifiers take both, and the phrases are this alike.
_INTERCHANGEABLE = ((1, 0.93), (3, 0.86), (6, 0.78))


def _alike(groups: Groups, mark: Callable[[int], Hashable]) -> Iterator[tuple[int, int]]:
    marked = defaultdict(list)
    for row in sorted(groups.members.rows):
        marked[mark(row)].append(row)
    return (pair for key, rows in marked.items() if key for pair in combinations(rows, 2))


def _letters(spelling: str) -> str:
    """Equal but for spaces and capitals, which short acronyms need."""
    return "".join(stems(spelling.lower())) if len(spelling) > 3 else ""


def consonants(spelling: str) -> str:
    """Equal for Hezbollah and Hizbullah, and for al-Shabab and Al-Shabaab."""
    letters = "" if spelling.isupper() or len(spelling) < 5 else _letters(spelling)
    return letters[:1] + re.sub(r"(\D)\1+", r"\1", re.sub("[aeiouy]", "a", letters[1:]))


def join_spellings(groups: Groups) -> None:
    """Coined names and chemicals do differ in a vowel, so one of those must be much the rarer."""
    s = groups.survey
    for pair in _alike(groups, lambda row: _letters(s.spellings[row])):
        if not all(is_acronym(s.spellings[row]) for row in pair):
            groups.join(*pair)
    for pair in _alike(groups, lambda row: consonants(s.spellings[row])):
        spellings = [s.spellings[row] for row in pair]
        words = [set(re.split("[ -]", spelling.lower())) for spelling in spellings]
        differing = sorted(map(len, words[0] ^ words[1])) or [0]
        if differing[0] != 1 and not all(groups.members.known(row).senses for row in pair):
            rare, usual = sorted(s.documents[list(pair)])
            long = min(map(len, spellings)) >= _SPELLED and differing[-2:][0] >= 5
            sure = long and (len(words[0]) > 1 or 10 * rare <= usual)
            groups.settle(*pair, "they are spelled alike", int(sure))


def join_by_wordnet(groups: Groups) -> None:
    """It is loose with proper names, and a word with several senses may have another here."""
    for pair in _alike(groups, lambda row: groups.members.known(row).senses[:1]):
        known = list(map(groups.members.known, pair))
        short, long = sorted((groups.survey.spellings[row] for row in pair), key=len)
        sure = all(len(each.senses) == 1 for each in known) and not all(k.is_name for k in known)
        sure = sure or consonants(short) == consonants(long) != "" or has_initials(long, short)
        groups.settle(*pair, "WordNet has them as one", 2 * sure)


def join_short_forms(groups: Groups) -> None:
    """Where both are members, the name Orl is short for "Orl virus disease"."""
    s, members = groups.survey, groups.members
    for row in sorted(row for row in members.rows if not members.known(row).is_name):
        words = s.spellings[row].split()
        for front in (s.row(" ".join(words[:n])) for n in range(1, len(words))):
            named = front in members.rows and members.known(front).is_name
            if named and not is_acronym(s.spellings[front]) and s.row(words[-1]) in groups:
                groups.settle(front, row, "one is the other with its class", 2)


def join_shortened_names(groups: Groups) -> None:
    """The "Orl Front" is the "Orl Front of Kelso" if that name has a good part of its uses."""
    s, members = groups.survey, groups.members
    for row in sorted(row for row in members.rows if members.known(row).is_name):
        words = s.spellings[row].split()
        at = next((n for n, word in enumerate(words) if word in PREPOSITIONS), 0)
        front = s.row(" ".join(words[:at])) if at > 1 else -1
        likely = front in members.rows or (front >= 0 and members.chances[front] >= _SHARE)
        if likely and s.documents[row] >= max(_ATTESTED, _SHARE * s.documents[front]):
            groups.settle(front, row, "one is the other without its end", 1)


def join_by_heads(groups: Groups) -> None:
    """A field may say "disease" and "disorder" for the same, but not "agonist" and "antagonist"."""
    s, known, swaps = groups.survey, groups.members.known, defaultdict(list)

    def modifiers(row: int) -> Hashable:
        comparable = known(row).vector and not known(row).is_name
        return s.spellings[row].lower().rpartition(" ")[0] if comparable else ""

    for pair in _alike(groups, modifiers):
        swaps[frozenset(s.row(s.spellings[row].rpartition(" ")[2]) for row in pair)].append(pair)
    for heads, pairs in swaps.items():
        vectors = unit_vectors([known(row).vector for pair in pairs for row in pair])
        alike = (vectors[::2] * vectors[1::2]).sum(axis=1)
        fit = [least for n, least in _INTERCHANGEABLE if len(pairs) >= n and alike.mean() >= least]
        if fit and not any(groups.between(s.listed, *pair) for pair in pairs):
            told_apart = s.listed.of(min(heads)).get(max(heads), 0)
            sure = told_apart * (3 if alike.mean() >= _INTERCHANGEABLE[1][1] else 6) <= len(pairs)
            for n in np.flatnonzero(alike >= min(fit)).tolist():
                groups.settle(*pairs[n], "their last words are often swapped", int(sure))


def join_spelled_out(groups: Groups) -> None:
    """If OF is orl fever, then "acute OF" is "acute orl fever"."""
    s = groups.survey
    for row in sorted(row for row in groups.members.rows if " " in s.spellings[row]):
        words = s.spellings[row].split()
        for at in (at for at, word in enumerate(words) if is_acronym(word) and word[1:]):
            for long in s.acronyms.of(s.row(words[at])):
                other = s.row(" ".join([*words[:at], s.spellings[long], *words[at + 1 :]]))
                if other in groups:
                    groups.settle(row, other, "one is short for the other", 1)
