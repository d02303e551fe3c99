"""Finds again, or restores, the nodes outside a taxonomy to which users have linked it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from graphkb.store.backup_file import OUTSIDE, Item
from graphkb.store.database import Row, Transaction

Places = dict[str, str | None]  # element ids, by the ids in the backup


def place(
    tx: Transaction, nodes: Sequence[Item], keys: Sequence[Row], before: Mapping[str, str | None]
) -> Places:
    """No existing node is changed. One of another taxonomy that is not here has no place."""
    by_labels, places = defaultdict(list), Places()
    for node in nodes:
        if "GraphKB" in node.labels:
            owner, uid = map(node.properties.get, ("taxonomy", "uid"))
            places[node.ids[0]] = min(tx.rows("care/find_ours", owner=owner, uid=uid), default=None)
        else:
            by_labels[tuple(node.labels)].append(node)
    taken = set(before.values())
    for labels, alike in by_labels.items():
        found = _candidates(tx, alike, [key for key in keys if key["label"] in labels])
        for at, node in enumerate(alike):
            # Neo4j gives element ids out again, so one only settles which of equals it is.
            free, former = sorted(set(found.get(at, ())) - taken), node.ids[0].removeprefix(OUTSIDE)
            chosen = former if former in free else free[0] if free else _add(tx, node)
            places[node.ids[0]] = chosen
            taken.add(chosen)
    return places


def _candidates(
    tx: Transaction, alike: Sequence[Item], keys: Sequence[Row]
) -> dict[int, list[str]]:
    wanted = [node.properties for node in alike]
    rows = tx.run("care/find_equal", labels=alike[0].labels, rows=wanted)
    for key in keys:
        rows += tx.run("care/find_by_key", **key, rows=wanted)
    return {row["at"]: row["found"] for row in rows}


def _add(tx: Transaction, node: Item) -> str:
    return str(
        tx.run("care/add_neighbour", labels=node.labels, properties=node.properties)[0]["id"]
    )
