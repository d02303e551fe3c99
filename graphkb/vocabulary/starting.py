"""A starting taxonomy, as people's decisions leave it."""

from collections.abc import Sequence

from graphkb.model import Entry, Pair, Term
from graphkb.vocabulary.identity import identified
from graphkb.vocabulary.linking import rehung
from graphkb.vocabulary.ruling import Ruling


def with_ids(listed: Sequence[Term], known: Sequence[Entry], ruling: Ruling) -> list[Entry]:
    """The terms as they were listed, whatever was decided about them since."""
    return identified(listed, [*ruling.named.values(), *known])


def heirs(ruling: Ruling) -> dict[str, str | None]:
    """Each term that has gone, with the one that stands for it if there is any."""
    return {
        term: None if (heir := ruling.heir(term)) in ruling.gone else heir for term in ruling.gone
    }


def given_edges(
    edges: Sequence[Pair], listed: Sequence[Term], wanted: Sequence[Entry], ruling: Ruling
) -> list[Pair]:
    """From the names in the starting taxonomy to those of the `wanted` terms."""
    if not (edges and ruling.in_force):
        return list(edges)
    id = {entry.name: entry.id for entry in with_ids(listed, wanted, ruling)}
    name = {entry.id: entry.name for entry in wanted}
    # A rebuild in format 1 could drop a term from the list, and keep its edges.
    known = ((id[child], id[parent]) for child, parent in edges if child in id and parent in id)
    moved = rehung(known, heirs(ruling))
    return [(name[child], name[parent]) for child, parent in moved]
