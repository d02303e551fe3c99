"""Keeps in the process what is costly to read and cannot change."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class _Slot:
    def __init__(self, size: int) -> None:
        self.size, self.lock = size, threading.Lock()
        self.values: list[Any] = []


class Keeper:
    """Drops the least recently used once the sizes add up to more than `room`."""

    def __init__(self, room: int) -> None:
        self._room, self._lock = room, threading.Lock()
        self._slots: OrderedDict[Hashable, _Slot] = OrderedDict()

    def get(self, key: Hashable, size: int, make: Callable[[], T]) -> T:
        """Of threads that ask at once, one makes it and the others wait."""
        with self._lock:
            slot = self._slots.setdefault(key, _Slot(size))
            self._slots.move_to_end(key)
            used = sum(each.size for each in self._slots.values())
            while used > self._room and len(self._slots) > 1:
                used -= self._slots.popitem(last=False)[1].size
        with slot.lock:
            if not slot.values:
                slot.values.append(make())
            value: T = slot.values[0]
        return value
