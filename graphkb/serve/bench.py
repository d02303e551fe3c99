"""What the routes of one server share."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Query, Request
from fastapi.concurrency import run_in_threadpool

from graphkb import GraphKB, Taxonomy
from graphkb.serve.keeping import Keeper

T = TypeVar("T")


class Workbench:
    """Routes run in threads. `who` is the name under which decisions are recorded."""

    def __init__(self, kb: GraphKB, who: str) -> None:
        self.kb, self.who, self.closing = kb, who, ExitStack()
        self.keeper = Keeper(kb)
        self._parts: dict[Callable[..., object], Any] = {}
        self._lock = threading.RLock()

    def part(self, make: Callable[["Workbench"], T]) -> T:
        """The one thing that `make` gives for this server. It may add itself to `closing`."""
        with self._lock:
            if make not in self._parts:
                self._parts[make] = make(self)
            found: T = self._parts[make]
        return found


@dataclass(frozen=True)
class Page(Generic[T]):
    """Some of `total` items, after the first `offset` of them."""

    total: int
    offset: int
    items: list[T]


async def _bench(request: Request) -> Workbench:
    found: Workbench = request.app.state.bench
    if found.keeper.fault:
        await run_in_threadpool(found.keeper.require)
    return found


Bench = Annotated[Workbench, Depends(_bench)]


def _taxonomy(bench: Bench, name: str) -> Taxonomy:
    return bench.kb.taxonomy(name)


Named = Annotated[Taxonomy, Depends(_taxonomy)]
Offset = Annotated[int, Query(ge=0, le=10**8, description="How many items to skip.")]
Limit = Annotated[int, Query(ge=1, le=1000, description="The most items to give.")]
