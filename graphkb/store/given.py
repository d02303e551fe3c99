"""What the user gave a build: the terms, and any taxonomy to start from.

These can be large, so they are kept apart from the Taxonomy node, which every command reads.
"""

import json
import zlib
from collections.abc import Sequence
from typing import Any

from graphkb.errors import InputError
from graphkb.model import Pair, Term
from graphkb.model.published import Published
from graphkb.store.database import Transaction

_PAGE = 2**22  # bytes


def write(
    tx: Transaction,
    listed: Sequence[Term],
    edges: Sequence[Pair],
    terms: Sequence[Term],
    published: Published | None = None,
) -> None:
    parts = {
        "listed": _rows(listed),
        "edges": edges,
        "terms": _rows(terms),
        "published": published and vars(published),
    }
    for part, value in parts.items():
        packed = zlib.compress(json.dumps(value).encode(), 3) if value else b""
        for at in range(0, len(packed), _PAGE):
            page = f"{part}:{at // _PAGE:06}"
            tx.run("update/add_given", page=page, packed=packed[at : at + _PAGE])


def listed(tx: Transaction) -> list[Term]:
    """The user's own terms, with the root first. Those of the starting taxonomy are among them."""
    if not (rows := _read(tx, "listed")):  # a revision would take that for the end of every term
        raise InputError(
            f"{tx.scope['taxonomy']!r} has lost the terms that it was built with, and stays as it "
            "is. Restore it from a backup, or build it anew."
        )
    return from_rows(rows)


def edges(tx: Transaction) -> list[Pair]:
    """Those of the starting taxonomy, by the names that it has for its terms."""
    return [(child, parent) for child, parent in _read(tx, "edges")]


def terms(tx: Transaction) -> list[Term]:
    """Those of the starting taxonomy."""
    return from_rows(_read(tx, "terms"))


def published(tx: Transaction) -> Published | None:
    if not (found := _read(tx, "published")):
        return None
    return Published(
        {name: tuple(nodes) for name, nodes in found["nodes"].items()},
        [(s, p, o if isinstance(o, str) else tuple(o)) for s, p, o in found["triples"]],
        found["prefixes"],
        tuple(found["formats"]),
        found["is_ontology"],
    )


def from_rows(rows: Sequence[Any]) -> list[Term]:
    return [Term(name, tuple(aliases), origin) for name, aliases, origin in rows]


def _rows(terms: Sequence[Term]) -> list[Any]:
    return [[term.name, term.aliases, term.origin] for term in terms]


def _read(tx: Transaction, part: str) -> Any:
    packed = b"".join(row["packed"] for row in tx.run("read/given", part=part))
    return json.loads(zlib.decompress(packed)) if packed else []
