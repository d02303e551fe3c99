"""Reads the ledger, and writes what documents changed of the terms' counts."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import msgspec

from graphkb.induction.ledger import Ledger, Profile
from graphkb.induction.tree import Activity
from graphkb.model import Ruled
from graphkb.store import claims, decisions, terms
from graphkb.store.catalog import State
from graphkb.store.database import Transaction
from graphkb.store.paging import write_pages
from graphkb.vocabulary.ruling import Ruling


class _Stored(msgspec.Struct):
    days: list[tuple[int, int, int]]  # each with its documents and attention
    links: dict[str, int]
    contexts: list[tuple[tuple[str, str, int], int]]


def read(
    tx: Transaction, state: State, log: Sequence[Ruled] | None = None,
    *, scores: bool = True, profiles: bool = True,
) -> Ledger:  # fmt: skip
    """Whoever is about to weigh the claims has no use for their `scores`."""
    ruling = Ruling(decisions.log(tx) if log is None else log)
    with ThreadPoolExecutor(1) as beside:  # the server reads on while one part is taken apart
        parts = deque([
            beside.submit(tx.rows, "read/entries", vectors=True),
            beside.submit(tx.rows, "read/claims", scores=scores),
            # Last, as `write_profiles` explains.
            beside.submit(lambda: tx.rows("read/profiles") if profiles else []),
        ])  # fmt: skip
        entries = terms.from_rows(parts.popleft().result()).current
        ledger = Ledger(state.root_id, entries, state.documents, state.mentioning, ruling)
        ledger.claims = claims.from_rows(parts.popleft().result())
        ledger.profiles.update((term, _decode(counts)) for term, counts in parts.pop().result())
    return ledger


def _decode(counts: str) -> Profile:
    stored = msgspec.json.decode(counts, type=_Stored)
    return Profile(
        Counter({day: count for day, count, _ in stored.days}),
        Counter({day: attention for day, _, attention in stored.days}),
        Counter(stored.links),
        Counter(dict(stored.contexts)),
    )


def write_mentions(
    tx: Transaction, profiles: Mapping[str, Profile], activity: Mapping[str, Activity]
) -> None:
    rows = [
        {
            "id": term,
            "documents": profile.documents,
            "first_seen": profile.first_seen,
            "last_seen": activity[term].last,
            "mentions": activity[term].mentions,
        }
        for term, profile in profiles.items()
    ]
    write_pages(tx, "update/set_mentions", rows)


def write_profiles(tx: Transaction, profiles: Mapping[str, Profile]) -> None:
    """Do this last. Once Neo4j 5 has read a long string, each list of numbers costs it as much."""
    rows = ({"id": term, "counts": _encode(profile)} for term, profile in profiles.items())
    write_pages(tx, "update/set_profiles", rows)


def _encode(profile: Profile) -> str:
    days = [(day, count, profile.attention[day]) for day, count in profile.days.items()]
    stored = _Stored(days, dict(profile.links), list(profile.contexts.items()))
    return msgspec.json.encode(stored).decode()
