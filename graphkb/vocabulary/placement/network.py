"""The two small networks of the placement model. `benchmarks/fit_placement.py` makes them."""

from functools import cache
from importlib.resources import as_file, files
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphkb.vocabulary.placement.listing import Dense


class Model(NamedTuple):
    """`rough` weighs a few signs of every pair, for a shortlist. One hidden layer ranks that.

    The layer's inputs are the `pair_signs`, the parent's `term_signs`, and then the child's.
    """

    pair_signs: np.ndarray
    term_signs: np.ndarray
    rough_signs: np.ndarray
    rough: Dense  # for those, and then for the parent's signs
    centre: Dense
    hidden: Dense
    bias: Dense
    output: Dense  # for the hidden units, the inputs themselves, and 1

    def shares(self, inputs: Dense) -> Dense:
        """Each candidate's chance to be the parent. The rest is the chance that none is."""
        inputs = inputs - self.centre
        units, size = np.maximum(inputs @ self.hidden + self.bias, 0), len(self.bias)
        scores = units @ self.output[:size] + inputs @ self.output[size:-1] + self.output[-1]
        odds = np.exp(scores.clip(-30, 30))
        return np.asarray(odds / (1 + odds.sum(axis=-1, keepdims=True)))

    def save(self, file: Path) -> None:
        np.savez_compressed(file, **self._asdict())


def load(file: Path) -> Model:
    with np.load(file) as arrays:
        return Model(**arrays)


@cache
def shipped() -> Model:
    with as_file(files(__package__) / "model.npz") as file:
        return load(file)
