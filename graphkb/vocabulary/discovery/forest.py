"""The boosted trees that turn a phrase's signs into the chance that it belongs below the root.

`benchmarks/fit_membership.py` makes them.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from graphkb.vocabulary.nearest import Floats


class Forest(msgspec.Struct, frozen=True, dict=True):
    """Each tree is complete, and lists its nodes level by level. Over a threshold is right."""

    signs: list[str]
    prior: float
    splits: list[list[int]]
    thresholds: list[list[float]]
    leaves: list[list[float]]

    def __call__(self, signs: Mapping[str, Floats]) -> Floats:
        values = np.stack([signs[name] for name in self.signs]).round(6).astype("f4")
        splits, thresholds = np.array(self.splits), np.array(self.thresholds, "f4")
        trees, columns = np.arange(len(splits))[:, None], np.arange(values.shape[1])
        nodes = np.zeros((len(splits), values.shape[1]), int)
        for _ in range(splits.shape[1].bit_length()):
            nodes = (
                2 * nodes + 1 + (values[splits[trees, nodes], columns] > thresholds[trees, nodes])
            )
        odds = self.prior + np.array(self.leaves)[trees, nodes - splits.shape[1]].sum(axis=0)
        return np.asarray(1 / (1 + np.exp(-odds)))


@cache
def shipped(with_encoder: bool) -> Forest:
    stored = files(__package__).joinpath("forests.json").read_bytes()
    forests = msgspec.json.decode(stored, type=dict[str, Forest])
    return forests["default" if with_encoder else "without similarity"]
