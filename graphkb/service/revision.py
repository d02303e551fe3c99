"""One revision, in one transaction."""

import uuid
from collections import Counter
from collections.abc import Mapping
from datetime import date

from graphkb.errors import BusyError
from graphkb.induction.ledger import Ledger, Profile
from graphkb.induction.votes import tally
from graphkb.service.methods import METHODS, Draft, Outcome, stated_pairs
from graphkb.store import catalog, documents, edges, sums
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction

_Kept = dict[tuple[int, str], Ledger]  # by revision and premises


class Reviser:
    """Records the revisions of one run. It keeps the ledger between them to spare reading it."""

    def __init__(self, database: Database, state: State) -> None:
        self._database = database
        self._state = state
        self._kept: _Kept = {}

    def revise(self, as_of: date) -> bool:
        """Advance to a date. False if there was nothing to record."""
        token = uuid.uuid4().hex
        done = catalog.locked(
            self._database, self._state, lambda tx, state: self._attempt(tx, state, as_of, token)
        )
        self._kept = done or {}
        return done is not None

    def _attempt(self, tx: Transaction, state: State, as_of: date, token: str) -> _Kept | None:
        # An attempt that fails has changed the ledger, so none may find it again.
        ledger = self._kept.pop((state.revision, state.premises), None)
        as_of = max(as_of, state.as_of or as_of)  # another writer may have gone ahead
        tx.scope.update(as_of=as_of, revision=state.revision + 1, token=token)
        if edges.is_recorded(tx):
            return {}
        if state.stale_words:
            raise BusyError("Another run is changing this taxonomy's terms. Try again after it.")
        leaving, arriving = documents.take_out(tx), documents.take_in(tx)
        news = leaving or arriving or state.premises != state.revised_with
        if as_of == state.as_of and not news:
            return None
        draft = Draft(tx, state, as_of, ledger or sums.read_ledger(tx, state), leaving, arriving)
        profiles = _count_mentions(draft)
        _count_votes(draft)
        sums.decay(tx, state)
        stored = edges.read_terms(tx)
        outcome = METHODS[state.settings.method](draft, stored)
        _move_edges(tx, stored, outcome)
        _record(draft, stored, outcome)
        sums.write_profiles(tx, profiles)
        return {(state.revision + 1, state.premises): draft.ledger}


def _count_mentions(draft: Draft) -> dict[str, Profile]:
    terms: set[str] = set()
    for sign, batch in ((-1, draft.leaving), (1, draft.arriving)):
        for document in batch:
            draft.ledger.count(document.published, document.findings, sign)
            terms.update(
                document.findings.mentions, (term for term, _, _ in document.findings.contexts)
            )
    profiles = {term: draft.ledger.profiles[term] for term in terms}
    sums.write_mentions(draft.tx, profiles, draft.state.settings.half_life_days)
    return profiles


def _count_votes(draft: Draft) -> None:
    """A claim that a document touches is tallied again from all its evidence."""
    touched = stated_pairs(draft.leaving) | stated_pairs(draft.arriving)
    draft.add_claims(touched)
    documents.add_evidence(draft.tx, draft.arriving)
    half_life = draft.state.settings.half_life_days
    tallies = {
        p: tally(cast, half_life) for p, cast in sums.read_ballots(draft.tx, touched).items()
    }
    for pair, counted in tallies.items():
        draft.ledger.claims[pair].tally = counted
    sums.write_tallies(draft.tx, tallies)


def _move_edges(tx: Transaction, stored: Mapping[str, edges.StoredTerm], outcome: Outcome) -> None:
    moved = {
        t: now.parent for t, now in outcome.standings.items() if now.parent != stored[t].parent
    }
    ended = {term: outcome.reasons[term] for term in moved if stored[term].parent}
    edges.move_edges(tx, ended, {term: parent for term, parent in moved.items() if parent})


def _record(draft: Draft, stored: Mapping[str, edges.StoredTerm], outcome: Outcome) -> None:
    state, now = draft.state, outcome.standings
    marks = {term: now[term].mark(draft.as_of, state.settings.half_life_days) for term in now}
    statuses = Counter(standing.status for standing in now.values())
    known = filter(None, (state.first_published, state.last_published))
    days = [
        *known,
        *(document.published for document in draft.arriving if not document.findings.outside),
    ]
    totals = {
        "documents": draft.ledger.documents,
        "revised_with": state.premises,
        "placed": statuses["placed"],
        "unplaced": statuses["unplaced"],
        "first_published": min(days, default=None),
        "last_published": max(days, default=None),
    }
    readings = {
        term: (now[term], mark) for term, mark in marks.items() if mark != stored[term].mark
    }
    edges.record(draft.tx, readings, totals)
