"""Finds the few places in a text where a term may begin, with no Python step for the others."""

from collections.abc import Collection, Iterator, Set

import numpy as np

from graphkb.language.spelling import Key, fold, key_of_word

_SEPARATORS = [c for c in map(chr, range(128)) if not c.isalnum()] + list("\xa0‘’“”–")
_SPACE = ord(" ")
_CACHED = 300_000
# What a word may be: worth a look, the first of a longer term, or what follows such a first.
_LOOK, _FIRST, _SECOND = 1, 2, 4


class Sieve(dict[str, int]):
    """Holds what each distinct word may be. `joiners` may follow any first word."""

    def __init__(self, keys: Collection[Key], joiners: Set[str]) -> None:
        self.firsts = {key[0] for key in keys}
        self._whole = {key[0] for key in keys if len(key) == 1}
        self._seconds = {key[1] for key in keys if len(key) > 1} | joiners
        self._blank = np.zeros(max(map(ord, _SEPARATORS)) + 2, bool)
        self._blank[[ord(c) for c in _SEPARATORS if fold(c) not in self.firsts]] = True

    def __missing__(self, word: str) -> int:
        if len(self) > _CACHED:
            self.clear()
        tokens = key_of_word(word)
        kind = _SECOND if not tokens or tokens[0] in self._seconds else 0
        if not self.firsts.isdisjoint(tokens):
            kind |= _LOOK if len(tokens) > 1 or tokens[0] in self._whole else _FIRST
        self[word] = kind
        return kind

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """The offsets of every word in which a term begins, and of a few more."""
        codes = np.frombuffer(f"{text} ".encode("utf-32-le", "surrogatepass"), "<u4")
        blank = self._blank.take(codes, mode="clip")
        plain = np.where(blank, _SPACE, codes).astype("<u4", copy=False).tobytes()
        words = plain.decode("utf-32-le", "surrogatepass").split(" ")
        kinds, ends = np.frombuffer(bytes(map(self.__getitem__, words)), "u1"), blank.nonzero()[0]
        may_go_on = (kinds[1:] & _SECOND > 0) | (codes[ends] != _SPACE)
        (found,) = ((kinds[:-1] & _LOOK > 0) | ((kinds[:-1] & _FIRST > 0) & may_go_on)).nonzero()
        for n, end in zip(found.tolist(), ends[found].tolist(), strict=True):
            yield end - len(words[n]), end
