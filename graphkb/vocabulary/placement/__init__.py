"""The placement model: each listed term's likely parents, from the names in the list alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from graphkb.model import Entry
from graphkb.vocabulary.nearest import Rows
from graphkb.vocabulary.placement.listing import Dense, Listing
from graphkb.vocabulary.placement.network import Model
from graphkb.vocabulary.placement.pairs import pair_signs
from graphkb.vocabulary.placement.singles import OF_THE_ROOT, term_signs
from graphkb.vocabulary.ranking import contenders, highest

SHORTLIST = 40
_KEPT = 24  # guesses for a term
LEAST = 0.001  # the chance below which a guess is not kept
_OF_A_LONG_LIST = 10, 0.01  # in place of those two
_ALWAYS = 1000.0  # a score that puts a term on every shortlist
_BLOCK = 128  # children at a time
_CLASSES = 1500  # in a longer list, the other terms compete only for those that are near them


class Signs:
    """All that the model may ask about one list."""

    def __init__(self, terms: Listing) -> None:
        self.terms, self.of_pairs, self.of_terms = terms, pair_signs(terms), term_signs(terms)
        self._linked = terms.ranks + terms.by_name("head word") + terms.by_name("wordnet")

    def blocks(self) -> Iterator[Rows]:
        size = self.terms.size
        return (np.arange(at, min(at + _BLOCK, size)) for at in range(0, size, _BLOCK))

    def singles(self, names: Sequence[str] | np.ndarray) -> Dense:
        return np.stack([self.of_terms[name] for name in names], axis=1)

    def pairs(self, names: Sequence[str] | np.ndarray, children: Rows, parents: Rows) -> Dense:
        """`parents` has a row of candidates for each child."""
        columns, at = np.unique(parents, return_inverse=True)
        cells = np.arange(len(children))[:, None], at.reshape(parents.shape)
        return np.stack([self.of_pairs[name](children, columns)[cells] for name in names], axis=2)

    def shortlists(self, model: Model) -> Iterator[tuple[Rows, Rows, Dense]]:
        """Some children at a time, with each one's candidates and the model's inputs for them."""
        singles, count = self.singles(model.term_signs), min(SHORTLIST, self.terms.size - 1)
        as_a_class = singles @ model.rough[len(model.rough_signs) :]
        as_a_class[self.terms.root] = _ALWAYS
        # The root's own signs would only tell the model which list this is.
        as_a_parent = singles.copy()
        as_a_parent[self.terms.root] *= np.isin(model.term_signs, OF_THE_ROOT)
        classes = np.argsort(-as_a_class, kind="stable")[:_CLASSES]
        for children in self.blocks():
            columns = np.union1d(classes, self._linked[children].indices)
            weighted = zip(model.rough_signs, model.rough, strict=False)
            scores = sum(weight * self.of_pairs[s](children, columns) for s, weight in weighted)
            scores = np.where(children[:, None] == columns, -np.inf, scores + as_a_class[columns])
            rows, at = contenders(scores, count)
            parents = highest(rows, columns[at], scores[rows, at], count)[1].reshape(-1, count)
            own = np.repeat(singles[children, None], count, axis=1)
            pairs = self.pairs(model.pair_signs, children, parents)
            yield children, parents, np.concatenate([pairs, as_a_parent[parents], own], axis=2)


def with_guesses(
    entries: Sequence[Entry], signs: Signs, model: Model, *, is_long: bool = False
) -> list[Entry]:
    """The root, which is the first entry, gets none."""
    rows, guesses = signs.terms.entries, {}
    kept, least = _OF_A_LONG_LIST if is_long else (_KEPT, LEAST)
    for children, parents, inputs in signs.shortlists(model):
        shares = model.shares(inputs).astype(float).round(3)
        order = np.argsort(-shares, kind="stable")[:, :kept]
        best = (np.take_along_axis(found, order, axis=1).tolist() for found in (parents, shares))
        for child, *ranked in zip(children.tolist(), *best, strict=True):
            found = zip(*ranked, strict=True)
            guesses[rows[child].id] = tuple((rows[p].id, n) for p, n in found if n >= least)
    return [replace(e, guesses=guesses[e.id] if n else ()) for n, e in enumerate(entries)]
