"""Puts a rebuilt taxonomy in the old one's place, with all that users added to the old one.

The names are exchanged in one transaction. The rest goes in batches, and the next writer finishes
it if it is interrupted: the old Taxonomy node is the last thing to go.
"""

from functools import partial

from graphkb.errors import BusyError
from graphkb.store import catalog, claims, decisions
from graphkb.store.catalog import REBUILDING, REPLACED, State
from graphkb.store.database import Database, Transaction
from graphkb.store.paging import next_page
from graphkb.store.shape import EDGES, KINDS, LINKS, TYPES

_PAGE = 2000


def swap(database: Database, old: State, new: State) -> None:
    def exchange(tx: Transaction, now: State) -> None:
        decisions.lock(tx)
        now = decisions.counted(tx, now)
        if (now.intakes, now.decided, now.revision) != (old.intakes, old.decided, old.revision):
            raise BusyError(
                f"{old.name!r} changed during the rebuild, and was kept. Rebuild again."
            )
        catalog.change(tx, dropping=True)
        tx.run("rebuild/rename_taxonomy", name=old.name + REPLACED)
        tx.run("rebuild/rename_taxonomy", **new.scope, name=old.name)

    catalog.locked(database, old, exchange)
    finish(database, old.name)


def finish(database: Database, name: str) -> None:
    old = database.read(partial(catalog.find, name=name + REPLACED))
    if not old:
        return
    new = database.read(partial(catalog.require, name=name))
    catalog.locked(database, new, partial(_hand_over_the_top, old))
    after: str | None = ""
    while after is not None:
        after = catalog.locked(database, new, partial(_hand_over, old, after))
    catalog.empty(database, old)
    after = ""
    while after is not None:
        after = catalog.locked(database, new, partial(_rename, after))
    catalog.drop(database, old)


def drop_leftovers(database: Database, name: str, *suffixes: str) -> None:
    """What an interrupted rebuild left behind."""
    for suffix in suffixes or (REBUILDING,):
        if state := database.read(partial(catalog.find, name=name + suffix)):
            catalog.drop(database, state)


def _hand_over_the_top(old: State, tx: Transaction, new: State) -> None:
    _move(tx, old, f"taxonomy:{old.name}", f"taxonomy:{new.name}", catalog.PROPERTIES)


def _hand_over(old: State, after: str, tx: Transaction, new: State) -> str | None:
    own = {word: kind._asdict() for word, kind in KINDS.items()}
    (page,) = tx.run(
        "rebuild/marked", key=old.key, after=after, batch=_PAGE, own=own, types=sorted(TYPES)
    )
    if page["last"]:
        _hand_over_links(tx, old, new, after, page["last"])
    for node in page["marked"]:
        heir = _heir(tx, old, new, node)
        _move(tx, old, f"{old.key}:{node}", heir, KINDS[node.partition(":")[0]].properties)
    return page["last"] and str(page["last"])


def _hand_over_links(tx: Transaction, old: State, new: State, after: str, last: str) -> None:
    marked = tx.rows("rebuild/marked_links", key=old.key, after=after, last=last, own=LINKS)
    for link, kind, *ends in marked:
        start, end = (_heir(tx, old, new, node) for node in ends)
        alike = {"types": EDGES if kind in EDGES else [kind], "properties": LINKS[kind]}
        tx.run("rebuild/move_link_marks", id=link, start=start, end=end, **alike)


def _heir(tx: Transaction, old: State, new: State, node: str) -> str:
    """The uid of the node that stands for an old one."""
    kind = node.partition(":")[0]
    if kind in ("claim", "evidence"):
        claims.add(tx, map(tuple, tx.rows("rebuild/claim_of", old=old.key, node=node)))
    found = kind in ("evidence", "revision") and tx.run(
        f"rebuild/heir_of_{kind}", old=old.key, node=node
    )
    return str(found[0]["uid"]) if found else f"{new.key}:{node}"


def _move(tx: Transaction, old: State, node: str, heir: str, own: list[str]) -> None:
    ends = {"from": node, "to": heir}
    tx.run("rebuild/move_marks", **ends, old=old.key, properties=own, types=sorted(TYPES))


def _rename(after: str, tx: Transaction, _: State) -> str | None:
    tx.write("rebuild/rename_nodes", page := next_page(tx, after))
    return page[-1] if page else None
