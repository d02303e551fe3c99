"""Finds the names and compound nouns of a text by WordNet and capitals, with no tagger.

That is some fifty times faster, and its mistakes seldom repeat, so counting sorts them out. Each
token gets a letter, and phrases are regular expressions over a text's letters:

| Letter    | Token                                                                      |
|-----------|----------------------------------------------------------------------------|
| C, S, L   | A capitalised word; a name with 's; a label, as in "hepatitis A"           |
| N, P      | A noun; its plural, which ends a phrase                                    |
| B, G      | Chiefly a verb but also a noun; a verb's form in -ing                      |
| A, Q      | An adjective that sorts, such as "viral"; an everyday one, such as "new"   |
| p, o, i   | A particle, as in "Tren de Aragua"; "of" or "for"; "in"                    |
| t, a      | "the"; "a"                                                                 |
| w, k      | A word that a verb follows; one that may bring another name                |
| `, & . (` | A comma; "and", "or" or a slash; the end of a sentence; an opening bracket |
| V, 0, f   | Any other word of substance; a number; all else                            |
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from graphkb.language.lexicon import Lexicon, load_lexicon
from graphkb.language.memo import memo
from graphkb.language.words import FUNCTION_WORDS, UNLISTED_WORDS

TOKEN = re.compile(r"\w+(?:[-.'’]\w+)*(?:(?<=s)['’](?= ))?|[^\w\s\"“”‘’'*]|\n")

Run = tuple[int, tuple[str, ...], str]  # unbroken nouns and modifiers: start, words and letters
Place = tuple[int, int, bool]  # of a phrase in its run: start, end, and whether it is a name

EVERYDAY = 8  # uses in WordNet's tagged texts
_LONGEST = 5  # words of a compound
_LONGEST_NAME = 8
_CLOSED = {
    **dict.fromkeys(FUNCTION_WORDS | UNLISTED_WORDS, "f"),
    **dict.fromkeys(
        "him me us whom itself themselves plus versus vs either neither amid".split(), "f"
    ),
    **dict.fromkeys("to we they you i can could may might will would should must not".split(), "w"),
    **dict.fromkeys("al el de del la le du da bin ibn ul von van der".split(), "p"),
    **dict.fromkeys(["known", "called", "aka", "a.k.a", "alias"], "k"),
    **dict.fromkeys(["and", "or", "&", "/"], "&"),
    **dict.fromkeys(".!?:\n", "."),
    **{"of": "o", "for": "o", "in": "i", "the": "t", "a": "a", "an": "a", ",": ",", "(": "("},
}
_WORDLIKE = re.compile(r"(?!.*\d{4}|[a-z]{4,}[A-Z])(?:\d{1,2}-)?[^\W\d_][^\s_.]{0,29}")
_ADJECTIVE = re.compile(r"(?:[^i]al|ial|ic|ive|ous|ble|less|ish|wise|ular)$")
_OPENING = re.compile(r"(?<=\.)C(?!p?[CL])")
_VERB = re.compile(r"(?<=w)[BN]|(?<![ACNQSGBta])G(?=[ACNPQB])")
_RUN = re.compile(r"((?:[ANQGBS]|p?C)*(?:[NPGBS]|p?C)L?)")
_OWNS = re.compile(r"'s?$")
_NAME = re.compile(r"(?:p?C)+[SL]?|S")
_LONG_NAME = re.compile(r"C+(?:(?:ot?|it)C+){1,2}(?:(?<=C)&t?C+)?")


class Chunk(NamedTuple):
    """The tokens from `start` to `end`."""

    start: int
    end: int
    spelling: str
    is_name: bool


class Chunker:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.letter = memo(500_000)(self._letter)

    def letters(self, tokens: list[str]) -> str:
        """An ordinary word that has its capital from opening a sentence is put in lower case."""
        letters = list(map(self.letter, tokens))
        for found in _OPENING.finditer("." + "".join(letters)):
            word = tokens[at := found.start() - 1]
            if word[1:].islower() and self._lexicon.is_word(word.lower()):
                tokens[at] = word.lower()
                letters[at] = self.letter(tokens[at])
        return _VERB.sub("V", "".join(letters))

    def runs(self, tokens: Sequence[str], letters: str) -> Iterator[Run]:
        for found in _RUN.finditer(letters):
            start, end = found.span()
            yield start, tuple(tokens[start:end]), found[0]

    def long_names(self, tokens: Sequence[str], letters: str) -> Iterator[Chunk]:
        """Those with a preposition, such as "Front for the Liberation of Orl"."""
        for found in _LONG_NAME.finditer(letters):
            start, end = found.span()
            for stop in {end, start + len(found[0].partition("&")[0])}:
                if stop - start <= _LONGEST_NAME:
                    yield Chunk(start, stop, " ".join(tokens[start:stop]), True)

    def in_run(self, words: tuple[str, ...], letters: str) -> tuple[Chunk, ...]:
        """The last chunk is what the whole run refers to."""
        doubt = doubtful(letters)
        is_set = bool(doubt) and self._lexicon.is_noun(" ".join(words[slice(*doubt)]))
        return tuple(
            Chunk(start, end, bare(" ".join(words[start:end]), is_name), is_name)
            for start, end, is_name in places_in(letters, is_set=is_set)
        )

    def _letter(self, token: str) -> str:
        lower = token.lower()
        if len(token) == 1 and token.isupper() and token not in "AI":
            return "L"
        if lower in _CLOSED and not (token.isupper() and token[1:]):
            closed = _CLOSED[lower]
            return "C" if closed == "p" and token != lower else "L" if token == "A" else closed
        if not _WORDLIKE.fullmatch(token) or len(token) == 1:
            return "0" if token[0].isdigit() else "f"
        if "'" in token and lower.partition("'")[0].removesuffix("n") in _CLOSED:
            return "f"
        last = token.rpartition("-")[2]
        if token == lower or (last != token and last.islower() and self._lexicon.knows(last)):
            return self._of_a_word(lower, last.lower())
        return "S" if token.endswith("'s") and not self._lexicon.is_word(lower[:-2]) else "C"

    def _of_a_word(self, word: str, last: str) -> str:
        """`last` is its part after any hyphen."""
        kinds = self._lexicon.parts_of_speech(word) or self._lexicon.parts_of_speech(last)
        plural = last.endswith("s") and not last.endswith(("ss", "is", "us", "ics"))
        if "'" in word or last in _CLOSED:
            return "Q"
        if not kinds:
            if last.endswith(("ly", "ed")):
                return "V" if last.endswith("ly") else "A"
            return "A" if _ADJECTIVE.search(last) else "P" if plural else "N"
        everyday = word == last and self._lexicon.uses(word) >= EVERYDAY
        if kinds[0] == "noun" or (plural and "noun" in kinds and not everyday):
            return "P" if plural else "N"
        if kinds[0] == "verb":
            if last.endswith("ing"):
                return "G"
            if last.endswith("ed"):
                return "A" if word != last else "Q"
            return "V" if plural or "noun" not in kinds else "B" if everyday else "N"
        if plural and "noun" in kinds:
            return "P"
        if kinds[0] == "adverb":
            return "V"
        return "Q" if everyday and kinds[0] == "quality" else "N" if "noun" in kinds else "A"


def runs_and_gaps(letters: str) -> list[str]:
    """In turn, with a gap at both ends."""
    return _RUN.split(letters)


def bare(spelling: str, is_name: bool) -> str:
    return _OWNS.sub("", spelling) if is_name else spelling


def doubtful(letters: str) -> tuple[int, ...]:
    """The words of a run that make one compound only if they are a set phrase: "yellow fever"."""
    start, end = _compound(letters)
    return (start - 1, end) if start else ()


def places_in(letters: str, *, is_set: bool) -> list[Place]:
    """The phrases of a run, given whether its `doubtful` words are set."""
    spans = [found.span() for found in _NAME.finditer(letters)]
    names = [(start, end, True) for start, end in spans if end - start <= _LONGEST_NAME]
    start, end = _compound(letters)
    common = [(a, b, False) for a, b in _with_parts(letters, start - is_set, end)] if end else []
    return [*common, *names] if spans and spans[-1][1] == len(letters) else [*names, *common]


def _compound(letters: str) -> tuple[int, int]:
    """The last phrase that ends in a common noun, ahead of any name that ends the run."""
    closing = (found.start() for found in _NAME.finditer(letters) if found.end() == len(letters))
    end = len(letters[: next(closing, None)].rstrip("AQ"))
    if not end or letters[end - 1] in "CS":
        return 0, 0
    return max(letters.rfind("Q", 0, end) + 1, end - _LONGEST), end


def _with_parts(letters: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A compound, after its two longest parts."""
    if end - start > 1 and letters[end - 1] != "L":
        if letters[end - 2] in "NGBL":
            yield start, end - 1
        if letters[start + 1] != "L":
            yield start + 1, end
    if letters[start:end] not in ("B", "L"):
        yield start, end


def tokens_of(text: str) -> list[str]:
    return TOKEN.findall(text.replace("’", "'"))


@cache
def load_chunker() -> Chunker:
    return Chunker(load_lexicon())
