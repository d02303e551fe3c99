"""The documents that a revision takes in, takes out or matches again, and what they contribute."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from graphkb.induction.ledger import Contribution
from graphkb.induction.votes import fingerprint
from graphkb.model import UNDATED, Findings
from graphkb.reading.annotation import encode
from graphkb.store import documents
from graphkb.store.database import Transaction
from graphkb.vocabulary.index import Wanted

# Lucene takes 1,024 words in a query.
_WORDS, _ALTERNATIVES = 5, 100
_COLUMNS = ["version", "published", "outside", "findings", "matched_with"]


class Filed(NamedTuple):
    """A stored document. Its findings, if it has any, are for the vocabulary `matched_with`."""

    version: str
    published: date
    outside: bool
    findings: Findings | None
    matched_with: str | None


class Due(NamedTuple):
    leaving: list[Filed]
    arriving: list[Filed]


def due(tx: Transaction) -> Due:
    (row,) = tx.run("read/due")
    return Due(_filed(row["leaving"]), _filed(row["arriving"]))


def counted(tx: Transaction, versions: Sequence[str] | None = None) -> list[Filed]:
    """Some of the documents that count, or all."""
    if versions is None:
        return _filed(tx.rows("read/findings"))
    return _filed(tx.rows("read/documents", versions=versions, properties=_COLUMNS))


def counted_after(tx: Transaction, day: date) -> list[str]:
    return sorted(tx.rows("read/counted_after", day=day))


def _filed(rows: Iterable[list[Any]]) -> list[Filed]:
    return [
        Filed(
            version,
            date.fromisoformat(day),
            bool(outside),
            found and documents.decode_findings(found),
            matched,
        )
        for version, day, outside, found, matched in sorted(rows, key=lambda row: row[0])
    ]


def holding(tx: Transaction, keys: Collection[Wanted]) -> list[str]:
    """The counted documents that answer to any of the keys.

    Ask before the transaction writes to documents, which Neo4j would index anew for each query.
    """
    if () in keys:  # the index leaves out symbols and function words
        return documents.versions(tx, ["counted"])
    groups = sorted(map(_query, keys))
    queries = [
        " ".join(groups[n : n + _ALTERNATIVES]) for n in range(0, len(groups), _ALTERNATIVES)
    ]
    return sorted(tx.rows("read/holding", queries=queries)) if queries else []


def _query(key: Wanted) -> str:
    required = (f"+({' '.join(words)})" for words in key[:_WORDS])
    return f"({' '.join(required)})"


def write(tx: Transaction, changes: Sequence[Contribution], fresh: Collection[str]) -> None:
    """Only what differs. `fresh` are the documents whose findings are not stored yet."""
    tx.write("update/take_out", [change.version for change in changes if not change.after])
    documents.change(tx, {
        version: {"status": "counted"}
        | ({} if before else {"from_revision": tx.scope["revision"]})
        | ({"findings": encode(after)} if version in fresh else {})
        for version, _, before, after in changes
        if after
    })  # fmt: skip
    _write_mentions(tx, changes)
    _write_evidence(tx, changes)


def _write_mentions(tx: Transaction, changes: Sequence[Contribution]) -> None:
    gone, new = [], {}
    for version, _, *sides in changes:
        before, after = (side.mentions.items() if side else set() for side in sides)
        if lost := [term for term, _ in before - after]:
            gone.append([version, lost])
        new[version] = dict(after - before)
    tx.write("update/remove_mentions", gone)
    add_mentions(tx, new)


def add_mentions(tx: Transaction, mentions: Mapping[str, Mapping[str, int]]) -> None:
    by_term = defaultdict(list)
    for version, counts in mentions.items():
        for term, count in counts.items():
            by_term[term].append([version, count])
    tx.write("update/add_mentions", sorted(by_term.items()))


def _write_evidence(tx: Transaction, changes: Sequence[Contribution]) -> None:
    restated = [(change, change.restated()) for change in changes]
    ended = [
        [change.version, sorted(pairs)] for change, pairs in restated if change.before and pairs
    ]
    tx.write("update/end_evidence", ended)
    rows = [
        {
            "id": f"{change.version}:{tx.scope['revision']}:{n}",
            "child": said.child,
            "parent": said.parent,
            "evidence": {
                "text": said.text,
                "date": None if said.date == UNDATED else said.date,
                "precision": said.precision,
                "date_origin": said.origin,
                "pattern": said.pattern,
                "stance": said.stance,
                "document": change.version,
                "fingerprint": fingerprint(said.text),
            },
        }
        for change, pairs in restated
        for n, said in enumerate(change.after.statements if change.after else ())
        if said[:2] in pairs
    ]
    tx.write("update/add_evidence", rows)
