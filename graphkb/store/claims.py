"""The candidate edges. Cypher decays their support, and applies the threshold."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from sys import intern
from typing import Any

import msgspec

from graphkb.induction.ledger import Claim, Score
from graphkb.induction.votes import NO_VOTES, Ballot, Tally
from graphkb.model import UNDATED, Pair
from graphkb.model.settings import FAINTEST
from graphkb.store.database import Row, Transaction, day_or_none

_decode = msgspec.json.decode


def read(tx: Transaction) -> dict[Pair, Claim]:
    """Those of which anything is known."""
    claims = {}
    for child, parent, names, *counted, signals, veto, confidence, basis, share in tx.rows(
        "read/claims"
    ):
        tally = _tally(counted) if any(counted) else NO_VOTES
        score = (
            None if confidence is None else Score(tuple(signals), veto, confidence, basis, share)
        )
        claims[intern(child), intern(parent)] = Claim(_decode(names or "{}"), tally, score)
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
    tx.write("update/add_claims", sorted(set(pairs)))


def change(tx: Transaction, changes: Mapping[Pair, Row]) -> None:
    add(tx, changes)
    rows = [{"child": c, "parent": p, "properties": new} for (c, p), new in changes.items()]
    tx.write("update/set_claims", rows)


def write_facts(tx: Transaction, claims: Mapping[Pair, Claim]) -> None:
    change(tx, {pair: _facts(claim) for pair, claim in claims.items()})


def write_names(tx: Transaction, names: Mapping[Pair, Mapping[str, float]]) -> None:
    """For claims of which nothing else is known."""
    change(tx, {pair: _names(signals) for pair, signals in names.items()})


def _names(signals: Mapping[str, float]) -> Row:
    return {"names": json.dumps(signals, sort_keys=True) if signals else None}


def _facts(claim: Claim) -> Row:
    return {
        **vars(claim.tally),
        **_names(claim.names),
        "patterns": json.dumps(claim.tally.patterns) if claim.tally.patterns else None,
        "outside": claim.tally.outside or None,
    }


def write_scores(tx: Transaction, scores: Mapping[Pair, Score | None]) -> None:
    unscored = dict.fromkeys(Score._fields)
    change(tx, {pair: score._asdict() if score else unscored for pair, score in scores.items()})


def apply_threshold(tx: Transaction, threshold: float) -> set[Pair]:
    """The eligible claims."""
    return set(map(tuple, tx.rows("update/apply_threshold", threshold=threshold)))
