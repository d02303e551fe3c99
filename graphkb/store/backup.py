"""Copies a taxonomy's nodes and relationships to a file and back, whatever their properties."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from graphkb.errors import BusyError, InputError
from graphkb.model.progress import Progress
from graphkb.store import backup_file, catalog
from graphkb.store.backup_file import PLACE, Contents, Item
from graphkb.store.catalog import State
from graphkb.store.database import Database, Row, Transaction
from graphkb.store.paging import at_rest, paged
from graphkb.store.shape import LABELS, TYPES

_PAGE = 500  # nodes, which may all be whole documents
_BATCH_ITEMS, _BATCH_BYTES = 5000, 4_000_000

_Batch = dict[str, list[list[Any]]]  # rows by label or type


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
        taxonomy = tx.run("read/taxonomy")[0]["properties"]
        return backup_file.write(path, _portable(taxonomy), _items(tx))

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
        with progress.task(f"Restoring {name}", contents.nodes + contents.relationships) as advance:
            for batch in _batches(backup_file.items(file)):
                _while_ours(database, scope, partial(_add, batch))
                advance(sum(map(len, batch.values())))
    _while_ours(database, scope, partial(catalog.change, dropping=False, restoring=None))
    return _described(name, path, contents)


def _items(tx: Transaction) -> Iterator[Item]:
    """Labels and relationships that a user added are not graphkb's, and stay behind."""
    for node, labels, properties in paged(tx, "care/nodes", _PAGE):
        if len(ours := LABELS.intersection(labels)) != 1:
            raise InputError(
                f"The node {properties['uid']} has the labels {sorted(labels)}, so it cannot be "
                "backed up. Give it back its own label, or run `graphkb rebuild`."
            )
        yield Item(min(ours), [node], _portable(properties))
    for start, outgoing in paged(tx, "care/relationships", 4 * _PAGE):
        for kind, end, properties in outgoing:
            if kind in TYPES:
                yield Item(kind, [start, end], properties)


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


def _while_ours(database: Database, scope: Row, work: Callable[[Transaction], None]) -> None:
    """A drop clears `restoring` first, so a restore never goes on with parts missing."""

    def in_turn(tx: Transaction) -> None:
        now: Row = next((row["properties"] for row in tx.run("update/lock")), {})
        if now.get("key") != scope["key"] or not now.get("restoring"):
            raise BusyError(
                f"Another run dropped {scope['taxonomy']!r} during the restore. Restore it again."
            )
        work(tx)

    database.write(in_turn, **scope)


def _batches(items: Iterable[tuple[Item, int]]) -> Iterator[_Batch]:
    batch: _Batch = defaultdict(list)
    count = size = 0
    for item, length in items:
        batch[item.kind].append([*item.ids, item.properties])
        count, size = count + 1, size + length
        if count == _BATCH_ITEMS or size >= _BATCH_BYTES:
            yield batch
            batch, count, size = defaultdict(list), 0, 0
    yield batch


def _add(batch: _Batch, tx: Transaction) -> None:
    for kinds, statement in ((LABELS, "care/add_nodes"), (TYPES, "care/add_relationships")):
        for kind in sorted(kinds & batch.keys()):
            tx.write(statement, batch[kind], kind=kind)


def _described(name: str, path: Path, contents: Contents) -> Backup:
    taxonomy, *sizes = contents
    return Backup(
        name, path, path.stat().st_size, taxonomy["revision"], taxonomy["documents"], *sizes
    )
