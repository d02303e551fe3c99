"""Taxonomies as wholes: creating, finding, locking and dropping them."""

import difflib
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any, TypeVar

from graphkb.errors import InputError, NotFoundError
from graphkb.model.settings import Settings
from graphkb.store.database import Database, Row, Transaction
from graphkb.store.paging import next_page

FORMAT_VERSION = 2
REBUILDING, REPLACED = "~rebuild", "~replaced"  # endings that no user's name has
T = TypeVar("T")

_NAME = re.compile(r"\w[\w .-]{0,63}")
# Nodes with few relationships go first, so that no batch has to detach a great many.
_DROP_ORDER = ("evidence:", "document:", "claim:", "revision:", "")


@dataclass(frozen=True)
class State:
    """The Taxonomy node. `key` begins the uid of every node that belongs to it."""

    name: str
    key: str
    root: str
    root_id: str
    settings: Settings
    weights: Mapping[str, float]
    extractor_version: int
    recipe: str = ""  # a hash of the build's arguments, until that build has ended
    dropping: bool = False
    vocabulary: str = ""  # a hash of the terms
    revised_with: int = 0  # how many decisions the last revision knew
    format_version: int = FORMAT_VERSION
    own_weights: bool = False
    earlier_weights: str = "[]"  # as JSON, each set after the last revision that it was used for
    intakes: int = 0  # counts the changes to the stored documents
    decided: int = 0  # as stored, those up to the last revision; `decisions.counted` gives all
    revision: int = 0
    updating_from: int | None = None  # the revision before an update that has not ended
    updated_from: int = 0  # the revision before the last update that recorded any
    updated_to: int = 0
    as_of: date | None = None
    first_published: date | None = None
    last_published: date | None = None
    documents: int = 0
    mentioning: int = 0  # those of them that mention a term
    placed: int = 0
    unplaced: int = 0

    def weights_at(self, revision: int) -> Mapping[str, float]:
        earlier = (found for last, found in json.loads(self.earlier_weights) if revision <= last)
        return next(earlier, self.weights)

    @property
    def taken(self) -> int:
        """How many decisions the tree shows, also while a revision is due for another reason."""
        return self.decided if self.revised_with < 0 else self.revised_with

    @property
    def scope(self) -> Row:
        return {"taxonomy": self.name, "key": self.key}


_PLAIN = [name for name in State.__dataclass_fields__ if name not in ("settings", "weights")]
PROPERTIES = [
    *_PLAIN,
    *Settings.__dataclass_fields__,
    *"uid taxonomy signals signal_weights created_at written_at restoring".split(),
]


def _properties(state: State) -> Row:
    return {
        **{name: getattr(state, name) for name in _PLAIN},
        **vars(state.settings),
        "taxonomy": state.name,
        "without": sorted(state.settings.without),
        "signals": list(state.weights),
        "signal_weights": list(state.weights.values()),
    }


def _state(row: Row) -> State:
    stored: dict[str, Any] = {
        key: value.to_native() if hasattr(value, "to_native") else value
        for key, value in row["properties"].items()
    }
    if stored["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"{stored['name']!r} is stored in format {stored['format_version']}, and this graphkb "
            f"reads up to {FORMAT_VERSION}. Upgrade graphkb."
        )
    chosen: dict[str, Any] = {name: stored.get(name) for name in Settings.__dataclass_fields__}
    chosen["without"] = frozenset(stored["without"])
    return State(
        settings=Settings(**chosen),
        weights=dict(zip(stored["signals"], stored["signal_weights"], strict=True)),
        **{name: stored[name] for name in _PLAIN if name in stored},
    )


def reweigh(tx: Transaction, state: State, weights: Mapping[str, float], threshold: float) -> State:
    """From the next revision on. The recorded ones are still explained by their own weights."""
    earlier = json.dumps([*json.loads(state.earlier_weights), [state.revision, state.weights]])
    settings = replace(state.settings, threshold=threshold)
    state = replace(state, weights=weights, earlier_weights=earlier, settings=settings)
    now = _properties(state)
    change(
        tx, **{key: now[key] for key in "signals signal_weights earlier_weights threshold".split()}
    )
    return state


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{name!r} cannot name a taxonomy. Use up to 64 letters, digits, spaces or . _ -"
        )


def today(database: Database) -> date:
    day: date = database.read(lambda tx: tx.run("read/today"))[0]["today"]
    return day


def all_states(tx: Transaction) -> list[State]:
    return [_state(row) for row in tx.run("read/taxonomies")]


def find(tx: Transaction, name: str) -> State | None:
    return next(map(_state, tx.run("read/taxonomy", taxonomy=name)), None)


def require(tx: Transaction, name: str) -> State:
    state = find(tx, name)
    if state and state.dropping:
        raise NotFoundError(f"{name!r} is partly dropped or restored. Run that command again.")
    if state:
        return state
    names = [row["properties"]["name"] for row in tx.run("read/taxonomies")]
    near = difflib.get_close_matches(name, names, n=1)
    remedy = f"Did you mean {near[0]!r}?" if near else "`graphkb list` shows those that exist."
    raise NotFoundError(f"There is no taxonomy named {name!r}. {remedy}")


def require_revised(tx: Transaction, name: str) -> State:
    if not (state := require(tx, name)).as_of:
        raise NotFoundError(f"{name!r} has no revision yet. Run its build again to finish it.")
    return state


def locked(database: Database, state: State, work: Callable[[Transaction, State], T]) -> T:
    """Do some work in one transaction, while holding the taxonomy against other writers."""

    def in_turn(tx: Transaction) -> T:
        now = next(map(_state, tx.run("update/lock")), None)
        if not now or now.key != state.key or now.dropping:
            raise NotFoundError(f"{state.name!r} was dropped or replaced during this run.")
        return work(tx, now)

    return database.write(in_turn, **state.scope)


def at_rest(database: Database, name: str, work: Callable[[Transaction, State], T]) -> T:
    """Keep writers waiting during `work`. Taking the lock is a write, so it is rolled back."""
    state = database.read(lambda tx: require(tx, name))
    with database.rehearsal() as view:
        return locked(view, state, work)


def create(database: Database, state: State, fill: Callable[[Transaction], None]) -> State:
    """Store a new taxonomy, with terms from `fill`. If the name is in use, return what has it."""

    def work(tx: Transaction) -> State:
        if not (stored := find(tx, state.name)):
            stored = _state(tx.run("update/create_taxonomy", properties=_properties(state))[0])
            if stored.key == state.key:
                fill(tx)
        return stored

    database.ensure_schema()
    return database.write(work, **state.scope)


def change(tx: Transaction, **properties: Any) -> None:
    tx.run("update/set_taxonomy", properties=properties)


def drop(database: Database, state: State) -> None:
    empty(database, state)
    database.write(lambda tx: tx.run("update/drop_taxonomy"), **state.scope)


def empty(database: Database, state: State) -> None:
    """In batches, since one transaction would have to hold the whole taxonomy in memory."""
    database.write(partial(change, dropping=True, restoring=None), **state.scope)
    for kind in _DROP_ORDER:
        page = [""]
        while page := database.write(partial(_drop_page, page[-1], kind), **state.scope):
            pass


def _drop_page(after: str, kind: str, tx: Transaction) -> list[str]:
    tx.write("update/drop_page", page := next_page(tx, after, kind))
    return page
