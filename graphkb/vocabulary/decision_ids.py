"""Finds decisions by their ids, which may be written short."""

import re
from collections import defaultdict
from collections.abc import Iterable

from graphkb.model import Ruled

# Format 1 made ids of six digits. They begin the longer ids that the same rows of a file get now.
_MADE = re.compile(r"(d[0-9a-f]{6})[0-9a-f]*")


def is_same_id(one: str, other: str) -> bool:
    return _stem(one) == _stem(other) and (one.startswith(other) or other.startswith(one))


def _stem(id: str) -> str:
    return made[1] if (made := _MADE.fullmatch(id)) else id


class Register:
    def __init__(self, log: Iterable[Ruled]) -> None:
        self._by_stem: dict[str, list[Ruled]] = defaultdict(list)
        for ruled in log:
            self.add(ruled)

    def add(self, ruled: Ruled) -> None:
        self._by_stem[_stem(ruled.decision.id)].append(ruled)

    def answering_to(self, id: str) -> list[Ruled]:
        """The decision with that very id, else those with a longer or shorter form of it."""
        near = [r for r in self._by_stem.get(_stem(id), ()) if is_same_id(r.decision.id, id)]
        return [ruled for ruled in near if ruled.decision.id == id] or near
