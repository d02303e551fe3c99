"""Where one text uses which phrases, in what contexts, and beside which others."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from graphkb.language.lexicon import load_lexicon
from graphkb.language.memo import memo
from graphkb.language.spelling import key_of, stem, stems
from graphkb.reading.chunking import Chunk, load_chunker, tokens_of
from graphkb.vocabulary.pairs import Ids, id_of

# The lowest bits of a context's id say on which side it is, and whether it may be part of a phrase.
RIGHT, TOUCHES = 1, 2

_JOINTS = {f"{joint}{article}": "&" in joint for joint in (",", "&", ",&") for article in ("", "t")}
_ALSO = re.compile(
    r"(?:[,(] )?(?:which )?(?:(?:is|was|are) )?(?:(?:also|formerly|previously|otherwise|better"
    r"|sometimes|commonly) (?:known as|called)|aka|a\.k\.a \.|alias)(?: :)?(?: the)?"
)
_LONGEST_CLASS = 4  # words
_NEIGHBOURS = 2  # on each side, in a list
_ALONE, _NOMINAL, _ARTICLES = (
    np.isin(np.arange(128), list(letters)) for letters in (b"CSLNPBGAQV.", b"CLNPBGAQ", b"ta")
)
_MIX = np.uint32(2654435761)


@memo(500_000)
def phrase_id(spelling: str) -> int:
    """Equal for its plural, case, hyphens and dialect. But Snake is no snake."""
    if " " in spelling:
        *front, last = spelling.split(" ")
        return id_of(" ".join([*map(_folded, front), _stemmed(last)]))
    key = _stemmed(spelling) if spelling[1:].islower() else " ".join(stems(spelling))
    apart = spelling.isalpha() and spelling.istitle() and load_lexicon().is_word(spelling.lower())
    return id_of(f"^{key}" if apart else key)


@memo(200_000)
def _folded(word: str) -> str:
    return " ".join(key_of(word))


@memo(200_000)
def _stemmed(word: str) -> str:
    *front, last = key_of(word) or [""]
    if last.endswith(
        ("ics", "ices", "ves")
    ):  # "antibiotics" and "physics"; "devices" and "indices"
        lexicon = load_lexicon()
        regular = last.endswith("ices") and lexicon.knows(last[:-1])
        last = last[:-1] if regular or not lexicon.knows(last) else lexicon.singular(last)
    return " ".join([*front, stem(last)])


def endings(words: Sequence[str]) -> Iterator[str]:
    """The classes that a phrase is in: a viral lung disease is a lung disease, and a disease."""
    return (" ".join(words[-size:]) for size in range(1, min(len(words), _LONGEST_CLASS) + 1))


class _Run(NamedTuple):
    """What follows from a run's own words. It refers to `whole`, or to the `name` in it."""

    places: tuple[tuple[int, int], ...]
    ids: tuple[int, ...]
    spellings: dict[int, str]
    typed: tuple[tuple[str, int, int], ...]
    whole: int
    name: int


