"""Finds the few places in a text where a term may begin, with no Python step for the others."""

from collections.abc import Collection, Iterable, Set
from functools import cache

import numpy as np

from graphkb.language.spelling import TOKEN, Key, fold, key_of_word

_SEPARATORS = [c for c in map(chr, range(128)) if not c.isalnum()] + list("\xa0‘’“”–")
_SPACE = ord(" ")
# What a word may be: worth a look, the first of a longer term, or what follows such a first.
_LOOK, _FIRST, _SECOND = 1, 2, 4
_KIND_BITS, _SLOT_BITS = 3, 20
_BASE = 0x9E3779B97F4A7C15  # odd, so that it has an inverse modulo 2**64
_USUAL = 1 << 17  # characters


class Sieve:
    """Remembers what each distinct word may be. `joiners` may follow any first word.

    A word is known by a 64-bit polynomial hash, which numpy takes of all a text's words at once.
    Its top bits choose a slot, and the rest stand in that slot with the word's kind. A slot is
    written whole, so threads may share a sieve.
    """

    def __init__(self, keys: Collection[Key], joiners: Set[str]) -> None:
        self._firsts = {key[0] for key in keys}
        self._whole = {key[0] for key in keys if len(key) == 1}
        self._seconds = {key[1] for key in keys if len(key) > 1} | joiners
        self._blank = np.zeros(max(map(ord, _SEPARATORS)) + 2, bool)
        self._blank[[ord(c) for c in _SEPARATORS if fold(c) not in self._firsts]] = True
        self._slots = np.zeros(1 << _SLOT_BITS, np.uint64)
        self._slots[0] = self._kind("")  # what stands between two separators has the hash 0

    def spans(self, text: str) -> Iterable[tuple[int, int]]:
        """The offsets of every word in which a term begins, and of a few more."""
        codes = np.frombuffer(f" {text}  ".encode("utf-32-le", "surrogatepass"), "<u4")
        (blanks,) = self._blank.take(codes, mode="clip").nonzero()
        # With the space that was put in front, a blank's place is the next word's offset.
        starts, ends = blanks[:-1], blanks[1:] - 1
        kinds = self._kinds(text, starts, ends, _hashes(codes[1:], starts, ends))
        may_go_on = (kinds[1:] & _SECOND > 0) | (codes.take(blanks[1:-1]) != _SPACE)
        (found,) = (kinds[:-1] & (_LOOK + _FIRST * may_go_on.view(np.uint8))).nonzero()
        return zip(starts[found].tolist(), ends[found].tolist(), strict=True)

    def _kinds(
        self, text: str, starts: np.ndarray, ends: np.ndarray, hashes: np.ndarray
    ) -> np.ndarray:
        slots, marks = (hashes >> 64 - _SLOT_BITS).view(np.int64), hashes << _KIND_BITS
        kinds = self._slots.take(slots) ^ marks
        (new,) = (kinds >= 1 << _KIND_BITS).nonzero()
        if len(new):
            spans = zip(starts[new].tolist(), ends[new].tolist(), strict=True)
            words = [text[start:end] for start, end in spans]
            known = {word: self._kind(word) for word in set(words)}
            kinds[new] = [known[word] for word in words]
            self._slots[slots[new]] = marks[new] | kinds[new]
        return np.asarray(kinds, np.uint8)

    def _kind(self, word: str) -> int:
        # No term begins amid letters and digits, so only the first token of such a word counts.
        first = TOKEN.match(word) if word.isascii() and word.isalnum() else None
        tokens = (fold(first[0]),) if first else key_of_word(word)
        kind = _SECOND if not tokens or tokens[0] in self._seconds else 0
        if not self._firsts.isdisjoint(tokens):
            several = first.end() < len(word) if first else len(tokens) > 1
            kind |= _LOOK if several or tokens[0] in self._whole else _FIRST
        return kind


def _hashes(codes: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Running sums give each word's hash times a power of the base, which its inverse undoes."""
    size = len(codes)
    powers, inverses = _usual_powers() if size < _USUAL else _powers(size + 1)
    sums = np.zeros(size + 1, np.uint64)
    np.multiply(codes, powers[1 : size + 1], out=sums[1:])
    sums.cumsum(out=sums)
    return np.asarray((sums.take(ends) - sums.take(starts)) * inverses.take(starts))


def _powers(size: int) -> tuple[np.ndarray, np.ndarray]:
    powers, inverses = (np.full(size, base, np.uint64) for base in (_BASE, pow(_BASE, -1, 1 << 64)))
    return powers.cumprod(out=powers), inverses.cumprod(out=inverses)


@cache
def _usual_powers() -> tuple[np.ndarray, np.ndarray]:
    return _powers(_USUAL)
