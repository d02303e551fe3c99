"""Keeps what discovery stores: bytes by name, in pages."""

from collections.abc import Mapping

from graphkb.store.database import Transaction

_PAGE = 2**22  # bytes


def read(tx: Transaction, name: str) -> bytes:
    return b"".join(row["records"] for row in tx.run("read/counts", name=name))


def clear(tx: Transaction) -> None:
    tx.run("update/drop_nodes", kind="counts:", batch=2**31 - 1)


def write(tx: Transaction, changes: Mapping[str, bytes]) -> None:
    for name, value in changes.items():
        tx.run("update/drop_nodes", kind=f"counts:{name}:", batch=2**31 - 1)
        for at in range(0, len(value), _PAGE):
            tx.run(
                "update/add_counts", page=f"{name}:{at // _PAGE:06}", records=value[at : at + _PAGE]
            )