class Occurrences:
    """The phrases' `ids`, the tokens at which each `starts` and `ends`, and `pairs` of them."""

    def __init__(self, text: str) -> None:
        chunker = load_chunker()
        self.tokens = tokens = tokens_of(text)
        self.letters = letters = chunker.letters(tokens)
        self.ids: list[int] = []
        self.spellings: dict[int, str] = {}
        self.pairs: dict[str, set[tuple[int, int]]] = defaultdict(set)
        self._items: list[int] = []  # of the list that is being read
        self._called: tuple[int, ...] = ()  # what that list gives other names for
        places, offsets, before, end = list[tuple[int, int]](), list[int](), None, 0
        for start, words, kinds in chunker.runs(tokens, letters):
            if run := _run(words, kinds):
                self.ids += run.ids
                self.spellings |= run.spellings
                places += run.places
                offsets += [start] * len(run.ids)
                for table, name, kind in run.typed:
                    self.pairs[table].add((name, kind))
                self._relate(before or run, run, end, start, start + len(words))
                before, end = run, start + len(words)
        for start, end, spelling, _ in chunker.long_names(tokens, letters):
            self.ids.append(self.spelled(spelling))
            places.append((start, end))
            offsets.append(0)
            if letters[end : end + 2] == "(C":
                self._bracketed(end + 1, end + 2, self.ids[-1], phrase_id(tokens[end + 1]))
        self.starts, self.ends = np.array(places, int).reshape(-1, 2).T + np.array(offsets, int)

    def spelled(self, spelling: str) -> int:
        self.spellings.setdefault(found := phrase_id(spelling), spelling)
        return found

    def _relate(self, before: _Run, run: _Run, gap: int, start: int, end: int) -> None:
        """`gap` is where the run before has ended."""
        between = self.letters[gap:start]
        if between not in _JOINTS:
            also = "k" in between and _ALSO.fullmatch(" ".join(self.tokens[gap:start]).lower())
            self._items, self._called = [run.whole], (before.whole, before.name) if also else ()
        elif self._called and run.whole != run.name:
            self._items, self._called = [run.whole], ()
        elif not self._called:
            self._items.append(run.name if _JOINTS[between] else run.whole)
            # Commas alone make no list: "in Orl, Kelso".
            for reach in range(1, _NEIGHBOURS + 1) if _JOINTS[between] else ():
                pairs = [*zip(self._items, self._items[reach:], strict=False)]
                self.pairs["listed"].update(pairs, (pair[::-1] for pair in pairs))
        if self._called and self.letters[end : end + 1] in ",.&f(":
            self.pairs["called"].update((run.whole, owner) for owner in self._called)
        if between in ("(", "&") and not self.letters[start:end].strip("Cp"):
            self._bracketed(start, end, before.whole, run.whole)

    def _bracketed(self, start: int, end: int, before: int, name: int) -> None:
        marks = self.tokens[start - 1], *self.tokens[end : end + 1]
        if self.letters[start - 2] == "C" and (marks == ("(", ")") or marks[0] == "/"):
            self.pairs["beside"].add((name, before))

    def contexts(self) -> Ids:
        """Two rows, left and right: the next word of substance, or the next two other tokens."""
        forms = np.fromiter(map(_form, chain("...", self.tokens, "...")), np.uint32)
        letters = np.frombuffer(f"...{self.letters}...".encode(), np.uint8)
        at, step = np.stack([self.starts + 2, self.ends + 3]), np.array([[-1], [1]])
        touches, at = _NOMINAL[letters[at]], at + step * _ARTICLES[letters[at]]
        mixed = (forms[at] * _MIX + forms[at + step] * ~_ALONE[letters[at]]) << 2
        return np.asarray(mixed | touches * TOUCHES | np.array([[0], [RIGHT]]), np.uint32)


@memo(500_000)
def _form(token: str) -> int:
    """All numbers are alike, and so are all names and all ends of sentences."""
    letter = load_chunker().letter(token)
    named = letter in "CS" and not load_lexicon().is_word(token.lower())
    return id_of(letter if named or letter in ".0" else stem(token.lower()))


@lru_cache(300_000)
def _run(words: tuple[str, ...], letters: str) -> _Run | None:
    if not (chunks := load_chunker().in_run(words, letters)):
        return None
    ids = tuple([phrase_id(chunk.spelling) for chunk in chunks])
    spellings, typed, name = dict[int, str](), [], ids[-1]
    for chunk, own in zip(chunks, ids, strict=True):
        spellings[own] = chunk.spelling
        if chunk.is_name:
            name = ids[-1] if chunk.start else own
            for table, kind in _types(chunk, words, letters):
                spellings.setdefault(phrase_id(kind), kind)
                typed.append((table, own, phrase_id(kind)))
    return _Run(tuple([chunk[:2] for chunk in chunks]), ids, spellings, tuple(typed), ids[-1], name)


def _types(name: Chunk, words: tuple[str, ...], letters: str) -> Iterator[tuple[str, str]]:
    """The nouns that may say what sort of thing a name is."""
    before, after = letters[: name.start], letters[name.end :]
    if not after and before.endswith(("N", "P", "B")):
        yield from (("preceded", kind) for kind in endings(words[: name.start]))
    elif re.fullmatch("[ANGB]*[NB]", after) and letters[name.end - 1] != "S":
        yield from (("followed", kind) for kind in endings(words[name.end :]))
