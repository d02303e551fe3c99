"""The phrases in all runs of many texts at once.

Where they stand in a run follows from its letters, of which there are few patterns. So each
pattern is worked out once, and arrays do the rest.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import chain, compress
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from graphkb.language.lexicon import load_lexicon
from graphkb.language.memo import memo
from graphkb.reading.chunking import bare, doubtful, places_in, runs_and_gaps
from graphkb.vocabulary.discovery.phrases import LONGEST_CLASS


class Role(IntEnum):
    """The last two are nouns that may say what sort of thing a name is."""

    COMMON, NAME, PRECEDED, FOLLOWED = range(4)


class _Shape(NamedTuple):
    """Each row is a start, an end, a role, and how many rows further on its name is."""

    rows: bytes
    size: int
    name: int  # how many rows before the last the name is that the run may refer to
    doubt: tuple[int, ...]


class Runs:
    """Each run has a `first` and a `last` token, and the rows of its `whole` and of its `name`.

    Each row is a phrase, with its `starts`, `ends`, `roles`, `owners` and `spellings`.
    """

    def __init__(self, tokens: Sequence[str], letters: str) -> None:
        pieces = runs_and_gaps(letters)
        bounds = _lengths(pieces).cumsum()
        shapes = list(map(_usual, pieces[1::2]))
        is_noun, firsts = load_lexicon().is_noun, bounds[:-1:2].tolist()
        for n in compress(range(len(shapes)), map(attrgetter("doubt"), shapes)):
            start, end = shapes[n].doubt
            if is_noun(" ".join(tokens[firsts[n] + start : firsts[n] + end])):
                shapes[n] = _set(pieces[2 * n + 1])
        sizes, names = (np.fromiter(map(attrgetter(k), shapes), int) for k in ("size", "name"))
        kept = sizes > 0
        self.first, self.last = bounds[:-1:2][kept], bounds[1::2][kept] - 1
        self.whole = sizes[kept].cumsum() - 1
        self.name = self.whole - names[kept]
        rows = np.frombuffer(b"".join(map(attrgetter("rows"), shapes)), np.intc).reshape(-1, 4).T
        self.starts, self.ends = rows[:2] + self.first.repeat(sizes[kept])
        self.roles, self.owners = rows[2], np.arange(rows.shape[1]) + rows[3]
        self.spellings = self._spelled(tokens)

    def _spelled(self, tokens: Sequence[str]) -> list[str]:
        line, offsets = " ".join(tokens), np.append(0, (_lengths(tokens) + 1).cumsum())
        spans = zip(offsets[self.starts].tolist(), (offsets[self.ends] - 1).tolist(), strict=True)
        spellings = [line[start:end] for start, end in spans]
        for n in np.flatnonzero(self.roles == Role.NAME).tolist():
            if "'" in spellings[n]:
                spellings[n] = bare(spellings[n], is_name=True)
        return spellings


def _lengths(strings: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(len, strings), int, len(strings))


def _shape(letters: str, *, is_set: bool) -> _Shape:
    """The types come first, so that the last row is what the whole run refers to."""
    places = places_in(letters, is_set=is_set)
    named = [n for n, (_, _, is_name) in enumerate(places) if is_name]
    types = [(*kind, n) for n in named for kind in _types(letters, *places[n][:2])][::-1]
    rows = [(*kind, len(types) - at + n) for at, (*kind, n) in enumerate(types)]
    rows += [(start, end, Role.NAME if name else Role.COMMON, 0) for start, end, name in places]
    name = len(places) - 1 - named[-1] if named and not places[named[-1]][0] else 0
    return _Shape(array("i", chain(*rows)).tobytes(), len(rows), name, doubtful(letters))


_usual = memo(100_000)(lambda letters: _shape(str(letters), is_set=False))
_set = memo(100_000)(lambda letters: _shape(str(letters), is_set=True))


def _types(letters: str, start: int, end: int) -> Iterator[tuple[int, int, Role]]:
    """Each ending of the noun phrase before a name, or after it."""
    if end == len(letters) and letters.endswith(("N", "P", "B"), 0, start):
        first, last, role = 0, start, Role.PRECEDED
    elif re.fullmatch("[ANGB]*[NB]", letters[end:]) and letters[end - 1] != "S":
        first, last, role = end, len(letters), Role.FOLLOWED
    else:
        return
    yield from ((at, last, role) for at in reversed(range(first, last)[-LONGEST_CLASS:]))
