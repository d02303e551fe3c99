"""Which words can make a term, and where a term begins and ends."""

import re
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache

from graphkb.language.lexicon import Lexicon
from graphkb.language.spelling import is_acronym, key_of, stem
from graphkb.language.words import FUNCTION_WORDS, Word

Stems = tuple[str, ...]

# Modifiers that point, rank or count, and so mean something else in every sentence.
_DEICTIC = frozenset(
    """new novel old recent current previous former latter following above original main key major
    top specific particular certain different various single multiple additional further common
    popular important whole entire final initial standard basic core general future past today
    example sample target given unknown individual actual real typical potential possible total
    modern traditional classic fundamental central critical essential prominent primary secondary
    original early late priority national""".split()
)
# Heads that any noun can stand under, and that therefore name no class of a domain.
_EMPTY = frozenset(
    map(
        stem,
        """example instance type kind sort form way thing case part piece number lot range variety
        set series list group of family variant version sample strain class category one other item
        figure table section issue aspect factor area matter point step result reason term name
        word detail information data fact element component feature property level time year day
        week month period people person man woman male female child resident patient member
        something anything everything nothing someone example problem question topic concern
        challenge cause source option choice change effect goal purpose role use means order
        activity action process work effort situation condition scenario setting context content
        measure partner
        company contact supply researcher author expert analyst stuff place
        rest amount end bit combination mix collection""".split(),
    )
)
_VAGUE = re.compile(
    r"(?:known|art|called|world|scale|term|studied|like|\d)$|^(?:well|non|anti|high|so)-"
)
_SORTING = frozenset(map(stem, "family variant strain type kind sample version species".split()))


@lru_cache(200_000)
def stems(phrase: str) -> Stems:
    """Equal for a phrase's plural, other case, hyphens and dialect. AIDS is no plural of aid."""
    if is_acronym(phrase.removesuffix("s")) and phrase.isalpha():
        return (phrase.removesuffix("s"),)
    key = key_of(phrase)
    return (*key[:-1], stem(key[-1])) if key else ()


def commonest(spellings: Mapping[str, int]) -> str:
    return min(spellings, key=lambda spelling: (-spellings[spelling], spelling))


def is_name_word(word: str) -> bool:
    return any(map(str.isupper, word))


class Wording:
    """`established` are the phrases that a document gives acronyms."""

    def __init__(self, lexicon: Lexicon, root: str) -> None:
        self._lexicon, self._root = lexicon, stems(root)[-1:]
        self._empty = _EMPTY - set(self._root)
        self._cached = lru_cache(200_000)(self._endings)
        self.is_head = lru_cache(200_000)(self._is_head)
        self.modifies = lru_cache(200_000)(self._modifies)
        self.continues = lru_cache(200_000)(self._continues)

    def phrases(self, phrase: Sequence[Word], established: Set[Stems]) -> list[str]:
        """The terms that a tagged noun phrase may end in, the longest first."""
        words = list(phrase)
        while len(words) > 1 and (
            words[-1].tag == "CD" or stem(words[-1].text.lower()) in _SORTING
        ):
            if words[-1].tag == "CD" and len(words[-1].text) < 3:
                break
            words.pop()
        nominal = words[-1].tag[:2] in ("NN", "CD")
        return self.endings(tuple(word.text for word in words), established) if nominal else []

    def endings(self, words: tuple[str, ...], established: Set[Stems]) -> list[str]:
        head = stems(words[-1])[-1:]
        return self._cached(words, frozenset(key for key in established if key[-1:] == head))

    def _endings(self, words: tuple[str, ...], established: Set[Stems]) -> list[str]:
        """A meaningful modifier stays, and so does any in a phrase that is a set one."""
        head = words[-2] if len(words) > 1 and _is_label(words[-1]) else words[-1]
        if not self.is_head(head) or (head != words[-1] and head.lower().endswith(self._root)):
            return []
        found, clean = [], True
        for start in range(len(words) - 1, max(-1, len(words) - 6), -1):
            phrase = " ".join(words[start:])
            clean = clean and (start == len(words) - 1 or self.modifies(words[start]))
            if start < len(words) - 1 and not clean:
                clean = stems(phrase) in established or bool(self._lexicon.noun_senses(phrase))
            if clean and not _is_label(phrase):
                found.append(phrase)
        return found[::-1]

    def _continues(self, word: str) -> bool:
        """Whether this word, after a noun, would be the real head of the phrase."""
        kinds = self._lexicon.parts_of_speech(word)
        return word not in FUNCTION_WORDS and kinds[:1] == ("noun",) and stem(word) not in _SORTING

    def _is_head(self, word: str) -> bool:
        lower = word.lower()
        if lower in FUNCTION_WORDS or lower in _DEICTIC or stem(lower) in self._empty:
            return False
        kinds = self._lexicon.parts_of_speech(lower)
        nominal = not kinds or "noun" in kinds or lower.endswith("ing") or is_name_word(word)
        return nominal and _is_wordlike(word)

    def _modifies(self, word: str) -> bool:
        lower = word.lower()
        if lower in FUNCTION_WORDS or lower in _DEICTIC or not _is_wordlike(word):
            return False
        if "-" in lower and word.rpartition("-")[2].islower():
            return not _VAGUE.search(lower)
        kinds = self._lexicon.parts_of_speech(lower)
        if not kinds or is_name_word(word[1:]):
            return True
        if lower.endswith("ed") or (word.islower() and "noun" in kinds and self._is_plural(lower)):
            return False
        return kinds[0] in ("noun", "relation") or (kinds[0] == "verb" and "noun" in kinds)

    def _is_plural(self, word: str) -> bool:
        return word.endswith("s") and self._lexicon.singular(word) != word


def _is_wordlike(word: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_][\w'-]{0,28}(?:[^\W_]|s')", word)) and not re.search(
        r"\d{4}|_|^[a-z]{4,}[A-Z]|-\w+-\w+-", word
    )


def _is_label(word: str) -> bool:
    """The A of "hepatitis A", which ends a term but is none."""
    return bool(re.fullmatch(r"[A-Z]|\d\d?", word))
