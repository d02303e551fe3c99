"""The two ways from a ledger to a tree. In each, Cypher has its say between two pure steps."""

from collections.abc import Mapping, Sequence
from datetime import date

from graphkb.induction import default, further, paper
from graphkb.induction.ledger import Claim, Contribution, Ledger
from graphkb.induction.standing import Choice
from graphkb.model import Pair
from graphkb.store import claims
from graphkb.store import paper as paper_store
from graphkb.store.catalog import State
from graphkb.store.database import Transaction

Graph = Mapping[Pair, paper.Relation]


def by_default(tx: Transaction, state: State, ledger: Ledger, as_of: date) -> Choice:
    """Only the scores that changed are written."""
    threshold = state.settings.threshold
    scores = default.weigh(ledger, as_of, state.settings, state.weights)
    ledger.claims |= {pair: Claim() for pair in scores if pair not in ledger.claims}
    unscored, changed = [], {}
    for pair, claim in ledger.claims.items():
        score = scores.get(pair)
        if score != claim.score or not score:
            claim.score, mark = score, score.mark(threshold) if score else None
            if mark != claim.mark:
                unscored += [pair] if claim.mark is None else []
                changed[pair], claim.mark = claim, mark
    claims.add(tx, [*unscored, *ledger.pins.items()])
    claims.apply_threshold(tx, changed, threshold, pack=ledger.names.is_long)
    eligible = {pair for pair, claim in ledger.claims.items() if claim.eligible}
    allowed = set(eligible)
    while True:
        parents = default.choose(ledger, scores, allowed, threshold)
        if not (barred := further.against_the_given(ledger, parents)):
            return Choice(eligible, parents)
        allowed -= barred


def by_the_paper(
    tx: Transaction, state: State, ledger: Ledger, as_of: date, changes: Sequence[Contribution]
) -> tuple[Graph, Graph]:
    """The weighted graph and its tree. Relations far below the threshold are not worth a node."""
    batch = [(change.published, news) for change in changes if (news := change.news())]
    table = paper.new_relations(ledger, batch, as_of, state.settings)
    near = table.values @ list(state.weights.values()) > state.settings.threshold / 2
    new = {pair: table.values[n].tolist() for n, pair in enumerate(table.pairs) if near[n]}
    graph = paper_store.update_graph(tx, state, new)
    tree = paper.next_tree(ledger, graph, state.settings.threshold)
    paper_store.keep_only(tx, graph, tree)
    return graph, tree
