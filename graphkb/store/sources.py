"""The files, folders and feeds that a taxonomy was given."""

import json
import os
from collections.abc import Iterable
from dataclasses import replace

from graphkb.model import digest
from graphkb.model.sources import Origin, is_address
from graphkb.store.database import Transaction


def read(tx: Transaction) -> list[Origin]:
    rows = sorted(tx.rows("read/sources"))
    return [Origin(**json.loads(reading), seen=json.loads(seen)) for _, reading, seen in rows]


def write(tx: Transaction, origins: Iterable[Origin]) -> None:
    rows = [{"id": id_of(origin.location), "properties": _stored(origin)} for origin in origins]
    tx.write("update/set_sources", rows)


def _stored(origin: Origin) -> dict[str, str]:
    """`location` is for people. JSON keeps it exactly, even a path that is not Unicode."""
    reading = vars(origin) | {"columns": dict(origin.columns)}
    seen, location = reading.pop("seen"), origin.location.encode(errors="replace").decode()
    return {"location": location, "reading": json.dumps(reading), "seen": json.dumps(seen)}


def forget(tx: Transaction, origins: Iterable[Origin]) -> None:
    tx.write("update/drop_sources", [id_of(origin.location) for origin in origins])


def unsee(tx: Transaction) -> None:
    """Have the next update read every file again."""
    write(tx, [replace(origin, seen={}) for origin in read(tx)])


def id_of(location: str) -> str:
    """The same for each way to write a path."""
    return digest(location if is_address(location) else os.path.abspath(location))  # noqa: PTH100
