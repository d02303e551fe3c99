"""One revision, in one transaction: load, decide, write."""

import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from graphkb.induction import further, paper, posting
from graphkb.induction.ledger import Contribution, Ledger
from graphkb.induction.signals import SIGNALS
from graphkb.induction.standing import (
    Choice,
    Outcome,
    Stored,
    days_of_rest,
    reason_for_end,
    standings,
)
from graphkb.induction.tree import Activity
from graphkb.induction.weights import choose_weights
from graphkb.language.encoder import load_encoder
from graphkb.language.lexicon import load_lexicon
from graphkb.model import Ruled
from graphkb.model.settings import THRESHOLDS
from graphkb.reading.annotation import EXTRACTOR_VERSION
from graphkb.runtime.encoder import encoder_path
from graphkb.service import methods
from graphkb.service.discovering import open_stock
from graphkb.service.tallies import Tallies
from graphkb.service.vocabulary import Matching
from graphkb.service.workers import Workers
from graphkb.store import catalog, claims, counts, decisions, documents, edges, terms, turnover
from graphkb.store import ledger as ledgers
from graphkb.store.catalog import State
from graphkb.store.database import Database, Row, Transaction
from graphkb.store.history import Reader, consistently
from graphkb.vocabulary.discovery.stock import Stock
from graphkb.vocabulary.preparation import fingerprint
from graphkb.vocabulary.ruling import Ruling

_FORMER_DEFAULT = 0.5  # the threshold of format 1


@dataclass
class _Memory:
    """What one revision of a run leaves to the next, to spare reading and weighing it again."""

    ledger: Ledger
    log: Sequence[Ruled]  # the decisions that the ledger knows
    stock: Stock | None = None
    choice: Choice | None = None
    rest: float = 0  # the days for which time alone will change nothing but the weights


def _remember(tx: Transaction, state: State, memory: _Memory | None = None) -> _Memory:
    """More decisions may come at any moment, so the revision goes by the log that is read here."""
    if memory and len(memory.log) == state.decided:
        return memory
    log = decisions.log(tx)
    if not memory:
        return _Memory(ledgers.read(tx, state, log, scores=False), log)
    return _Memory(memory.ledger.under(Ruling(log)), log, memory.stock)


class Reviser:
    """Records the revisions of one run."""

    def __init__(self, database: Database, state: State, workers: Workers) -> None:
        self._database, self._state, self._workers = database, state, workers
        self._kept: dict[int, _Memory] = {}  # by revision
        self.tallies = Tallies()

    def prepare(self) -> None:
        """Load ahead what the first revision will need, while the workers read."""

        def load(reader: Reader) -> dict[int, _Memory]:
            tx, state = reader.tx, reader.state
            memory = _remember(tx, state)
            if state.settings.discover and state.extractor_version == EXTRACTOR_VERSION:
                memory.stock = open_stock(tx, state.settings)
                load_lexicon()
                if state.settings.uses("similarity"):
                    load_encoder(encoder_path())
            return {state.revision: memory}

        self._kept = consistently(self._database, self._state.name, load)

    def revise(self, as_of: date) -> bool:
        """Advance to a date. False if there was nothing to record."""
        token = uuid.uuid4().hex
        done = catalog.locked(
            self._database, self._state, lambda tx, state: self._attempt(tx, state, as_of, token)
        )
        self._kept = self._kept if done is None else done
        return done is not None

    def _attempt(
        self, tx: Transaction, state: State, as_of: date, token: str
    ) -> dict[int, _Memory] | None:
        as_of = max(as_of, state.as_of or as_of)  # another writer may have gone ahead
        tx.scope.update(as_of=as_of, revision=state.revision + 1, token=token)
        if edges.is_recorded(tx):
            return {}
        due, state = turnover.due(tx), decisions.counted(tx, state)
        if as_of == state.as_of and not any(due) and state.decided == state.revised_with:
            return None
        state = _with_todays_weights(tx, state)
        # An attempt that fails has changed the memory, so none may find it again.
        memory, self._kept = self._kept.get(state.revision), {}
        memory = _remember(tx, state, memory)
        state = replace(state, decided=len(memory.log))
        revision = _Revision(Matching(tx, state, due, self._workers, self.tallies), memory, as_of)
        memory.rest -= (as_of - (state.as_of or as_of)).days
        if memory.rest > 0 and not any(due):
            revision.record_decay()
        else:
            revision.record()
        return {state.revision + 1: memory}


