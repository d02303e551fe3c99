"""The documents in which to look for sentences about a term."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from graphkb.model import Findings
from graphkb.store.database import Transaction
from graphkb.store.documents import decode_findings


class Wanted(NamedTuple):
    """Documents that mention any of `terms`, and `parent` too if possible. All are ids."""

    terms: Sequence[str]
    parent: str
    revision: int


class Counted(NamedTuple):
    """Format 1 did not record from which revision a document counts, which is then 0."""

    from_revision: int
    findings: Findings


def versions(tx: Transaction, wanted: Sequence[Wanted], most: int) -> list[list[str]]:
    """For each, some documents that counted then and still do, the most promising first."""
    found = dict(tx.rows("read/mentioning", rows=[each._asdict() for each in wanted], most=most))
    return [found[n] for n in range(len(wanted))]


def counted(tx: Transaction, versions: Collection[str]) -> dict[str, Counted]:
    properties = ["version", "from_revision", "findings"]
    rows = tx.rows("read/documents", versions=list(versions), properties=properties)
    return {
        version: Counted(int(start or 0), decode_findings(findings))
        for version, start, findings in rows
        if findings
    }
