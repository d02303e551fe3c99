"""Documents, their versions, and what was found in each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

import msgspec

from graphkb.model import Document, Findings, Text
from graphkb.store.database import Row, Transaction
from graphkb.store.paging import next_page

OPENING = 400  # characters of a text, by which two copies of a paper are compared
TEXTS_AT_ONCE = 200

decode_findings = msgspec.json.Decoder(Findings).decode


class Identity(NamedTuple):
    """`slot` is what all versions of a document share."""

    version: str
    slot: str
    id: str


class Current(NamedTuple):
    version: str
    file: str
    published: date


class Stored(NamedTuple):
    """The status of a version, if it is known, and the version that is current in its slot."""

    status: str | None
    current: Current | None


class Work(NamedTuple):
    """A version of a document that has a DOI."""

    doi: str
    outside: bool
    identity: Identity
    source: str
    title: str
    opening: str
    current: bool


class Pending(NamedTuple):
    """The dates are those of the corpus. `outside` counts the others among those that wait."""

    waiting: int
    outside: int
    first: date | None
    last: date | None


def look_up(tx: Transaction, identities: Sequence[Identity]) -> list[Stored]:
    rows = [[identity.version, identity.slot] for identity in identities]
    return [
        Stored(status, Current(version, file, date.fromisoformat(day)) if version else None)
        for status, version, file, day in tx.rows("read/versions", rows=rows)
    ]


def works(tx: Transaction, dois: Sequence[str]) -> list[Work]:
    rows = tx.rows("read/works", dois=dois, opening=OPENING)
    return [Work(doi, outside, Identity(*who), *rest) for doi, outside, who, *rest in rows]


def stage(tx: Transaction, batch: Iterable[tuple[Identity, Document, Row]]) -> None:
    """Store documents that no revision counts yet, each with what was read in it."""
    rows = [{**vars(document), **identity._asdict(), **read} for identity, document, read in batch]
    for row in rows:
        del row["days_to_utc"]
        row["doi"] = row["doi"] or None
    tx.write("update/stage_documents", rows)
    newest = {row["slot"]: {"slot": row["slot"], "version": row["version"]} for row in rows}
    tx.write("update/supersede_documents", list(newest.values()))


def versions(
    tx: Transaction, statuses: list[str], *, not_read_with: int | None = None
) -> list[str]:
    return sorted(tx.rows("read/versions_by_status", statuses=statuses, read_with=not_read_with))


def current_among(tx: Transaction, versions: Sequence[str]) -> list[str]:
    rows = tx.rows("read/documents", versions=versions, properties=["version", "status"])
    return [version for version, status in rows if status != "superseded"]


def texts(tx: Transaction, versions: Sequence[str]) -> dict[str, Text]:
    fields = "text id title url source precision outside file".split()
    wanted = ["version", "leads", "published", *fields]
    return {
        version: Text(
            Document(date.fromisoformat(day), **dict(zip(fields, own, strict=True))), leads
        )
        for version, leads, day, *own in tx.rows(
            "read/documents", versions=versions, properties=wanted
        )
    }


def paged_texts(tx: Transaction, versions: Sequence[str]) -> Iterator[tuple[str, Text]]:
    """A page at a time, so that few are held."""
    for at in range(0, len(versions), TEXTS_AT_ONCE):
        yield from texts(tx, versions[at : at + TEXTS_AT_ONCE]).items()


def change(tx: Transaction, properties: Mapping[str, Row]) -> None:
    tx.write("update/set_documents", list(properties.items()))


def named(tx: Transaction, ids: Sequence[str], source: str | None) -> list[tuple[str, str, str]]:
    """The id, source and slot of each."""
    return tx.rows("read/named_documents", ids=list(ids), source=source)


def mark_retracted(tx: Transaction, slots: list[str], retracted: bool) -> None:
    tx.write("update/retract_documents" if retracted else "update/readmit_documents", slots)


def copy(tx: Transaction, source: str, after: str) -> str | None:
    """Copy the next batch from the taxonomy with that key. Returns where to go on, if anywhere."""
    page = next_page(tx, after, "document:", key=source)
    if page:
        tx.run("rebuild/copy_documents", **{"from": source}, nodes=page)
    return page[-1] if page else None


def pending(tx: Transaction, until: date) -> Pending:
    """`last` is the newest date among those that are not after `until`."""
    return Pending(**tx.run("read/pending", until=until)[0])
