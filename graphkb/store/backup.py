"""Copies a taxonomy's nodes and relationships to a file and back, whatever their properties."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from graphkb.errors import BusyError, InputError
from graphkb.model.progress import Progress
from graphkb.store import backup_file, catalog, decisions, neighbours
from graphkb.store.backup_file import OUTSIDE, PLACE, TOP, Contents, Item
from graphkb.store.catalog import State, at_rest
from graphkb.store.database import Database, Row, Transaction
from graphkb.store.neighbours import Places
from graphkb.store.paging import paged, paged_ahead
from graphkb.store.shape import KINDS

T = TypeVar("T")

_BATCH_ITEMS, _BATCH_BYTES = 5000, 4_000_000


@dataclass(frozen=True)
class Backup:
    """A file that was written or restored, and the taxonomy's name on the server."""

    name: str
    file: Path
    size: int
    revisions: int
    documents: int
    nodes: int
    relationships: int


def save(database: Database, name: str, path: Path, progress: Progress) -> Backup:
    def work(tx: Transaction, _: State) -> Contents:
        decisions.lock(tx)
        taxonomy = tx.run("read/taxonomy")[0]["properties"]
        labels = _added(tx.rows("care/labels"), "Taxonomy")
        with paged_ahead(tx, "care/nodes") as nodes:
            items = chain(_nodes(nodes), _relationships(tx))
            return backup_file.write(path, _portable(taxonomy), labels, items)

    with progress.task(f"Backing up {name}"):
        return _described(name, path, at_rest(database, name, work))


def restore(database: Database, path: Path, name: str | None, progress: Progress) -> Backup:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Give a file from `graphkb backup`.")
    # One handle for both passes, since tonight's backup may replace the file in between.
    with path.open("rb") as file:
        with progress.task("Verifying the backup"):
            contents = backup_file.verify(file)
        name = contents.taxonomy["name"] if name is None else name
        scope = _claim(database, name, contents.taxonomy)
        keys, places = database.read(lambda tx: tx.run("care/unique_keys")), Places()
        with progress.task(f"Restoring {name}", contents.nodes + contents.relationships) as advance:
            for batch in _batches(backup_file.items(file)):
                places |= _while_ours(database, scope, partial(_add, batch, keys, places))
                advance(len(batch))
    _while_ours(database, scope, lambda tx: tx.write("care/add_labels", [*contents.labels]))
    _while_ours(database, scope, partial(catalog.change, dropping=False, restoring=None))
    if absent := sum(place is None for place in places.values()):
        progress.note(
            f"Your links to {absent:,} nodes of other taxonomies or of TempoWordNet were not "
            "restored, since those are not on this server. Bring them here, and restore this again."
        )
    return _described(name, path, contents)


def _nodes(rows: Iterable[tuple[str, list[str], Row]]) -> Iterator[Item]:
    for node, labels, properties in rows:
        kind = KINDS.get(node.partition(":")[0])
        if not kind or kind.label not in labels:
            raise InputError(
                f"The node {properties['uid']} has the labels {sorted(labels)}, so it cannot be "
                "backed up. Give it back its own label, or run `graphkb rebuild`."
            )
        yield Item(kind.label, [node], _portable(properties), _added(labels, kind.label))


def _relationships(tx: Transaction) -> Iterator[Item]:
    """A node outside the taxonomy comes before the first link to it."""
    seen, statement = set(), "care/relationships"
    rows = chain(tx.rows(statement, nodes=[TOP]), paged(tx, statement, heavy=[]))
    for kind, ids, properties in rows:
        for end in (end for end in ids if end.startswith(OUTSIDE) and end not in seen):
            seen.add(end)
            labels, values = tx.rows("care/neighbour", id=end.removeprefix(OUTSIDE))
            if "GraphKB" in labels:  # another taxonomy's texts do not belong in this file
                values = {name: values[name] for name in PLACE if name in values}
            yield Item(OUTSIDE, [end], values, sorted(labels))
        yield Item(kind, ids, properties)


def _added(labels: Iterable[str], own: str) -> list[str]:
    return sorted(set(labels) - {"GraphKB", own})


def _portable(properties: Row) -> Row:
    return {name: properties[name] for name in sorted(properties) if name not in PLACE}


def _claim(database: Database, name: str, taxonomy: Row) -> Row:
    """Take the name. Until it is whole, the taxonomy counts as dropping, and nothing reads it."""
    catalog.check_name(name)
    database.ensure_schema()
    found = database.read(partial(catalog.find, name=name))
    if found and found.dropping:
        catalog.drop(database, found)
    scope = {"taxonomy": name, "key": uuid.uuid4().hex[:12]}
    properties = taxonomy | scope | {"name": name, "dropping": True, "restoring": True}
    (row,) = database.write(
        lambda tx: tx.run("update/create_taxonomy", properties=properties), **scope
    )
    if row["properties"]["key"] != scope["key"]:
        raise InputError(
            f"A taxonomy named {name!r} exists. Choose another name with --name, "
            "or remove it with `graphkb drop`."
        )
    return scope


def _while_ours(database: Database, scope: Row, work: Callable[[Transaction], T]) -> T:
    """A drop clears `restoring` first, so a restore never goes on with parts missing."""

    def in_turn(tx: Transaction) -> T:
        now: Row = next((row["properties"] for row in tx.run("update/lock")), {})
        if now.get("key") != scope["key"] or not now.get("restoring"):
            raise BusyError(
                f"Another run dropped {scope['taxonomy']!r} during the restore. Restore it again."
            )
        return work(tx)

    return database.write(in_turn, **scope)


def _batches(items: Iterable[tuple[Item, int]]) -> Iterator[list[Item]]:
    batch, size = [], 0
    for item, length in items:
        batch.append(item)
        size += length
        if len(batch) == _BATCH_ITEMS or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _add(batch: list[Item], keys: list[Row], before: Places, tx: Transaction) -> Places:
    """Returns where this batch's nodes outside the taxonomy are."""

    def uid(node: str) -> str:
        return f"taxonomy:{tx.scope['taxonomy']}" if node == TOP else f"{tx.scope['key']}:{node}"

    outside = [item for item in batch if item.kind == OUTSIDE and len(item.ids) == 1]
    places = neighbours.place(tx, outside, keys, before)
    nodes, relationships, links = defaultdict(list), defaultdict(list), []
    for kind, ids, properties, labels in batch:
        ours, other = min(ids), max(ids)  # the ids of nodes outside sort last
        if not other.startswith(OUTSIDE) and len(ids) == 1:
            nodes[kind].append([ours, properties, labels])
        elif not other.startswith(OUTSIDE):
            relationships[kind].append([*map(uid, ids), properties])
        elif len(ids) == 2 and (place := places.get(other) or before.get(other)):
            ends = {"ours": uid(ours), "other": place, "outgoing": ids[0] == ours}
            links.append(ends | {"kind": kind, "properties": properties})
    for statement, by_kind in (
        ("care/add_nodes", nodes),
        ("care/add_relationships", relationships),
    ):
        for kind, rows in by_kind.items():
            tx.write(statement, rows, kind=kind)
    tx.write("care/add_links", links)
    return places


def _described(name: str, path: Path, contents: Contents) -> Backup:
    taxonomy, _, *sizes = contents
    return Backup(
        name, path, path.stat().st_size, taxonomy["revision"], taxonomy["documents"], *sizes
    )
