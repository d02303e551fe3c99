"""A text's words as numbers, with a Python step only for a word that the process has not seen.

A word is known by a 64-bit polynomial hash, which numpy takes of all a text's words at once. Its
top bits choose a slot of one table, and the next stand in that slot with the word's value. A slot
is written whole, so threads may share the table.
"""

from functools import cache
from zlib import crc32

import numpy as np

from graphkb.language.spelling import TOKEN, fold, key_of
from graphkb.language.words import FUNCTION_WORDS

SEPARATORS = [c for c in map(chr, range(128)) if not c.isalnum()] + list("\xa0‘’“”–")
# A value is the number of the word's first token, and these. An `ODD` word has no number.
NUMBER, TELLING, SEVERAL, ODD = (1 << 24) - 1, 1 << 24, 1 << 25, 1 << 26

_VALUE_BITS, _SLOT_BITS = 27, 20
_BASE = 0x9E3779B97F4A7C15  # odd, so that it has an inverse modulo 2**64
_USUAL = 1 << 17  # characters
_BLANK = np.isin(np.arange(max(map(ord, SEPARATORS)) + 2), list(map(ord, SEPARATORS)))
_slots = np.zeros(1 << _SLOT_BITS, np.uint64)  # what is between two separators has the hash 0


class Numbered:
    """`codes` are the text's characters. Words may be empty, and the last is."""

    def __init__(self, text: str) -> None:
        codes = np.frombuffer(f" {text}  ".encode("utf-32-le", "surrogatepass"), "<u4")
        (blanks,) = _BLANK.take(codes, mode="clip").nonzero()
        # With the space that was put in front, a blank's place is the next word's offset.
        self.text, self.codes, self.starts, self.ends = text, codes[1:], blanks[:-1], blanks[1:] - 1
        hashes = _hashes(self.codes, self.starts, self.ends)
        slots, marks = (hashes >> 64 - _SLOT_BITS).view(np.int64), hashes >> 7 << _VALUE_BITS
        values = _slots.take(slots) ^ marks
        (new,) = (values >> _VALUE_BITS).nonzero()
        if len(new):
            words = self.words(new)
            known = {word: _value(word) for word in set(words)}
            values[new] = [known[word] for word in words]
            _slots[slots[new]] = marks[new] | values[new]
        self.values = values.view(np.int64)

    def words(self, chosen: np.ndarray) -> list[str]:
        spans = zip(self.starts[chosen].tolist(), self.ends[chosen].tolist(), strict=True)
        return [self.text[start:end] for start, end in spans]


def number_of(token: str, *, capitalised: bool = False) -> int:
    """Of a folded token. Two may share one, so a number can only rule a word out."""
    marked = capitalised and not token.isdecimal()
    return crc32(token.encode(errors="replace")) & NUMBER & ~1 | marked


def is_telling(token: str, *, capitalised: bool = False) -> bool:
    """Function words would be a seventh of an index, and rule out few documents."""
    return token.isalnum() and (capitalised or token not in FUNCTION_WORDS)


def _value(word: str) -> int:
    # No term begins amid letters and digits, so only the first token of such a word has a number.
    if word.isascii() and (first := TOKEN.match(word)):
        token, several = fold(first[0]), first.end() < len(word)
    elif len(key := key_of(word)) == 1:
        token, several = key[0], False
    else:
        return ODD | SEVERAL if word else 0
    capitalised = not word.islower()
    telling = is_telling(token, capitalised=capitalised)
    return number_of(token, capitalised=capitalised) | TELLING * telling | SEVERAL * several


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
