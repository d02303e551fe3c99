"""Values about pairs of terms, with a row for each child and a column for each parent."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from scipy import sparse


def pair_matrix(cells: Iterable[tuple[int, int, float]], terms: int) -> sparse.csr_array:
    """From the rows of a child and a parent, each with a value."""
    children, parents, values = np.fromiter(chain.from_iterable(cells), float).reshape(-1, 3).T
    return sparse.csr_array((values, (children.astype(int), parents.astype(int))), (terms, terms))
