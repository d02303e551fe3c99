"""The highest cells of each row of a matrix, found without sorting the rows."""

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]

_GROUPS = 8  # for each cell that is wanted


def contenders(rough: NDArray[np.floating], count: int, slack: float = 0) -> tuple[Rows, Rows]:
    """The few cells that may be among the highest of their row, if each may be so much off.

    A row has so many cells that are at least as high as the best of so many groups of it.
    """
    groups = min(rough.shape[1], _GROUPS * count)
    whole = rough.shape[1] // groups * groups
    best = rough[:, :whole].reshape(len(rough), -1, groups).max(axis=1)
    floor = np.partition(best, -count)[:, -count, None] - slack
    return np.divmod(np.flatnonzero(rough >= floor), rough.shape[1])


def highest(rows: Rows, columns: Rows, values: np.ndarray, count: int) -> tuple[Rows, Rows]:
    """Up to so many cells of each row, the highest first. They come in order, which settles ties.

    >>> highest(np.array([0, 0, 0, 1]), np.array([4, 5, 6, 4]), np.array([1, 1, 2, 0]), 2)
    (array([0, 0, 1]), array([6, 4, 4]))
    """
    ranks = np.unique(-values, return_inverse=True)[1]
    order = np.argsort(rows.astype(np.int64) * len(values) + ranks, kind="stable")
    kept = order[np.arange(len(rows)) - np.searchsorted(rows, rows) < count]
    return rows[kept], columns[kept]
