"""The candidate edges. Cypher decays their support, and applies the threshold."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cache
from sys import intern
from typing import Any

import msgspec

from graphkb.induction.hundredths import Packed, unpacked
from graphkb.induction.ledger import Claim, Score
from graphkb.induction.votes import NO_VOTES, Ballot, Tally
from graphkb.model import UNDATED, Pair
from graphkb.model.settings import FAINTEST
from graphkb.store.database import Row, Transaction, day_or_none
from graphkb.store.paging import pages, write_pages

_decode = msgspec.json.decode


def from_rows(rows: Iterable[Any]) -> dict[Pair, Claim]:
    """Those of which anything is known. A score comes with its signals only if it has votes."""
    claims, names_in = {}, cache(_decode)  # few of them differ
    for child, parent, names, mark, eligible, counted, score in rows:
        claims[intern(child), intern(parent)] = Claim(
            names_in(names or "{}"),
            _tally(counted) if counted else NO_VOTES,
            Score(unpacked(score[0]), *score[1:]) if score else None,
            mark,
            bool(eligible),
        )
    return claims


def _tally(counted: Sequence[Any]) -> Tally:
    votes, support, stated, denied, patterns, published, doubts, outside = counted
    return Tally(
        votes,
        support,
        day_or_none(stated),
        denied,
        _decode(patterns or "{}"),
        day_or_none(published),
        doubts,
        tuple(map(date.fromisoformat, outside)),
    )


def read_ballots(tx: Transaction, pairs: Iterable[Pair]) -> dict[Pair, list[Ballot]]:
    day = date.fromisoformat
    return {
        (child, parent): [
            Ballot(day(b[0]), b[1], b[2], day_or_none(b[3]) or UNDATED, *b[4:]) for b in ballots
        ]
        for (child, parent), ballots in tx.rows("read/ballots", pairs=sorted(pairs))
    }


def decay(tx: Transaction, since: date, half_life_days: float) -> dict[Pair, float]:
    """The support that is left."""
    rows = tx.rows("update/decay_claims", since=since, half_life=half_life_days, faintest=FAINTEST)
    return {(child, parent): support for child, parent, support in rows}


def add(tx: Transaction, pairs: Iterable[Pair]) -> None:
    write_pages(tx, "update/add_claims", sorted(set(pairs)))


def change(tx: Transaction, changes: Mapping[Pair, Row]) -> None:
    add(tx, changes)
    write_pages(tx, "update/set_claims", ([":".join(pair), new] for pair, new in changes.items()))


def write_facts(tx: Transaction, claims: Mapping[Pair, Claim]) -> None:
    change(tx, {pair: _facts(claim) for pair, claim in claims.items()})


def write_names(tx: Transaction, names: Mapping[Pair, Mapping[str, float]]) -> None:
    """For claims that are not stored yet."""
    tx.write(
        "update/add_claims", [[*pair, _names(found)["names"]] for pair, found in names.items()]
    )


def _names(signals: Mapping[str, float]) -> Row:
    return {"names": json.dumps(signals, sort_keys=True) if signals else None}


def _facts(claim: Claim) -> Row:
    return {
        **vars(claim.tally),
        **_names(claim.names),
        "patterns": json.dumps(claim.tally.patterns) if claim.tally.patterns else None,
        "outside": claim.tally.outside or None,
    }


def apply_threshold(
    tx: Transaction, claims: Mapping[Pair, Claim], threshold: float, *, pack: bool
) -> None:
    """Stores their scores, and notes in each whether Cypher finds it eligible.

    Signals that are packed take Neo4j a quarter of the room, but Cypher cannot read them.
    """
    for page in pages(claims.items()):
        rows = [[":".join(pair), _score(claim, pack)] for pair, claim in page]
        eligible = set(tx.rows("update/apply_threshold", rows=rows, threshold=threshold))
        for pair, claim in page:
            claim.eligible = ":".join(pair) in eligible


def _score(claim: Claim, pack: bool) -> Row:
    row: Row = dict.fromkeys((*Score._fields, "hundredths"))
    if score := claim.score:
        row |= score._asdict()
        if pack and isinstance(score.signals, Packed):
            row.update(signals=None, hundredths=score.signals.hundredths)
        else:
            row.update(signals=list(score.signals))
    return row | {"mark": claim.mark}
