"""What a person's own edges say about the terms that are like theirs."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

from scipy import sparse

from graphkb.induction.ledger import Ledger
from graphkb.model import Pair

Matrix: TypeAlias = sparse.csr_array
_NEAREST = 20
_PROPOSED = 0.05


class Teaching:
    """Matrices have a row for each child, and a column for each parent.

    `placed` are the pins and the starting taxonomy's edges, and `rejected` the rejections
    and the guesses that a pin has overruled.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._names, pins = ledger.names, ledger.pins
        curated = (pair for pair in ledger.curated if pair[0] not in pins)
        self.placed = self._edges([*pins.items(), *curated])
        first = ((e.id, e.guesses[0][0]) for e in ledger.entries if e.guesses and e.id in pins)
        overruled = {(child, guess) for child, guess in first if guess != pins[child]}
        self.rejected = self._edges(sorted(ledger.ruling.rejected | overruled))
        self.children = self.placed.sum(axis=0)
        self.part = self.placed.nnz / len(self._names.ids)

    def _edges(self, pairs: Iterable[Pair]) -> Matrix:
        row = self._names.row
        return self._names.matrix((row[c], row[p], 1.0) for c, p in pairs if c in row and p in row)

    def proposed(self) -> Iterable[tuple[int, int]]:
        """Children, each with a parent that terms like it were given."""
        likely = (self.by_neighbours(self.placed) + self.by_guesses(self.placed)) > _PROPOSED
        return zip(*(rows.tolist() for rows in likely.nonzero()), strict=True)

    def by_neighbours(self, edges: Matrix) -> Matrix:
        """How far the terms with the most similar names have these edges."""
        return _vote(self._near @ edges, 0.3) if edges.nnz else edges

    def by_guesses(self, edges: Matrix) -> Matrix:
        """The same, for the terms that the placement model would have put in the same place."""
        guesses = self._names.guesses
        return _vote(guesses @ (guesses.T @ edges), 0.3) if edges.nnz else edges

    @cached_property
    def _near(self) -> Matrix:
        nearest = enumerate(self._names.nearest)
        return self._names.matrix(
            (child, term, 1 / rank)
            for child, near in nearest
            for rank, term in enumerate(near[:_NEAREST], 1)
        )


def _vote(weights: Matrix, doubt: float) -> Matrix:
    return Matrix(sparse.diags_array(1 / (weights.sum(axis=1) + doubt)) @ weights)
