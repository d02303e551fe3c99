"""Sparse counts from rows to other things, and the sums that the signs are made of."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graphkb.vocabulary.nearest import Floats, Rows


@dataclass(frozen=True)
class Links:
    """From some of `size` rows to other things, with counts. The rows are in order."""

    rows: Rows
    others: Rows
    counts: NDArray[np.int32]
    size: int

    def __getitem__(self, kept: Rows | NDArray[np.bool_]) -> "Links":
        return Links(self.rows[kept], self.others[kept], self.counts[kept], self.size)

    def sum(self, values: ArrayLike | None) -> Floats:
        """For each row, over its links. With no values, it counts them."""
        return np.bincount(self.rows, values, self.size).astype(float)

    def towards(self, values: ArrayLike) -> Floats:
        """The same for the links that end at each row."""
        weights = np.broadcast_to(values, len(self.rows))
        return np.bincount(self.others, weights, self.size).astype(float)

    def mean(self, values: Floats) -> Floats:
        """It leans towards 0 where there are few links."""
        return np.asarray(self.sum(self.weights * values) / (self.weight + 1))

    def affinity(self, sure: Floats) -> Floats:
        """For each link, the share of members among the other rows that link to the same thing."""
        own = sure[self.rows]
        return np.asarray((np.bincount(self.others, own)[self.others] - own) / (self.sharing + 1))

    def only(self, rows: Rows) -> "Links":
        """Those of some rows. Their `sharing` still counts all."""
        first = self.rows.searchsorted(rows)
        kept = ranges(first, self.rows.searchsorted(rows, "right") - first)
        some = self[kept]
        vars(some)["sharing"] = self.sharing[kept]
        return some

    def max(self, values: ArrayLike) -> Floats:
        most = np.zeros(self.size)
        np.maximum.at(most, self.rows, values)
        return most

    def of(self, row: int) -> dict[int, int]:
        span = slice(*self.rows.searchsorted([row, row + 1]))
        return dict(zip(self.others[span].tolist(), self.counts[span].tolist(), strict=True))

    def to(self, other: int) -> dict[int, int]:
        found = self[self.others == other]
        return dict(zip(found.rows.tolist(), found.counts.tolist(), strict=True))

    @cached_property
    def weights(self) -> Floats:
        """A repeated text counts for little more than one."""
        return np.asarray(1 + np.log(self.counts))

    @cached_property
    def weight(self) -> Floats:
        return self.sum(self.weights)

    @cached_property
    def sharing(self) -> NDArray[np.intp]:
        """For each link, how many rows have a link to the same thing."""
        return np.bincount(self.others)[self.others]


def best(values: Floats, most: int) -> Rows:
    """The rows of the highest values above 0, in order."""
    rows = np.flatnonzero(values > 0)
    return np.sort(rows[np.argsort(-values[rows].round(9), kind="stable")[:most]])


def ranges(starts: Rows, sizes: Rows) -> Rows:
    return np.asarray(np.repeat(starts - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum()))
