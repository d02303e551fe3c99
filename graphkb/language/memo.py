"""A cache for what is asked of every word of a text."""

from collections.abc import Callable, Hashable
from typing import TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class _Memo(dict[K, V]):
    def __init__(self, function: Callable[[K], V], size: int) -> None:
        self._function, self._size = function, size

    def __missing__(self, key: K) -> V:
        if len(self) >= self._size:
            self.clear()
        value = self[key] = self._function(key)
        return value


def memo(size: int) -> Callable[[Callable[[K], V]], Callable[[K], V]]:
    """Starts again when it is full. To keep an order of use would cost more than the look-up."""
    return lambda function: _Memo(function, size).__getitem__
