"""Reproduces the placement model: python benchmarks/fit_placement.py DATA

It needs `pip install "graphkb[train]"`. It also fits one model without each source, and keeps those
in the cache for `fit_weights.py` and `accuracy.py`, which must run after it.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from corpora import Corpus, golds, left_out_file
from practice import Exercise, branches, of_wordnet

from graphkb.corpus import read_terms
from graphkb.corpus.golds import read_gold
from graphkb.model.settings import Settings
from graphkb.vocabulary.entries import with_root
from graphkb.vocabulary.identity import identified
from graphkb.vocabulary.placement import SHORTLIST, network
from graphkb.vocabulary.placement.network import Model
from graphkb.vocabulary.preparation import described, signs_of

ROUGH = [
    "alike", "alike in this list", "like its 4 nearest", "like its 16 nearest", "like its words",
    "an alias has its words", "an alias has its words, reversed", "has its letters", "above it",
    "in its definition", "anywhere near it", "rule: head word", "rule: wordnet",
]  # fmt: skip
NETWORKS, UNITS, STEPS, BATCH = 4, 40, 2000, 64
_DROPOUT = 0.25
_PATIENCE = 0.2  # above 0, a parent that nothing could have foretold pulls less than log loss would


class Rows(NamedTuple):
    """For each child, its candidates' inputs and which are right, filled up to one length."""

    inputs: np.ndarray
    right: np.ndarray
    present: np.ndarray
    weights: np.ndarray


class Lesson:
    def __init__(self, exercise: Exercise, source: str) -> None:
        settings = Settings(None, without=frozenset(() if exercise.with_wordnet else ["wordnet"]))
        self.signs = signs_of(described(identified(exercise.terms, ()), settings), settings)
        terms = self.signs.terms
        row = {entry.name: n for n, entry in enumerate(terms.entries)}
        self.right = np.zeros((terms.size, terms.size), bool)
        for child, parent in exercise.edges:
            self.right[row[child], row[parent]] = True
        # A hundred children of one parent say less than a hundred of different ones.
        families = (self.right * self.right.sum(axis=0)).max(axis=1).clip(4) ** -0.5
        weight = exercise.weight * (350 / max(150, terms.size)) ** 0.6
        self.source, self.weights = source, weight * families / families.mean()

    def at_random(self) -> Rows:
        """For the shortlist: the right parents among any others."""
        size, signs = len(self.right), self.signs
        order = np.random.default_rng(0).random((size, size)) + self.right - 2 * np.eye(size)
        children, parents = np.arange(size), np.argsort(-order)[:, : min(SHORTLIST, size - 1)]
        pairs, singles = signs.pairs(ROUGH, children, parents), signs.singles(list(signs.of_terms))
        return self._rows(children, parents, np.concatenate([pairs, singles[parents]], axis=2))

    def shortlisted(self, model: Model) -> Rows:
        return _joined([self._rows(*block) for block in self.signs.shortlists(model)])

    def _rows(self, children: np.ndarray, parents: np.ndarray, inputs: np.ndarray) -> Rows:
        judged, fill = self.right[children].any(axis=1), (0, SHORTLIST - parents.shape[1])
        right = self.right[children[:, None], parents][judged]
        return Rows(
            np.pad(inputs[judged].astype("f2"), [(0, 0), fill, (0, 0)], "edge"),
            np.pad(right, [(0, 0), fill]),
            np.pad(np.ones_like(right), [(0, 0), fill]),
            self.weights[children][judged],
        )


def _joined(parts: Sequence[Rows]) -> Rows:
    return Rows(*map(np.concatenate, zip(*parts, strict=True)))


def lessons(corpora: Sequence[Corpus]) -> list[Lesson]:
    """A source with many lists counts for more than one with one, but not in proportion."""
    found, lists = [], Counter(corpus.source for corpus in corpora)
    for corpus in corpora:
        edges = [(row.child, row.parent) for row in read_gold(corpus.gold)]
        whole = Exercise(with_root(read_terms(corpus.terms), corpus.root), edges)
        for exercise in (whole, *branches(whole)):
            weight = exercise.weight / lists[corpus.source] ** 0.4
            found.append(Lesson(exercise._replace(weight=weight), corpus.source))
    return [*found, *(Lesson(exercise, "wordnet") for exercise in of_wordnet())]


