"""The Cypher half of Algorithm 1."""

from collections.abc import Mapping, Sequence

from graphkb.induction.paper import Relation
from graphkb.induction.weights import PAPER_SIGNALS
from graphkb.model import Pair
from graphkb.store import claims
from graphkb.store.catalog import State
from graphkb.store.database import Transaction


def start_with(tx: Transaction, state: State, edges: Sequence[Pair]) -> None:
    """H1. Its edges weigh τ + 1, as true pairs do in section 4.2.3."""
    given = {"score": state.settings.threshold + 1, "basis": "starting taxonomy"}
    claims.change(tx, {edge: given for edge in edges if edge[0] != state.root_id})


def update_graph(
    tx: Transaction, state: State, new: Mapping[Pair, Sequence[float]]
) -> dict[Pair, Relation]:
    """Decay the last taxonomy, add the new relations, and apply the threshold."""
    root, threshold = state.root_id, state.settings.threshold
    if half_life := state.settings.half_life_days:
        tx.run(
            "update/paper_decay",
            root=root,
            since=state.as_of or tx.scope["as_of"],
            half_life=half_life,
        )
    claims.add(tx, new)
    tx.write(
        "update/paper_add",
        [{"child": c, "parent": p, "signals": signals} for (c, p), signals in new.items()],
        weights=list(state.weights.values()),
        bases=list(PAPER_SIGNALS.values()),
        threshold=threshold,
    )
    rows = tx.rows("update/paper_threshold", root=root, threshold=threshold)
    return {(child, parent): Relation(*rest) for child, parent, *rest in rows}


def keep_only(
    tx: Transaction, graph: Mapping[Pair, Relation], tree: Mapping[Pair, Relation]
) -> None:
    """The paper carries only the pruned tree into its next update."""
    gone = {pair: {"score": None, "eligible": False} for pair in graph if pair not in tree}
    made = {
        pair: {"score": edge.weight, "eligible": True, "basis": edge.basis, "signals": edge.signals}
        for pair, edge in tree.items()
        if graph.get(pair) != edge
    }
    claims.change(tx, {**gone, **made})
