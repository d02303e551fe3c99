"""Where some texts use which phrases, in what contexts, and beside which others."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graphkb.language.lexicon import load_lexicon
from graphkb.language.memo import memo
from graphkb.language.spelling import stem
from graphkb.reading.chunking import load_chunker, tokens_of
from graphkb.vocabulary.discovery.phrases import phrase_id
from graphkb.vocabulary.discovery.runs import Role, Runs
from graphkb.vocabulary.pairs import Ids, id_of

# The lowest bits of a context's id say on which side it is, and whether it may be part of a phrase.
RIGHT, TOUCHES = 1, 2

_JOINTS = {f"{joint}{article}": "&" in joint for joint in (",", "&", ",&") for article in ("", "t")}
_ALSO = re.compile(
    r"(?:[,(] )?(?:which )?(?:(?:is|was|are) )?(?:(?:also|formerly|previously|otherwise|better"
    r"|sometimes|commonly) (?:known as|called)|aka|a\.k\.a \.|alias)(?: :)?(?: the)?"
)
_NEIGHBOURS = 2  # on each side, in a list
_ALONE, _NOMINAL, _ARTICLES = (
    np.isin(np.arange(128), list(letters)) for letters in (b"CSLNPBGAQV.", b"CLNPBGAQ", b"ta")
)
_MIX = np.uint32(2654435761)


class Occurrences:
    """The texts are read as one line of tokens, and a place is the number of a token.

    The phrases have `ids`, and places at which each `starts` and `ends`. `spellings` has those of
    the types of names too, at `spelled_at`: within a text, the one that counts comes first.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        chunker, parts = load_chunker(), [tokens_of(f"{text}\n") for text in texts]
        self._limits = np.array([*accumulate(map(len, parts))])
        self.tokens = tokens = list(chain.from_iterable(parts))
        self.letters = letters = chunker.letters(tokens)
        runs, long = Runs(tokens, letters), list(chunker.long_names(tokens, letters))
        self.spellings = [*runs.spellings[::-1], *(name.spelling for name in long)]
        self.spelled_ids = np.fromiter(map(phrase_id, self.spellings), np.uint32)
        long_starts, long_ends = np.array([name[:2] for name in long], int).reshape(-1, 2).T
        self.spelled_at = np.append(runs.starts[::-1], long_starts)
        ids, long_ids = np.split(self.spelled_ids, [len(runs.spellings)])
        ids, is_phrase = ids[::-1], runs.roles <= Role.NAME
        self.ids = np.append(ids[is_phrase], long_ids)
        self.starts = np.append(runs.starts[is_phrase], long_starts)
        self.ends = np.append(runs.ends[is_phrase], long_ends)
        self._pairs: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        for table, role in (("preceded", Role.PRECEDED), ("followed", Role.FOLLOWED)):
            columns = (c[runs.roles == role].tolist() for c in (runs.starts, ids[runs.owners], ids))
            self._pairs[table] += zip(*columns, strict=True)
        self._relate(runs, ids)
        for end, own in zip(long_ends.tolist(), long_ids.tolist(), strict=True):
            if letters[end : end + 2] == "(C":
                self._bracketed(end + 1, end + 2, own, phrase_id(tokens[end + 1]))

    def texts_at(self, places: ArrayLike) -> NDArray[np.intp]:
        return self._limits.searchsorted(np.asarray(places, int), "right")

    def pairs(self, table: str) -> list[tuple[int, int, int]]:
        """Each is a place and two ids."""
        return self._pairs[table]

    def _relate(self, runs: Runs, ids: Ids) -> None:
        """Only the runs that a mark or a word may bind to the one before are looked at."""
        marks = np.isin(np.frombuffer(self.letters.encode(), np.uint8), list(b",&(k")).cumsum()
        bound = np.flatnonzero(marks[runs.first[1:]] > marks[runs.last[:-1]]) + 1
        firsts, ends = runs.first.tolist(), (runs.last + 1).tolist()
        wholes, names = ids[runs.whole].tolist(), ids[runs.name].tolist()
        items: list[int] = []  # of the list that is being read
        called: tuple[int, ...] = ()  # what that list gives other names for
        previous = -1
        for n in bound.tolist():
            if previous != n - 1:
                items, called = [wholes[n - 1]], ()
            previous, gap, start, end, whole = n, ends[n - 1], firsts[n], ends[n], wholes[n]
            if (between := self.letters[gap:start]) not in _JOINTS:
                also = "k" in between and _ALSO.fullmatch(" ".join(self.tokens[gap:start]).lower())
                items, called = [whole], (wholes[n - 1], names[n - 1]) if also else ()
            elif called and whole != names[n]:
                items, called = [whole], ()
            elif not called:
                items.append(names[n] if _JOINTS[between] else whole)
                if _JOINTS[between]:  # commas alone make no list: "in Orl, Kelso"
                    self._listed(start, items)
            if called and self.letters[end] in ",.&f(":
                self._pairs["called"] += [(start, whole, owner) for owner in called]
            if between in ("(", "&") and not self.letters[start:end].strip("Cp"):
                self._bracketed(start, end, wholes[n - 1], whole)

    def _listed(self, place: int, items: list[int]) -> None:
        """The items that no later "and" can pair anew are taken off the list."""
        for reach in range(1, _NEIGHBOURS + 1):
            for one, other in zip(items, items[reach:], strict=False):
                self._pairs["listed"] += (place, one, other), (place, other, one)
        del items[:-_NEIGHBOURS]

    def _bracketed(self, start: int, end: int, before: int, name: int) -> None:
        marks = self.tokens[start - 1], self.tokens[end]
        if self.letters[start - 2] == "C" and (marks == ("(", ")") or marks[0] == "/"):
            self._pairs["beside"].append((start, name, before))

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
