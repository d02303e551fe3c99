"""Lists and forgets the sources of a taxonomy."""

import os
from collections.abc import Iterable, Sequence

from graphkb.errors import NotFoundError
from graphkb.model.sources import Origin
from graphkb.results import Source
from graphkb.store import catalog, sources
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction


def described(origins: Iterable[Origin]) -> list[Source]:
    return [
        Source(o.location, o.kind, len(o.seen), o.source, o.date_order, o.columns, o.background)
        for o in origins
    ]


def forget(
    database: Database, state: State, places: Sequence[str | os.PathLike[str]], missing: bool
) -> list[Source]:
    def work(tx: Transaction, _: State) -> list[Source]:
        known = {sources.id_of(origin.location): origin for origin in sources.read(tx)}
        named = {sources.id_of(os.fspath(place)): os.fspath(place) for place in places}
        if unknown := [place for key, place in named.items() if key not in known]:
            raise NotFoundError(
                f"{unknown[0]!r} is no source of {state.name!r}, so none was forgotten. "
                "`graphkb sources` lists them."
            )
        gone = [o for key, o in known.items() if key in named or (missing and o.kind == "missing")]
        sources.forget(tx, gone)
        return described(gone)

    return catalog.locked(database, state, work)
