"""Marks the revisions that belong to one update, so that they can be compared as a whole."""

from graphkb.store import catalog
from graphkb.store.catalog import State
from graphkb.store.database import Transaction


def begin(tx: Transaction, now: State) -> int:
    """The revision that the update starts from. It goes on with one that was interrupted."""
    if now.updating_from is not None:
        return now.updating_from
    catalog.change(tx, updating_from=now.revision)
    return now.revision


def end(start: int, tx: Transaction, now: State) -> None:
    """An update that recorded nothing leaves the one before it as the last."""
    span = {"updated_from": start, "updated_to": now.revision} if now.revision > start else {}
    catalog.change(tx, updating_from=None, **span)


def start_of(state: State, revision: int) -> int:
    """Where the last update began, if it led to this revision. Else the revision before."""
    if state.updating_from is not None and state.updating_from < revision == state.revision:
        return state.updating_from
    return state.updated_from if revision == state.updated_to else revision - 1
