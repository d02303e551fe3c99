"""Goes through a taxonomy's nodes, a page at a time."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from graphkb.store.database import Row, Transaction

T = TypeVar("T")

_NODES, _CHARACTERS = 1000, 4_000_000  # the most in a page
_FIRST = 5  # nodes
_ROWS = 5000  # in one statement


def next_page(
    tx: Transaction, after: str, kind: str = "", heavy: list[str] | None = None, **scope: str
) -> list[str]:
    """The ends of the uids that follow: as many as fit in memory, however long the texts.

    `heavy` are the long properties that will be read, if not all will be.
    """
    page, total, batch = list[str](), 0, _FIRST
    sizes = partial(tx.rows, "care/sizes", kind=kind, measured=heavy, **scope)
    while len(page) < _NODES and (rows := sizes(after=max(after, kind), batch=batch)):
        after = rows[-1][0]
        for node, size in rows:
            page.append(node)
            if (total := total + size) >= _CHARACTERS:
                return page
        # Measuring a node reads it, so no more are measured than are likely to fit.
        batch = min(_NODES - len(page), (_CHARACTERS - total) * len(page) // total + 1)
    return page


def paged(
    tx: Transaction, statement: str, kind: str = "", heavy: list[str] | None = None, **given: Any
) -> Iterator[Any]:
    """The rows of a statement about some `$nodes`, for all nodes or those of one kind."""
    return chain.from_iterable(_pages(tx, statement, kind, heavy, given))


@contextmanager
def paged_ahead(
    tx: Transaction, statement: str, kind: str = "", heavy: list[str] | None = None
) -> Iterator[Iterator[Any]]:
    """The same, with the server at work on the next page. Nothing else may use `tx` meanwhile."""
    fetch = partial(next, _pages(tx, statement, kind, heavy, {}), None)

    def rows() -> Iterator[Any]:
        coming = beside.submit(fetch)
        while (page := coming.result()) is not None:
            coming = beside.submit(fetch)
            yield from page

    with ThreadPoolExecutor(1) as beside:
        yield rows()


def _pages(
    tx: Transaction, statement: str, kind: str, heavy: list[str] | None, given: Row
) -> Iterator[list[Any]]:
    page = [""]
    while page := next_page(tx, page[-1], kind, heavy):
        yield tx.rows(statement, nodes=page, **given)


def pages(rows: Iterable[T]) -> Iterator[list[T]]:
    """So many as one statement should carry, so that neither side holds all the rows at once."""
    rows = iter(rows)
    while page := list(islice(rows, _ROWS)):
        yield page


def write_pages(tx: Transaction, statement: str, rows: Iterable[Any], **parameters: Any) -> None:
    for page in pages(rows):
        tx.write(statement, page, **parameters)
