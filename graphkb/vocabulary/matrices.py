"""Values about pairs of terms, with a row for each child and a column for each parent."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from graphkb.model import Entry
from graphkb.vocabulary.nearest import Floats, Rows

_BLOCK = 200_000  # pairs at a time


def pair_matrix(
    values: Iterable[tuple[int, int, float]], terms: int, width: int | None = None
) -> sparse.csr_array:
    """From the rows of a child and a parent, each with a value. Other columns have a `width`."""
    rows, columns, found = np.fromiter(chain.from_iterable(values), float).reshape(-1, 3).T
    shape = terms, terms if width is None else width
    return sparse.csr_array((found, (rows.astype(np.int32), columns.astype(np.int32))), shape)


def ranks_of(entries: Sequence[Entry], row: Mapping[str, int]) -> sparse.csr_array:
    """The place of each among a term's nearest, from 1."""
    sizes = [len(entry.near) for entry in entries]
    starts = np.cumsum([0, *sizes], dtype=np.int32)
    near = np.fromiter(map(row.__getitem__, chain.from_iterable(e.near for e in entries)), np.int32)
    ranks = np.arange(1.0, len(near) + 1) - np.repeat(starts[:-1], sizes)
    return sparse.csr_array((ranks, near, starts), (len(sizes),) * 2).sorted_indices()


def cells(matrix: sparse.csr_array, rows: Rows, columns: Rows) -> np.ndarray:
    """The one in each row and the column in the same place."""
    is_empty = not (matrix.nnz and len(rows))
    return np.zeros(len(rows), matrix.dtype) if is_empty else np.asarray(matrix[rows, columns])


def filled(matrix: sparse.csr_array) -> tuple[Rows, Rows, np.ndarray]:
    """The rows, columns and values of its stored cells, in their order."""
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    return rows, matrix.indices, matrix.data


def in_common(
    left: sparse.csr_array, these: Rows, right: sparse.csr_array, those: Rows
) -> Iterator[tuple[Rows, np.ndarray, np.ndarray]]:
    """Compares each of these rows on the left with the one in the same place among those.

    For each column that both have filled, it gives that place and the two values.
    """
    for start in range(0, len(these), _BLOCK):
        places, columns, own = filled(left[these[start : start + _BLOCK]])
        theirs = cells(right, those[start:][places], columns)
        (both,) = theirs.nonzero()
        yield start + places[both], own[both], theirs[both]


def dots(left: sparse.csr_array, these: Rows, right: sparse.csr_array, those: Rows) -> Floats:
    """The product of each of these rows on the left with the one in the same place among those."""
    found = np.zeros(len(these))
    for places, own, theirs in in_common(left, these, right, those):
        np.add.at(found, places, own * theirs)
    return found
