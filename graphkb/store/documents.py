"""Documents, their versions, and what was found in each."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from graphkb.induction.votes import fingerprint
from graphkb.model import UNDATED, Document, Findings, Lead, Statement
from graphkb.store.database import Transaction

Read = Findings | list[Lead]  # a taxonomy that discovers its terms reads for leads first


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


class Pending(NamedTuple):
    """The dates are those of the corpus. `outside` counts the others among those that wait."""

    waiting: int
    outside: int
    first: date | None
    last: date | None


class Counted(NamedTuple):
    version: str
    published: date
    findings: Findings


def look_up(tx: Transaction, identities: Sequence[Identity]) -> list[Stored]:
    rows = [[identity.version, identity.slot] for identity in identities]
    return [
        Stored(status, Current(version, file, date.fromisoformat(day)) if version else None)
        for status, version, file, day in tx.rows("read/versions", rows=rows)
    ]


def stage(tx: Transaction, batch: Iterable[tuple[Identity, Document, Read]]) -> None:
    """Store documents that no revision counts yet."""
    rows = [
        {**vars(document), **identity._asdict(), **_what_was_read(read)}
        for identity, document, read in batch
    ]
    tx.write("update/stage_documents", rows)
    newest = {row["slot"]: {"slot": row["slot"], "version": row["version"]} for row in rows}
    tx.write("update/supersede_documents", list(newest.values()))


def _what_was_read(read: Read) -> dict[str, str | None]:
    if isinstance(read, Findings):
        return {"findings": _encode(read)}
    return {"findings": None, "leads": json.dumps(read, ensure_ascii=False)}


def current(tx: Transaction, *, outside: bool = True) -> dict[str, bool]:
    """Each current version, and whether it has findings."""
    return dict(sorted(tx.rows("read/current_documents", outside=outside)))


def texts(tx: Transaction, versions: Sequence[str]) -> list[Document]:
    wanted = ["published", "text", "title", "precision", "outside"]
    return [
        Document(date.fromisoformat(day), text, title=title, precision=precision, outside=outside)
        for day, text, title, precision, outside in tx.rows(
            "read/documents", versions=versions, properties=wanted
        )
    ]


def leads(tx: Transaction, versions: Sequence[str]) -> list[list[Lead]]:
    rows = tx.rows("read/documents", versions=versions, properties=["leads"])
    return [[Lead(*lead) for lead in json.loads(found)] for (found,) in rows]


def set_findings(tx: Transaction, findings: Mapping[str, Findings]) -> None:
    rows = [{"version": version, "findings": _encode(found)} for version, found in findings.items()]
    tx.write("update/set_findings", rows)


def set_leads(tx: Transaction, found: Mapping[str, list[Lead]]) -> None:
    tx.write("update/set_leads", [{"version": v, **_what_was_read(x)} for v, x in found.items()])


def named(tx: Transaction, ids: Sequence[str], source: str | None) -> list[tuple[str, str, str]]:
    """The id, source and slot of each."""
    return tx.rows("read/named_documents", ids=list(ids), source=source)


def mark_retracted(tx: Transaction, slots: list[str], retracted: bool) -> None:
    tx.write("update/retract_documents" if retracted else "update/readmit_documents", slots)


def purge(tx: Transaction, slots: list[str]) -> None:
    tx.write("update/purge_documents", slots)


def copy(tx: Transaction, source: str, after: str) -> str | None:
    """Copy the next batch from the taxonomy with that key. Returns where to go on, if anywhere."""
    (row,) = tx.run("update/copy_documents", **{"from": source}, after=after, batch=500)
    return str(row["last"]) if row["last"] else None


def pending(tx: Transaction, until: date) -> Pending:
    """`last` is the newest date among those that are not after `until`."""
    return Pending(**tx.run("read/pending", until=until)[0])


def take_in(tx: Transaction) -> list[Counted]:
    return _counted(tx.rows("update/take_in"))


def all_counted(tx: Transaction) -> list[Counted]:
    return _counted(tx.rows("read/findings"))


def take_out(tx: Transaction) -> list[Counted]:
    return _counted(tx.rows("update/take_out"))


def add_evidence(tx: Transaction, documents: Iterable[Counted]) -> None:
    rows = [
        {
            "id": f"{document.version}:{tx.scope['revision']}:{n}",
            "child": said.child,
            "parent": said.parent,
            "evidence": {
                "text": said.text,
                "date": None if said.date == UNDATED else said.date,
                "precision": said.precision,
                "date_origin": said.origin,
                "pattern": said.pattern,
                "stance": said.stance,
                "document": document.version,
                "fingerprint": fingerprint(said.text),
            },
        }
        for document in documents
        for n, said in enumerate(document.findings.statements)
    ]
    tx.write("update/add_evidence", rows)


def _counted(rows: Iterable[list[str]]) -> list[Counted]:
    return [
        Counted(v, date.fromisoformat(day), decode_findings(found))
        for v, day, found in sorted(rows)
    ]


def _encode(findings: Findings) -> str:
    return json.dumps(
        vars(findings), default=str, ensure_ascii=False, sort_keys=True, separators=(",", ":")
    )


def decode_findings(text: str) -> Findings:
    found = json.loads(text)
    said = (Statement(*row) for row in found["statements"])
    statements = tuple(s._replace(date=date.fromisoformat(str(s.date))) for s in said)
    return Findings(**{**found, "statements": statements})
