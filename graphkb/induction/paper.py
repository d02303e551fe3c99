"""The paper's method: equations 1 to 5, and steps 3 and 4 of Algorithm 1."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from math import exp, log1p
from statistics import fmean
from typing import NamedTuple

import numpy as np

from graphkb.induction.ledger import Ledger
from graphkb.induction.pruning import prune
from graphkb.induction.standing import Outcome, Standing, Stored, by_decision
from graphkb.induction.subsumption import paper_scs
from graphkb.induction.table import Table
from graphkb.induction.weights import PAPER_SIGNALS
from graphkb.model import UNDATED, Findings, Pair
from graphkb.model.settings import Settings

_SIWN = ("head word", "word inclusion", "wordnet")
_SCALE = 10**6
ROOT_WEIGHT = 1.0


class Relation(NamedTuple):
    """An edge of the weighted graph, as Cypher left it."""

    weight: float
    eligible: bool
    basis: str
    signals: Sequence[float] | None


def contribution(day: date, as_of: date, settings: Settings) -> float:
    """Equation 1. Without decay every sentence counts 1."""
    if not settings.half_life_days:
        return 1.0
    return settings.xi * exp(-settings.xi * (as_of - day).days / settings.unit_days)


def lsp(forward: Sequence[date], backward: int, as_of: date, settings: Settings) -> float:
    """Equation 2, with ln(1 + x) for each logarithm so that one sighting counts."""
    if not forward:
        return 0.0
    mean = fmean(contribution(day, as_of, settings) for day in forward)
    return log1p(len(forward)) / (1 + log1p(backward)) * mean


def new_relations(
    ledger: Ledger, batch: Iterable[tuple[date, Findings]], as_of: date, settings: Settings
) -> Table:
    """The three scores of equation 5, from one revision's documents alone.

    SIWN needs no document, so it counts whenever the child is mentioned, or there are no documents.
    So do statements from outside, since the paper searches the web anew for each update.
    """
    fresh, stated, news = Ledger(ledger.root, ()), defaultdict(list), set()
    for published, findings in batch:
        fresh.count(as_of if published == UNDATED else published, findings)
        for said in findings.statements:
            if findings.outside:
                news.add(said.child)
            elif said.stance == "asserted" and said.date <= as_of:
                stated[said.child, said.parent].append(said.date)
    current = {term for term, profile in fresh.profiles.items() if profile.days}
    by_name = {
        pair for pair, claim in ledger.claims.items()
        if any(signal in claim.names for signal in _SIWN)
        and (pair[0] in current or not ledger.documents)
    }  # fmt: skip
    current |= {term for term in news if ledger.profiles[term].days or not ledger.documents}
    for pair, claim in ledger.claims.items():
        if claim.tally.outside and pair[0] in current:
            stated[pair] += claim.tally.outside_days(as_of)
    together = {(c, k[1:]) for c, p in fresh.profiles.items() for k in p.links if k[0] == "&"}
    apart = {entry.id for entry in ledger.entries if entry.origin == "apart"}
    pairs = sorted(
        p
        for p in {*stated, *by_name, *together}
        if p[0] != ledger.root and len({term in apart for term in p}) == 1
    )
    rows = [
        (
            _scs(fresh, pair, as_of, settings),
            lsp(stated.get(pair, ()), len(stated.get(pair[::-1], ())), as_of, settings),
            float(pair in by_name),  # equation 4
        )
        for pair in pairs
    ]
    used = np.array([settings.uses(kind) for kind in PAPER_SIGNALS.values()])
    return Table(pairs, np.array(rows).reshape(-1, 3) * used, {})


def _scs(batch: Ledger, pair: Pair, as_of: date, settings: Settings) -> float:
    """Equation 3."""
    score, *corpora = paper_scs(*(batch.profiles[term].contexts for term in pair))
    if not score:
        return 0.0
    return score * sum(
        fmean(contribution(date.fromordinal(day), as_of, settings) for day in days)
        for days in corpora
    )


def next_tree(
    ledger: Ledger, graph: Mapping[Pair, Relation], threshold: float
) -> dict[Pair, Relation]:
    known, rejected = ledger.names.row.keys(), ledger.ruling.rejected
    allowed = {p: r.weight for p, r in graph.items() if known >= set(p) and p not in rejected}
    allowed = ledger.with_pins(allowed)
    kept = {pair for pair in allowed if pair[0] in ledger.pins or graph[pair].eligible}
    return {
        pair: graph[pair]._replace(weight=weight) if pair in kept else _unstated(weight)
        for pair, weight in filter_and_prune(allowed, kept, ledger.root, rejected).items()
        if pair[0] not in ledger.pins
    } | dict.fromkeys(ledger.pins.items(), Relation(threshold + 1, True, "pinned", None))


def _unstated(weight: float) -> Relation:
    return Relation(weight, True, "attached" if weight == ROOT_WEIGHT else "lifted", None)


def outcome(
    ledger: Ledger, graph: Mapping[Pair, Relation], tree: Mapping[Pair, Relation],
    stored: Mapping[str, Stored], threshold: float,
) -> Outcome:  # fmt: skip
    now = dict.fromkeys(stored, Standing()) | {ledger.root: Standing("root", basis="root")}
    for (child, parent), (weight, _, basis, signals) in tree.items():
        confidence = round(weight / (weight + threshold), 6)
        now[child] = Standing(
            "placed", parent, confidence, basis, weight, signals=tuple(signals or ())
        )

    def reason(edge: Pair) -> str:
        held = edge in graph and graph[edge].eligible and edge[0] in ledger.names.row
        return "outranked" if held and now[edge[1]].status != "absent" else "faded"

    edges = [(term, before.parent) for term, before in stored.items() if before.parent]
    return Outcome(now, {edge[0]: by_decision(ledger, edge) or reason(edge) for edge in edges})


def filter_and_prune(
    graph: Mapping[Pair, float], kept: Collection[Pair], root: str, barred: Collection[Pair] = ()
) -> dict[Pair, float]:
    """The next taxonomy, from the weighted graph and those of its edges that met the threshold.

    What ends up with no parent is attached to the root, which replaces lines 17 to 23.
    """
    heirs = _heirs(graph, kept)
    edges: dict[Pair, float] = {}
    for child, parent in sorted(kept):
        above, passed = parent, set()
        while above in heirs and above not in passed:  # step 3: lift a deleted term's children
            passed.add(above)
            above = heirs[above]
        if above != child and above not in heirs and (child, above) not in barred:
            edges[child, above] = max(graph[child, parent], edges.get((child, above), 0))
    edges |= {pair: ROOT_WEIGHT for pair in edges if pair[1] == root}
    parents = prune({pair: round(weight * _SCALE) for pair, weight in edges.items()})
    vertices = {term for pair in graph for term in pair} - heirs.keys() - {root}
    tree = {(term, parents.get(term, root)) for term in vertices}
    return {pair: edges.get(pair, ROOT_WEIGHT) for pair in sorted(tree) if pair not in barred}


def _heirs(graph: Mapping[Pair, float], kept: Collection[Pair]) -> dict[str, str]:
    """Each term that lost its last parent to the threshold, with the heaviest that it had."""
    placed = {child for child, _ in kept}
    lost = sorted((weight, pair) for pair, weight in graph.items() if pair[0] not in placed)
    return {child: parent for _, (child, parent) in lost}
