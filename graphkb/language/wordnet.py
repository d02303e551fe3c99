"""Looks things up in WordNet's files without parsing them first.

The indexes are sorted and synsets are known by their byte offsets (wndb(5WN)), so a look-up is a
bisection and a read. NLTK takes over a second to start, which would be half of a small update.
"""

import mmap
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

Address = tuple[str, int]  # a part of speech and an offset

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_SENSE_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
# The rules of detachment, from morphy(7WN).
_ENDINGS = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}
_INFLECTED = tuple({end for rules in _RULES.values() for end, _ in rules})
_FEW = 1000  # look-ups in a file, which take about as long as it does to split it


class Pointer(NamedTuple):
    """`source` and `target` number the lemmas from 1, and are 0 for the whole synset."""

    address: Address
    source: int
    target: int


class Synset(NamedTuple):
    """`kind` is the part of speech, with "s" for an adjective that is a satellite of another."""

    address: Address
    kind: str
    file: int  # the lexicographer's
    lemmas: tuple[str, ...]
    numbers: list[str]  # which tell a lemma's senses in one file apart
    rest: str  # of its line, which is seldom needed

    def pointers(self, *symbols: str) -> Iterator[Pointer]:
        size, *fields = self.rest.partition("|")[0].split()
        for at in (at for at in range(0, 4 * int(size), 4) if fields[at] in symbols):
            offset, pos, ends = fields[at + 1 : at + 4]
            yield Pointer((pos.replace("s", "a"), int(offset)), *bytes.fromhex(ends))

    def linked(self, *symbols: str) -> list[Address]:
        return [pointer.address for pointer in self.pointers(*symbols) if not pointer.source]

    @property
    def definition(self) -> str:
        return re.sub('".*?"', "", self.rest.partition("|")[2]).strip().strip("; ")


class _Lines:
    """A file that is sorted by the first word of each line."""

    def __init__(self, path: Path) -> None:
        self._data, self._asked = _mapped(path), 0

    def __contains__(self, word: str) -> bool:
        return (
            bool(" " not in word and self.find(word)) if self._asked < _FEW else word in self._words
        )

    def find(self, word: str) -> list[str]:
        """The fields after that word. A short command never has the whole file split."""
        self._asked += 1
        if self._asked < _FEW:
            at = bisect_left(range(len(self._data)), key := f"{word} ", key=self._line_at)
            line = self._line_at(at)
        else:
            at = bisect_left(self._lines, key := f"{word} ")
            line = self._lines[at] if at < len(self._lines) else ""
        return line[len(key) :].split() if word and line.startswith(key) else []

    def _line_at(self, at: int) -> str:
        data = self._data
        return data[data.rfind(b"\n", 0, at) + 1 : data.find(b"\n", at)].decode()

    @cached_property
    def _lines(self) -> list[str]:
        return self._data[:].decode().splitlines()

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset([line[: line.find(" ")] for line in self._lines]) - {""}


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._index = {pos: _Lines(folder / f"index.{name}") for pos, name in _FILES.items()}
        self._data = {pos: _mapped(folder / f"data.{name}") for pos, name in _FILES.items()}
        self._irregular = cache(lambda pos: _table(folder / f"{_FILES[pos]}.exc"))
        self._uses = _Lines(folder / "cntlist.rev")
        self.offsets = lru_cache(400_000)(self._offsets)
        self.synset = lru_cache(20_000)(self._synset)

    def _offsets(self, lemma: str, pos: str) -> list[int]:
        fields = [] if " " in lemma else self._index[pos].find(lemma)
        return list(map(int, fields[-int(fields[1]) :])) if fields else []

    def bases(self, word: str, pos: str) -> list[str]:
        """The lemmas that a word in lower case may be a form of, itself first."""
        rules = _RULES[pos] if word.endswith(_INFLECTED) else ()
        regular = [word[: -len(end)] + base for end, base in rules if word.endswith(end)]
        forms = dict.fromkeys([word, *self._irregular(pos).get(word, regular)])
        return [form for form in forms if form in self._index[pos]]

    def synsets(self, word: str, parts: str = "nvar") -> Iterator[Synset]:
        """For each part of speech, the commonest first."""
        for pos in parts:
            for base in self.bases(word.lower().replace(" ", "_"), pos):
                yield from (self.synset((pos, offset)) for offset in self.offsets(base, pos))

    def noun_name(self, synset: Synset) -> str:
        """Such as "dog.n.01", which is the same in every copy of WordNet 3.0."""
        lemma = synset.lemmas[0].lower()
        return f"{lemma}.n.{self.offsets(lemma, 'n').index(synset.address[1]) + 1:02}"

    def uses(self, synset: Synset, lemma: int) -> int:
        """How often WordNet's tagged texts have that one of a synset's lemmas."""
        head = ":"
        if synset.kind == "s":
            above = self.synset(synset.linked("&")[0])
            head = f"{above.lemmas[0]}:{int(above.numbers[0], 16):02}"
        number = int(synset.numbers[lemma], 16)
        sense = f"{_SENSE_TYPES[synset.kind]}:{synset.file:02}:{number:02}:{head}"
        fields = self._uses.find(f"{synset.lemmas[lemma]}%{sense}".lower())
        return int(fields[1]) if fields else 0

    def _synset(self, address: Address) -> Synset:
        data, offset = self._data[address[0]], address[1]
        _, file, kind, size, rest = data[offset : data.find(b"\n", offset)].decode().split(" ", 4)
        *words, rest = rest.split(" ", 2 * int(size, 16))
        lemmas = tuple(lemma.partition("(")[0] for lemma in words[::2])
        return Synset(address, kind, int(file), lemmas, words[1::2], rest)


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _table(path: Path) -> dict[str, list[str]]:
    return {form: bases for form, *bases in map(str.split, path.read_text("utf-8").splitlines())}
