"""The invariants of the sums, which must be what the counted documents' findings give."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from math import isclose

from graphkb.induction.ledger import Claim, Ledger
from graphkb.induction.votes import Ballot, Tally, ballot_of, tally
from graphkb.model import Findings, Pair
from graphkb.store import ledger
from graphkb.store.catalog import State
from graphkb.store.claims import read_ballots
from graphkb.store.database import Row, Transaction
from graphkb.store.documents import decode_findings
from graphkb.store.paging import paged_ahead
from graphkb.store.tree_checks import current_edges

_COUNTED = ("counted", "outgoing")  # the last counts until the next revision
_CURRENT = ("waiting", "counted")


class Recount:
    """Run `documents` first: it adds up what the other methods compare with."""

    def __init__(self, tx: Transaction, state: State) -> None:
        self._tx, self._state = tx, state
        self._ledger = Ledger(state.root_id, ())
        self._ballots: dict[Pair, list[Ballot]] = defaultdict(list)
        self._misquoted: list[str] = []
        self._unlinked: list[str] = []

    def documents(self) -> Iterator[str]:
        with paged_ahead(self._tx, "care/documents", "document:", ["findings"]) as rows:
            yield from self._documents(rows)

    def mentions(self) -> list[str]:
        return self._unlinked

    def evidence(self) -> list[str]:
        return self._misquoted

    def profiles(self, terms: Mapping[str, Row]) -> Iterator[str]:
        for term in sorted(terms.keys() | self._ledger.profiles.keys()):
            wanted = self._ledger.profiles[term]
            if term not in terms:
                yield f"the term {term} is mentioned, but is not stored"
            elif (
                wanted != self._stored.profiles[term]
                or wanted.documents != terms[term]["documents"]
            ):
                yield f"the counts of {terms[term]['name']!r} are not those of the documents"

    def votes(self, terms: Mapping[str, Row]) -> Iterator[str]:
        claims, half_life = self._stored.claims, self._state.settings.half_life_days
        edges = {(child, e["parent"]) for child in terms for e in current_edges(terms[child])}
        missing = edges - claims.keys() - read_ballots(self._tx, edges - claims.keys()).keys()
        for pair in sorted(edges | claims.keys() | self._ballots.keys()):
            words = " is a ".join(repr(terms[t]["name"]) if t in terms else t for t in pair)
            wanted = tally(self._ballots.get(pair, ()), self._state.as_of or date.min, half_life)
            if pair in missing:
                yield f"the claim that {words} is missing"
            elif not _same(claims.get(pair, Claim()).tally, wanted):
                yield f"the votes for {words} are not those of the documents"

    @cached_property
    def _stored(self) -> Ledger:
        return ledger.read(self._tx, self._state)

    def _documents(self, rows: Iterator[tuple[str, Row]]) -> Iterator[str]:
        slots = set()
        for version, document in rows:
            name, status = f"document {document['id'] or version!r}", document["status"]
            if status not in (*_COUNTED, "waiting", "superseded") or not document["has_text"]:
                yield f"{name} has lost its status or its text"
            if status in _CURRENT:
                if document["slot"] in slots:
                    yield f"{name} has two current versions"
                slots.add(document["slot"])
            said = self._count(version, document) if status in _COUNTED else Findings({}, ())
            if _quotes(said) != Counter(map(tuple, document["evidence"])):
                self._misquoted.append(f"the evidence from {name} is not what was found in it")
            if dict(document["mentions"]) != said.mentions:
                self._unlinked.append(f"{name} is not linked to the terms that it mentions")
        if (found := self._ledger.documents) != self._state.documents:
            yield f"{found} documents count, but {self._state.documents} were recorded"

    def _count(self, version: str, document: Row) -> Findings:
        day = date.fromisoformat(document["published"])
        findings = decode_findings(document["findings"])
        self._ledger.count(day, findings)
        for said in findings.statements:
            self._ballots[said.child, said.parent].append(
                ballot_of(said, day, version, findings.outside)
            )
        return findings


def _quotes(findings: Findings) -> Counter[tuple[str, ...]]:
    return Counter(
        (s.child, s.parent, s.pattern, s.stance, s.text, str(s.date)) for s in findings.statements
    )


def _same(stored: Tally, wanted: Tally) -> bool:
    """Another platform may round a power differently."""
    close = isclose(stored.support, wanted.support)
    return close and replace(stored, support=wanted.support) == wanted
