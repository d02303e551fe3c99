"""Reads and writes the ledger, and has Cypher decay, score and filter it."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from graphkb.induction.ledger import Claim, Ledger, Profile
from graphkb.induction.standing import Score
from graphkb.induction.votes import Ballot, Tally
from graphkb.induction.weights import DIRECT, SIGNALS
from graphkb.model import UNDATED, Pair
from graphkb.store import decisions
from graphkb.store.catalog import State
from graphkb.store.database import Row, Transaction
from graphkb.store.terms import entries, set_claims
from graphkb.vocabulary.ruling import Ruling


def day_or_none(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def read_ledger(tx: Transaction, state: State) -> Ledger:
    ledger = Ledger(
        state.root_id, entries(tx, vectors=True), state.documents, Ruling(decisions.log(tx))
    )
    for child, parent, names, *counted, signals, veto in tx.rows("read/claims"):
        votes, support, last, denied, patterns, published, doubts, outside = counted
        stated, seen = day_or_none(last), day_or_none(published)
        tally = Tally(
            votes,
            support,
            stated,
            denied,
            json.loads(patterns or "{}"),
            seen,
            doubts,
            tuple(map(date.fromisoformat, outside)),
        )
        ledger.claims[child, parent] = Claim(json.loads(names or "{}"), tally, signals, veto)
    for term, counts in tx.rows("read/profiles"):  # last, as `write_profiles` explains
        ledger.profiles[term] = _decode(counts)
    return ledger


def _encode(profile: Profile) -> str:
    days = [(day, count, profile.attention[day]) for day, count in profile.days.items()]
    counts = {"days": days, "links": profile.links, "contexts": list(profile.contexts.items())}
    return json.dumps(counts, separators=(",", ":"))


def _decode(text: str) -> Profile:
    counts = json.loads(text)
    return Profile(
        Counter({day: count for day, count, _ in counts["days"]}),
        Counter({day: attention for day, _, attention in counts["days"]}),
        Counter(counts["links"]),
        Counter({tuple(context): count for context, count in counts["contexts"]}),
    )


def write_mentions(
    tx: Transaction, profiles: Mapping[str, Profile], half_life_days: float | None
) -> None:
    rows = [
        {
            "id": term,
            "documents": profile.documents,
            "first_seen": profile.first_seen,
            "last_seen": profile.last_seen,
            **dict.fromkeys(("mentions", "mentions_then"), profile.mentions_then(half_life_days)),
        }
        for term, profile in profiles.items()
    ]
    tx.write("update/set_mentions", rows)


def write_profiles(tx: Transaction, profiles: Mapping[str, Profile]) -> None:
    """Do this last. Once Neo4j 5 has read a long string, each list of numbers costs it as much."""
    rows = [{"id": term, "counts": _encode(profile)} for term, profile in profiles.items()]
    tx.write("update/set_profiles", rows)


def read_ballots(tx: Transaction, pairs: Iterable[Pair]) -> dict[Pair, list[Ballot]]:
    day = date.fromisoformat
    return {
        (child, parent): [
            Ballot(day(b[0]), b[1], b[2], day_or_none(b[3]) or UNDATED, *b[4:]) for b in ballots
        ]
        for (child, parent), ballots in tx.rows("read/ballots", pairs=sorted(pairs))
    }


def write_tallies(tx: Transaction, tallies: Mapping[Pair, Tally]) -> None:
    set_claims(tx, {pair: _properties(tally) for pair, tally in tallies.items()})


def _properties(tally: Tally) -> Row:
    patterns, outside = json.dumps(tally.patterns), tally.outside or None
    return vars(tally) | {"support": tally.support_then, "patterns": patterns, "outside": outside}


def write_signals(tx: Transaction, claims: Mapping[Pair, Claim]) -> None:
    unscored = {"confidence": None, "basis": None}
    set_claims(tx, {
        pair: {"signals": claim.signals, "veto": claim.veto, **({} if claim.signals else unscored)}
        for pair, claim in claims.items()
    })  # fmt: skip


def decay(tx: Transaction, state: State) -> None:
    if half_life := state.settings.half_life_days:
        tx.run("update/decay_terms", half_life=half_life)
        tx.run("update/decay_claims", half_life=half_life)
        tx.run("update/decay_edges", half_life=half_life, since=state.as_of)


def columns(state: State) -> list[int]:
    """Where each of the taxonomy's own signals is in a table of all."""
    return [SIGNALS[name].column for name in state.weights]


def score(tx: Transaction, state: State, changed: Sequence[Pair]) -> dict[Pair, Score]:
    """Score the claims whose signals changed, apply the threshold, and return all scores."""
    kinds = [SIGNALS[name].kind for name in state.weights]
    bases = [
        {
            "name": kind,
            "direct": kind in DIRECT,
            "signals": [n for n, k in enumerate(kinds) if k == kind],
        }
        for kind in dict.fromkeys(kinds)
        if kind != "prior"
    ]
    tx.run("update/score_claims", pairs=changed, weights=list(state.weights.values()), bases=bases)
    tx.run("update/apply_threshold", threshold=state.settings.threshold)
    return scores(tx)


def scores(tx: Transaction) -> dict[Pair, Score]:
    return {(child, parent): Score(*rest) for child, parent, *rest in tx.rows("read/scores")}
