"""What a person's own edges say about the terms that are like theirs."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TypeAlias

from scipy import sparse

from graphkb.induction.ledger import Ledger
from graphkb.model import Pair
from graphkb.vocabulary.nearest import Rows

Matrix: TypeAlias = sparse.csr_array
_NEAREST = 20
_PROPOSED = 0.05
_AGREEING = 3  # pins to one parent, from which each counts in full. One may be an exception


class Teaching:
    """Matrices have a row for each child, and a column for each parent.

    `placed` are the pins and the starting taxonomy's edges, and `examples` those that teach.
    `rejected` are the rejections, and the guesses that such a pin has overruled.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._names, pins = ledger.names, ledger.pins
        curated = [pair for pair in ledger.curated if pair[0] not in pins]
        self.placed = self._edges([*pins.items(), *curated])
        first = {e.id: e.guesses[0][0] for e in ledger.entries if e.guesses and e.id in pins}
        lessons = _corrections(ledger, first)
        taught = self._edges(lessons.items())
        trust = (taught.sum(axis=0) / _AGREEING).clip(max=1)
        self.examples = self._edges(curated) + Matrix(taught * trust)
        overruled = {(c, first[c]) for c in lessons if first.get(c, pins[c]) != pins[c]}
        self.rejected = self._edges(sorted(ledger.ruling.rejected | overruled))
        self.children = self.examples.sum(axis=0)
        self.part = self.examples.nnz / len(self._names.ids)

    def _edges(self, pairs: Iterable[Pair]) -> Matrix:
        row = self._names.row
        return self._names.matrix((row[c], row[p], 1.0) for c, p in pairs if c in row and p in row)

    def proposed(self) -> tuple[Rows, Rows]:
        """Children, each with a parent that terms like it were given."""
        children, parents = ((self.neighbours + self.guessed_alike) > _PROPOSED).nonzero()
        return children, parents

    @cached_property
    def neighbours(self) -> Matrix:
        return self.by_neighbours(self.examples)

    def by_neighbours(self, edges: Matrix) -> Matrix:
        """How far the terms with the most similar names have these edges."""
        return _vote(self._near @ edges, 0.3) if edges.nnz else edges

    @cached_property
    def guessed_alike(self) -> Matrix:
        """The same of the examples, for the terms that the placement model puts in one place."""
        guesses, edges = self._names.guesses, self.examples
        return _vote(guesses @ (guesses.T @ edges), 0.3) if edges.nnz else edges

    @cached_property
    def _near(self) -> Matrix:
        near = self._names.ranks.copy()
        near.data = (near.data <= _NEAREST) / near.data
        near.eliminate_zeros()
        return near


def _corrections(ledger: Ledger, guesses: Mapping[str, str]) -> dict[str, str]:
    """The pins that are news. One that accepts what was guessed or stated is not, nor is the root.

    A few of those would draw every term to the parents that happened to be reviewed first.
    """
    pins, most = ledger.pins, Counter[str]()
    for (child, _), claim in ledger.claims.items() if pins else ():
        if child in pins:
            most[child] = max(most[child], claim.tally.all_votes)

    def is_stated(edge: Pair) -> bool:
        return edge in ledger.claims and 0 < ledger.claims[edge].tally.all_votes == most[edge[0]]

    return {
        child: parent
        for child, parent in pins.items()
        if parent not in (ledger.root, guesses.get(child)) and not is_stated((child, parent))
    }


def _vote(weights: Matrix, doubt: float) -> Matrix:
    return Matrix(sparse.diags_array(1 / (weights.sum(axis=1) + doubt)) @ weights)
