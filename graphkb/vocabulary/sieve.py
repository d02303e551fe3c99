"""Finds the few places in a text where a term may begin, with no Python step for the others."""

from collections.abc import Collection, Iterable, Set

import numpy as np

from graphkb.language.numbered import ODD, SEPARATORS, SEVERAL, Numbered, number_of
from graphkb.language.spelling import Key, fold

_SPACE = ord(" ")
# What a word may be: a whole term, the first of a longer one, or what follows such a first.
_WHOLE, _FIRST, _SECOND = 1, 2, 4
_ROOM = 200  # places in the table for each key, so that few other words share one


class Sieve:
    """`joiners` may follow any first word."""

    def __init__(self, keys: Collection[Key], joiners: Set[str]) -> None:
        self._kinds = np.zeros(1 << min(23, (_ROOM * (len(keys) + 50)).bit_length()), np.uint8)
        self._kinds[0] = _SECOND  # the empty word
        self._mark(_WHOLE, {key[0] for key in keys if len(key) == 1})
        self._mark(_FIRST, {key[0] for key in keys if len(key) > 1})
        self._mark(_SECOND, {key[1] for key in keys if len(key) > 1} | joiners)
        firsts = {key[0] for key in keys}
        self._symbols = [ord(c) for c in SEPARATORS if fold(c) in firsts]  # as in ".NET"

    def _mark(self, kind: int, tokens: Iterable[str]) -> None:
        self._kinds[self._places(np.fromiter(map(number_of, tokens), int))] |= kind

    def _places(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(values >> 1 & len(self._kinds) - 1)

    def spans(self, given: str | Numbered) -> Iterable[tuple[int, int]]:
        """The offsets of every word in which a term begins, and of a few more."""
        text = Numbered(given) if isinstance(given, str) else given
        kinds, values = self._kinds.take(self._places(text.values)), text.values[:-1]
        goes_on = (kinds[1:] & _SECOND > 0) | (text.codes.take(text.ends[:-1]) != _SPACE)
        goes_on |= values & SEVERAL > 0
        begins = kinds[:-1] & (_WHOLE + _FIRST * goes_on.view(np.uint8))
        (found,) = (begins | values & ODD).nonzero()
        spans = zip(text.starts[found].tolist(), text.ends[found].tolist(), strict=True)
        if not self._symbols:
            return spans
        (symbols,) = np.isin(text.codes, self._symbols).nonzero()
        return sorted([*spans, *((at, at + 1) for at in symbols.tolist())])