def _with_todays_weights(tx: Transaction, state: State) -> State:
    """Weights from before the placement model go with a confidence on another scale."""
    settings = state.settings
    if settings.method != "default" or state.weights.keys() == SIGNALS.keys():
        return state
    weights = choose_weights(state.weights if state.own_weights else None, settings)
    threshold = (
        THRESHOLDS["default"] if settings.threshold == _FORMER_DEFAULT else settings.threshold
    )
    return catalog.reweigh(tx, state, weights, threshold)


class _Revision:
    def __init__(self, matching: Matching, memory: _Memory, as_of: date) -> None:
        self._matching, self._memory, self._as_of = matching, memory, as_of
        self._tx, self._state = matching.tx, matching.state
        self._half_life = self._state.settings.half_life_days

    def record(self) -> None:
        tx, memory, before = self._tx, self._memory, self._memory.ledger.entries
        only_edges = self._only_edges_were_decided()
        vocabulary = None if only_edges else self._matching.vocabulary(memory.ledger, self._stock)
        if vocabulary:
            memory.ledger = replace(memory.ledger, entries=vocabulary.entries)
        ledger = memory.ledger
        changes, matched = list[Contribution](), set[str]()
        if vocabulary or any(self._matching.due):
            changes, matched = self._matching.contributions(before, ledger.entries)
        self._decay()
        mentioned, restated = posting.post_mentions(ledger, changes), posting.restated(changes)
        cast = claims.read_ballots(tx, restated)
        posting.post_votes(ledger, changes, cast, self._as_of, self._half_life)
        if vocabulary:
            restated |= posting.post_names(ledger, vocabulary.names)
            terms.replace(tx, before, vocabulary.entries)
        claims.write_facts(tx, {pair: ledger.claims[pair] for pair in restated})
        stored = self._with_mentions(mentioned)
        if vocabulary or mentioned or restated:
            memory.choice = None
        self._write_tree(stored, self._decide(changes, stored), changes)
        if vocabulary:
            root = next(entry.name for entry in ledger.entries if entry.id == ledger.root)
            catalog.change(tx, root=root, vocabulary=fingerprint(ledger.entries))
        turnover.write(tx, changes, matched)
        if self._matching.is_upgrade:
            counts.clear(tx)
        if memory.stock:
            counts.write(tx, memory.stock.shelf.take_changes())
        ledgers.write_profiles(tx, {term: ledger.profiles[term] for term in mentioned})

    def record_decay(self) -> None:
        """All that a revision does if no term moves or fades."""
        self._decay()
        edges.record(self._tx, {}, self._totals(self._state.placed, self._state.unplaced))

    def _only_edges_were_decided(self) -> bool:
        """Such decisions leave a list of terms as it is, and it need not be settled again."""
        state, memory = self._state, self._memory
        if state.settings.discover or self._matching.is_upgrade or state.revised_with < 0:
            return False
        known = memory.ledger.names.row
        return all(
            decision.action in ("pin", "reject") and term in known and other in known
            for decision, term, other in memory.log[state.revised_with :]
        )

    def _stock(self) -> Stock:
        memory, settings = self._memory, self._state.settings
        if self._matching.is_upgrade:
            memory.stock = open_stock(None, settings)
        elif memory.stock:
            memory.stock.shelf.fetch = partial(counts.read, self._tx)
        else:
            memory.stock = open_stock(self._tx, settings)
        return memory.stock

    def _decay(self) -> None:
        """Step 1 of Algorithm 1. The revision goes on with what Cypher leaves of the sums."""
        since = self._state.as_of
        if self._half_life and since and since < self._as_of:
            edges.decay(self._tx, since, self._half_life)
            for pair, support in claims.decay(self._tx, since, self._half_life).items():
                claim = self._memory.ledger.claim(pair)
                claim.tally = replace(claim.tally, support=support)

    def _with_mentions(self, mentioned: set[str]) -> dict[str, Stored]:
        """Every term, once those that the documents touched have had their mentions summed anew."""
        profiles = {term: self._memory.ledger.profiles[term] for term in mentioned}
        activity = {
            term: Activity(profile.mentions(self._as_of, self._half_life), profile.last_seen)
            for term, profile in profiles.items()
        }
        ledgers.write_mentions(self._tx, profiles, activity)
        return edges.read_terms(self._tx)

    def _decide(self, changes: Sequence[Contribution], stored: Mapping[str, Stored]) -> Outcome:
        tx, state, memory, as_of = self._tx, self._state, self._memory, self._as_of
        ledger = memory.ledger
        if state.settings.method == "paper":
            graph, tree = methods.by_the_paper(tx, state, ledger, as_of, changes)
            return paper.outcome(ledger, graph, tree, stored, state.settings.threshold)
        # Time alone changes no signal, since rivals' support decays alike.
        memory.choice = memory.choice or methods.by_default(tx, state, ledger, as_of)
        now = standings(
            ledger,
            memory.choice,
            stored,
            as_of=as_of,
            half_life_days=self._half_life,
            has_documents=bool(ledger.documents or self._expects_documents()),
        )
        memory.rest = days_of_rest(ledger, now, stored, as_of, self._half_life)
        withdrawn = posting.withdrawn(changes)
        edges = [(term, before.parent) for term, before in stored.items() if before.parent]
        return Outcome(now, {e[0]: reason_for_end(ledger, e, now[e[0]], withdrawn) for e in edges})

    def _expects_documents(self) -> bool:
        return bool(documents.pending(self._tx, self._as_of).first)

    def _write_further(self, outcome: Outcome, changes: Sequence[Contribution]) -> None:
        ledger, now = self._memory.ledger, outcome.standings
        before = edges.read_further(self._tx)
        after = further.further_parents(ledger, now, self._state.settings)
        over = [edge for edge, _ in before.items() - after.items()]
        withdrawn = posting.withdrawn(changes) if over else set()
        ended = {edge: further.reason_for_end(ledger, edge, now, withdrawn) for edge in over}
        edges.move_further(self._tx, ended, dict(after.items() - before.items()))

    def _write_tree(
        self, stored: Mapping[str, Stored], outcome: Outcome, changes: Sequence[Contribution]
    ) -> None:
        state, ledger, now = self._state, self._memory.ledger, outcome.standings
        moved = {term: now[term].parent for term in now if now[term].parent != stored[term].parent}
        ended = {term: outcome.reasons[term] for term in moved if stored[term].parent}
        edges.move_edges(self._tx, ended, {term: p for term, p in moved.items() if p})
        self._write_further(outcome, changes)
        marks = {term: now[term].mark(self._as_of, self._half_life) for term in now}
        statuses = Counter(standing.status for standing in now.values())
        days = [change.published for change in changes if change.after and not change.after.outside]
        edges.record(
            self._tx,
            {term: (now[term], mark) for term, mark in marks.items() if mark != stored[term].mark},
            self._totals(statuses["placed"], statuses["unplaced"], days),
        )
        catalog.change(
            self._tx,
            mentioning=ledger.mentioning,
            revised_with=state.decided,
            extractor_version=EXTRACTOR_VERSION,
        )

    def _totals(self, placed: int, unplaced: int, published: Sequence[date] = ()) -> Row:
        state = self._state
        days = [*published, *filter(None, (state.first_published, state.last_published))]
        return {
            "documents": self._memory.ledger.documents,
            "decided": state.decided,
            "placed": placed,
            "unplaced": unplaced,
            "first_published": min(days, default=None),
            "last_published": max(days, default=None),
        }
