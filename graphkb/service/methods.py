"""The two ways from a revision's facts to its tree. All else in a revision is common to both."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import log
from typing import NamedTuple

from graphkb.induction import paper
from graphkb.induction.ledger import Claim, Ledger
from graphkb.induction.signals import candidate_signals
from graphkb.induction.standing import Score, Standing, by_decision, reason_for_end, standings
from graphkb.induction.table import Table
from graphkb.induction.tree import Activity, choose_parents, grow
from graphkb.model import Pair
from graphkb.model.settings import decay
from graphkb.store import documents, sums, terms
from graphkb.store import paper as paper_store
from graphkb.store.catalog import State
from graphkb.store.database import Transaction
from graphkb.store.documents import Counted
from graphkb.store.edges import StoredTerm
from graphkb.store.paper import Relation

_PINNED = 1e6
_NEAR = 1.0  # in log-odds: a claim with no evidence is stored only if it comes this near


@dataclass(frozen=True)
class Draft:
    """A revision in the making."""

    tx: Transaction
    state: State
    as_of: date
    ledger: Ledger
    leaving: Sequence[Counted]
    arriving: Sequence[Counted]

    def add_claims(self, pairs: Iterable[Pair]) -> None:
        fresh = [pair for pair in pairs if pair not in self.ledger.claims]
        self.ledger.claims.update({pair: Claim() for pair in fresh})
        terms.add_claims(self.tx, {pair: {} for pair in fresh})


class Outcome(NamedTuple):
    """Where every term stands, and for each stored edge why it would have ended."""

    standings: Mapping[str, Standing]
    reasons: Mapping[str, str]


def stated_pairs(batch: Iterable[Counted]) -> set[Pair]:
    return {(said.child, said.parent) for d in batch for said in d.findings.statements}


def by_default(draft: Draft, stored: Mapping[str, StoredTerm]) -> Outcome:
    ledger = draft.ledger
    table = candidate_signals(ledger, draft.state.settings)
    scores = _score(draft, table)
    eligible = {pair: score.confidence for pair, score in scores.items() if score.eligible}
    pins = list(ledger.pins.items())
    draft.add_claims(pins)
    scores |= dict.fromkeys(pins, Score(1.0, True, "pinned"))
    eligible = _with_pins(table.contenders(eligible), ledger)
    parents = choose_parents(eligible, table.margins())
    now = standings(
        ledger,
        grow(parents, _activity(draft, stored)),
        scores,
        as_of=draft.as_of,
        half_life_days=draft.state.settings.half_life_days,
        has_documents=bool(ledger.documents or documents.pending(draft.tx, draft.as_of).first),
    )
    withdrawn = stated_pairs(draft.leaving) - stated_pairs(draft.arriving)
    reasons = {
        term: reason_for_end(ledger, (term, before.parent), now[term], withdrawn)
        for term, before in stored.items()
        if before.parent
    }
    return Outcome(now, reasons)


def _with_pins(weights: Mapping[Pair, float], ledger: Ledger) -> dict[Pair, float]:
    """A pin outweighs all else, so that a cycle through it is cut elsewhere."""
    free = {pair: weight for pair, weight in weights.items() if pair[0] not in ledger.pins}
    return free | dict.fromkeys(ledger.pins.items(), _PINNED)


def _activity(draft: Draft, stored: Mapping[str, StoredTerm]) -> dict[str, Activity]:
    """The starting taxonomy counts as a mention of its terms on the day of the first one of all."""
    activity = {term: found.activity for term, found in stored.items()}
    if given := draft.ledger.given:
        days = (profile.first_seen for profile in draft.ledger.profiles.values())
        start = min(filter(None, days), default=draft.as_of)
        mention = Activity(decay(start, draft.as_of, draft.state.settings.half_life_days), start)
        activity |= {term: activity[term].plus(mention) for term in given}
    return activity


def _score(draft: Draft, table: Table) -> dict[Pair, Score]:
    """Store the signals that changed, and have Cypher score them and apply the threshold."""
    ledger, state = draft.ledger, draft.state
    threshold = state.settings.threshold
    values = table.values[:, sums.columns(state)]
    floor = log(threshold / (1 - threshold)) - _NEAR
    near = (values @ list(state.weights.values())).round(9) >= floor
    stated = {pair for pair, claim in ledger.claims.items() if claim.tally.is_spoken_of}
    wanted = {
        pair: (values[n].tolist(), table.vetoes.get(pair))
        for n, pair in enumerate(table.pairs)
        if near[n] or pair in stated
    }
    draft.add_claims(wanted)
    changed = {}
    for pair, claim in ledger.claims.items():
        if (claim.signals, claim.veto) != (new := wanted.get(pair, (None, None))):
            claim.signals, claim.veto = new
            changed[pair] = claim
    sums.write_signals(draft.tx, changed)
    return sums.score(draft.tx, state, [pair for pair in changed if pair in wanted])


def by_the_paper(draft: Draft, stored: Mapping[str, StoredTerm]) -> Outcome:
    ledger, threshold = draft.ledger, draft.state.settings.threshold
    graph = _updated_graph(draft)
    known, rejected = ledger.names.row.keys(), ledger.ruling.rejected
    allowed = {p: r.weight for p, r in graph.items() if known >= set(p) and p not in rejected}
    allowed = _with_pins(allowed, ledger)
    kept = {pair for pair in allowed if pair[0] in ledger.pins or graph[pair].eligible}
    tree = {
        pair: graph[pair]._replace(weight=weight) if pair in kept else _unstated(weight)
        for pair, weight in paper.filter_and_prune(allowed, kept, ledger.root, rejected).items()
        if pair[0] not in ledger.pins
    } | dict.fromkeys(ledger.pins.items(), Relation(threshold + 1, True, "pinned", None))
    draft.add_claims(tree)
    paper_store.keep_only(draft.tx, graph, tree)
    now = dict.fromkeys(stored, Standing()) | {ledger.root: Standing("root", basis="root")}
    now |= {child: _placed(parent, edge, threshold) for (child, parent), edge in tree.items()}
    reasons = {
        term: by_decision(ledger, (term, parent))
        or ("outranked" if (term, parent) in kept and now[parent].status != "absent" else "faded")
        for term, (_, parent, _) in stored.items()
        if parent
    }
    return Outcome(now, reasons)


def _updated_graph(draft: Draft) -> dict[Pair, Relation]:
    """Steps 1 and 2, and the threshold. Relations far below it are not worth a node."""
    state = draft.state
    batch = [(document.published, document.findings) for document in draft.arriving]
    table = paper.new_relations(draft.ledger, batch, draft.as_of, state.settings)
    near = table.values @ list(state.weights.values()) > state.settings.threshold / 2
    new = {pair: table.values[n].tolist() for n, pair in enumerate(table.pairs) if near[n]}
    draft.add_claims(new)
    return paper_store.update_graph(draft.tx, state, new)


def _placed(parent: str, edge: Relation, threshold: float) -> Standing:
    confidence = round(edge.weight / (edge.weight + threshold), 6)
    signals = tuple(edge.signals or ())
    return Standing("placed", parent, confidence, edge.basis, edge.weight, signals=signals)


def _unstated(weight: float) -> Relation:
    basis = "attached" if weight == paper.ROOT_WEIGHT else "lifted"
    return Relation(weight, True, basis, None)


METHODS = {"default": by_default, "paper": by_the_paper}
