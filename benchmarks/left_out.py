"""Accuracy in fields that no fit has seen: python benchmarks/left_out.py DATA [FOLDER]

Each gold is built as a user would build it, by a placement model and weights that were fitted
without its source. Run `fit_placement.py` first. The exports are kept in FOLDER.
"""

import random
import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from unittest import mock

import numpy as np
from corpora import Corpus, golds, left_out_file, lists
from fit_weights import DEFAULT, allowed, examples, fit, unseen
from measure import scratch_server
from taught import among

from graphkb import GraphKB, Taxonomy
from graphkb.corpus.golds import read_gold
from graphkb.induction.gold import Gold
from graphkb.vocabulary.placement import network


class Trial:
    def __init__(self, kb: GraphKB, data: Path, folder: Path) -> None:
        self._kb, self._folder, known = kb, folder, list(examples(data, DEFAULT))
        self._weights = cache(lambda source: fit(known, source))
        self.judged: list[tuple[float, bool]] = []  # each edge's confidence, and if it is true
        self.caught: list[tuple[int, int]] = []  # false edges that `review` puts first, and all

    def row(self, corpus: Corpus) -> dict[str, float]:
        rows = read_gold(corpus.gold)
        edges, coarse = [(r.child, r.parent) for r in rows], [r.child for r in rows if r.coarse]
        gold, taxonomy = Gold(edges, coarse), self._build(corpus, "", half_life="none", step="100y")
        tree = taxonomy.tree().parents
        found = {"F1": gold.edges(tree).f1, "true": gold.true_share(tree)}
        found |= {"candidates": _ceiling(corpus)} | self._doubts(taxonomy, gold)
        if corpus.documents.exists():
            return found | self._through_time(corpus, gold)
        return found | {"gain from half": self._gain(corpus, gold, tree)}

    def _build(self, corpus: Corpus, suffix: str, **options: object) -> Taxonomy:
        paths, name = [corpus.documents] * corpus.documents.exists(), corpus.name + suffix
        model = network.load(left_out_file(corpus.source))
        with mock.patch.object(network, "shipped", lambda: model):
            self._kb.build(
                name, paths, root=corpus.root, terms=corpus.terms,
                weights=self._weights(corpus.source),
                without=allowed(corpus.name, DEFAULT).without, **options,
            )  # fmt: skip
        taxonomy = self._kb.taxonomy(name)
        (self._folder / f"{name}.csv").write_text(taxonomy.export(history=True), "utf-8")
        return taxonomy

    def _doubts(self, taxonomy: Taxonomy, gold: Gold) -> dict[str, float]:
        edges = [e for e in taxonomy.tree().edges if e.parent and e.child in gold.parents]
        true = {edge.child: edge.parent in gold.ancestors(edge.child) for edge in edges}
        judged = [(edge.confidence, true[edge.child]) for edge in edges]
        asked = [*dict.fromkeys(d.term for d in taxonomy.review() if d.term in true)]
        caught = sum(not true[term] for term in asked[: len(true) // 5])
        false = len(true) - sum(true.values())
        self.judged += judged
        self.caught.append((caught, false))
        return {"calibration": calibration(judged), "review": caught / max(1, false)}

    def _through_time(self, corpus: Corpus, gold: Gold) -> dict[str, float]:
        """In yearly steps under the default half-life. The terms that have faded are not judged."""
        trees, parents = list(self._build(corpus, " yearly", step="1y").trees()), {}
        for child, parent in (edge for tree in trees for edge in tree.parents.items()):
            parents.setdefault(child, []).append(gold.verdict(child, parent) == "right")
        lost = sum(a and not b for right in parents.values() for a, b in pairwise(right))
        alive = among(gold, (edge.child for edge in trees[-1].edges))
        return {"F1 with decay": alive.edges(trees[-1].parents).f1, "right to wrong": lost}

    def _gain(self, corpus: Corpus, gold: Gold, tree: dict[str, str]) -> float:
        given = random.Random(1).sample(sorted(gold.parents), len(gold.parents) // 2)
        file = self._folder / "half.tsv"
        edges = (f"{child}\t{parent}\n" for child in given for parent in gold.parents[child])
        file.write_text("child\tparent\n" + "".join(edges), "utf-8")
        rest = among(gold, gold.parents.keys() - set(given))
        taught = self._build(corpus, " half", start_from=file).tree().parents
        return rest.edges(taught).f1 - rest.edges(tree).f1


def _ceiling(corpus: Corpus) -> float:
    """The share of terms with a right parent among their candidates."""
    data = unseen(corpus)
    pairs = set(data.table(allowed(corpus.name, DEFAULT)).pairs)
    return fmean(any((c, p) in pairs for p in right) for c, right in data.gold.parents.items())


def calibration(judged: Sequence[tuple[float, bool]]) -> float:
    """The expected error, in ten bins."""
    confidence, true = np.array(judged).T
    gaps = np.bincount((confidence * 10).astype(int).clip(max=9), confidence - true)
    return float(np.abs(gaps).sum() / len(judged))


def _print(name: str, row: dict[str, float]) -> None:
    print(name, *(f"{key} {value:.3g}" for key, value in row.items()), sep=" | ", flush=True)


if __name__ == "__main__":
    data = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch, scratch_server(), GraphKB() as kb:
        trial, results = Trial(kb, data, Path((sys.argv[2:] or [scratch])[0])), {}
        for corpus in golds(data):
            results[corpus] = trial.row(corpus)
            _print(corpus.name, results[corpus])
    rows = [results[corpus] for corpus in lists(data)]
    _print("Mean of the lists", {key: fmean(row[key] for row in rows) for key in rows[0]})
    caught, false = np.sum(trial.caught, axis=0)
    _print("All edges", {"calibration": calibration(trial.judged), "review": caught / false})
