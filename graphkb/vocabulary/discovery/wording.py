"""Which words can make a term, and where a term begins and ends."""

import re
from collections.abc import Mapping, Set
from functools import cache, lru_cache

from graphkb.language.lexicon import Lexicon
from graphkb.language.spelling import is_acronym, key_of, stem

Stems = tuple[str, ...]

FUNCTION_WORDS = frozenset(
    """a an the this that these those it its they their them we our you your he she his her i my
    of in on at to for from by with without as into about over under between among against via per
    through during after before since until within across than like and or but nor not no so if
    is are was were be been being has have had do does did can could may might will would should
    which who whose what when where why how while because there here then also only both each every
    any all some many much more most few several such other another same own one two three four five
    six seven eight nine ten first second third last next etc e.g i.e""".split()
)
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
    """`established` are phrases that the corpus has given acronyms."""

    def __init__(self, lexicon: Lexicon, root: str, established: Set[Stems]) -> None:
        self._lexicon, self._established = lexicon, established
        self.endings = lru_cache(200_000)(self._endings)
        self._root = stems(root)[-1:]
        self._empty = _EMPTY - set(self._root)
        self.is_head = cache(self._is_head)
        self.modifies = cache(self._modifies)
        self.phrases = cache(self._phrases)

    def _phrases(self, tagged: str) -> list[str]:
        """The terms that a tagged noun phrase may end in, the longest first."""
        words = [token.rpartition("/") for token in tagged.split()]
        while len(words) > 1 and (words[-1][2] == "CD" or stem(words[-1][0].lower()) in _SORTING):
            if words[-1][2] == "CD" and len(words[-1][0]) < 3:
                break
            words.pop()
        return (
            self.endings(tuple(word for word, _, _ in words))
            if words[-1][2][:2] in ("NN", "CD")
            else []
        )

    def _endings(self, words: tuple[str, ...]) -> list[str]:
        """A meaningful modifier stays, and so does any in a phrase that is a set one."""
        head = words[-2] if len(words) > 1 and _is_label(words[-1]) else words[-1]
        if not self.is_head(head) or (head != words[-1] and head.lower().endswith(self._root)):
            return []
        found, clean = [], True
        for start in range(len(words) - 1, max(-1, len(words) - 6), -1):
            phrase = " ".join(words[start:])
            clean = clean and (start == len(words) - 1 or self.modifies(words[start]))
            if start < len(words) - 1 and not clean:
                clean = stems(phrase) in self._established or bool(
                    self._lexicon.noun_senses(phrase)
                )
            if clean and not _is_label(phrase):
                found.append(phrase)
        return found[::-1]

    def continues(self, word: str) -> bool:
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
