"""Brings a taxonomy in format 1 to format 2. History, quotes and ids are not touched.

Every step can be repeated, and the version changes last, so a killed migration just starts again.
The documents are read anew only at the next revision, as after any change of the extractor.
"""

import json
from functools import partial

from graphkb.model import Decision, digest
from graphkb.model.progress import Progress
from graphkb.model.settings import FAINTEST
from graphkb.store import catalog, decisions, given, turnover
from graphkb.store.catalog import FORMAT_VERSION, State
from graphkb.store.database import Database, Transaction
from graphkb.store.documents import decode_findings

_PAGE = 1000
_UNFINISHED = ("undiscovered", "stale_words", "unread")  # work that a killed run left to do


def migrate(database: Database, state: State, progress: Progress) -> None:
    database.ensure_schema()
    after, mentioning = "", 0
    with progress.task(f"Upgrading {state.name} to format {FORMAT_VERSION}"):
        while page := catalog.locked(database, state, partial(_documents, after)):
            after, mentioning = page[0], mentioning + page[1]
        catalog.locked(database, state, partial(_conclude, mentioning))


def _documents(after: str, tx: Transaction, now: State) -> tuple[str, int] | None:
    """The last of the next page, and how many of them mention a term."""
    if now.format_version == FORMAT_VERSION:  # another run has done it meanwhile
        return None
    rows = tx.rows("migrate/documents", after=after, batch=_PAGE)
    mentions = {version: decode_findings(found).mentions for version, found in rows if found}
    turnover.add_mentions(tx, mentions)
    return (max(row[0] for row in rows), sum(map(bool, mentions.values()))) if rows else None


def _conclude(mentioning: int, tx: Transaction, now: State) -> None:
    if now.format_version == FORMAT_VERSION:
        return
    tx.run("migrate/sums", faintest=FAINTEST)
    tx.write("migrate/decisions", _with_ids([ruled.decision for ruled in decisions.log(tx)]))
    old = tx.run("read/taxonomy")[0]["properties"]
    revised = old.get("revised_with") == f"{old['vocabulary']}:{now.decided}"
    listed, edges = given.from_rows(json.loads(old["listed"])), json.loads(old.get("given", "[]"))
    linked = {name for edge in edges for name in edge}  # it kept no list of the starting terms
    given.write(tx, listed, edges, [term for term in listed if term.name in linked])
    catalog.change(
        tx,
        **dict.fromkeys((*_UNFINISHED, "found", "listed", "given")),
        revised_with=now.decided if revised and not any(map(old.get, _UNFINISHED)) else -1,
        mentioning=mentioning,
        format_version=FORMAT_VERSION,
    )


def _with_ids(log: list[Decision]) -> list[list[str]]:
    """Format 1 knew a term by the name that it had before any rename, and hashed that."""
    born: dict[str, str] = {}
    for d in log:
        if d.action == "rename" and d.other != born.get(d.term, d.term):
            born[d.other] = born.get(d.term, d.term)

    def id_of(name: str) -> str:
        return digest(born.get(name, name))[:12] if name else ""

    return [
        [d.id, id_of(d.term), id_of(d.other) if d.action in ("pin", "reject", "merge") else ""]
        for d in log
        if d.action != "undo"
    ]