def _loss(network, inputs, right, present, kept):
    """The candidates compete with one another, and with none of them, which scores 0."""
    hidden, bias, output, direct, offset = network
    units = jnp.maximum(inputs @ (hidden * kept[:, None]) + bias, 0)
    scores = jnp.where(present, units @ output + inputs @ (direct * kept) + offset, -1e4)
    scores, right = jnp.pad(scores, [(0, 0), (0, 1)]), jnp.c_[right, ~right.any(axis=1)]
    chance = jax.nn.logsumexp(jnp.where(right, scores, -1e4), 1) - jax.nn.logsumexp(scores, 1)
    return -jnp.exp(_PATIENCE * chance).mean() / _PATIENCE


_OPTIMISER = optax.adamw(optax.warmup_cosine_decay_schedule(0, 4e-3, 50, STEPS), weight_decay=0.6)


@jax.jit
def _step(network, state, *batch):
    updates, state = _OPTIMISER.update(jax.grad(_loss)(network, *batch), state, network)
    return optax.apply_updates(network, updates), state


class Trainer:
    def __init__(self, parts: Sequence[Rows], sources: Sequence[str]) -> None:
        rows = _joined(parts)
        sample = rows.inputs[::7].astype("f4")
        self.centre, self._scale = sample.mean(axis=(0, 1)), sample.std(axis=(0, 1)) + 0.05
        self._rows = rows._replace(inputs=(rows.inputs - self.centre) / self._scale)
        self._sources = np.repeat(sources, [len(part.right) for part in parts])

    def train(self, units: int, seed: int, without: str | None) -> list[np.ndarray]:
        """Its weights apply to inputs that are centred, but not scaled."""
        rng, size, rows = np.random.default_rng(seed), len(self.centre), self._rows
        start = rng.normal(0, size**-0.5, (size, units)), np.zeros(units)
        start += rng.normal(0, 0.02, units), np.zeros(size), np.array(-2)
        network = [array.astype("f4") for array in start]
        state, weights = _OPTIMISER.init(network), rows.weights * (self._sources != without)
        for batch in rng.choice(len(weights), (STEPS, BATCH), p=weights / weights.sum()):
            kept = ((rng.random(size) > _DROPOUT) / (1 - _DROPOUT)).astype("f4")
            network, state = _step(network, state, *(part[batch] for part in rows[:3]), kept)
        hidden, bias, output, direct, offset = map(np.asarray, network)
        return [hidden / self._scale[:, None], bias, output, direct / self._scale, offset]


class Fit:
    """The candidates to learn from are shortlisted once, for all the models."""

    def __init__(self, taught: Sequence[Lesson]) -> None:
        sources, signs = [lesson.source for lesson in taught], taught[0].signs
        self._names = [np.array(list(names)) for names in (signs.of_pairs, signs.of_terms, ROUGH)]
        self._rough = Trainer([lesson.at_random() for lesson in taught], sources)
        first = Model(*self._names, self._shortlist(None), *[np.zeros(0)] * 4)
        self._fine = Trainer([lesson.shortlisted(first) for lesson in taught], sources)

    def _shortlist(self, without: str | None) -> np.ndarray:
        return self._rough.train(0, 0, without)[3]

    def model(self, without: str | None) -> Model:
        """The mean of several networks' scores is one wider network."""
        networks = (self._fine.train(UNITS, seed, without) for seed in range(NETWORKS))
        hidden, bias, output, direct, offset = zip(*networks, strict=True)
        last = np.r_[np.hstack(output), sum(direct), sum(offset)] / NETWORKS
        arrays = self._shortlist(without), self._fine.centre, np.hstack(hidden), np.hstack(bias)
        return Model(*self._names, *(array.astype("f4") for array in (*arrays, last)))


if __name__ == "__main__":
    everything = golds(Path(sys.argv[1]))
    fit = Fit(lessons([corpus for corpus in everything if corpus.name != "texeval-science"]))
    fit.model(None).save(Path(network.__file__).with_name("model.npz"))
    for source in sorted({corpus.source for corpus in everything}):
        fit.model(source).save(left_out_file(source))
        print("Fitted without", source, flush=True)
