"""Fits the trees that say which phrases belong below a root.

python benchmarks/fit_membership.py DATA             writes the package's forests.json
python benchmarks/fit_membership.py DATA held-out    and measures them, each corpus left out in turn

The labels are in samples/membership.model-labelled.tsv. Each root is also tried on a tenth of its
corpus and on a fortieth, since a taxonomy begins small. The signs depend on who the members are,
so fitting and growing take turns.
"""

import csv
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import made_up
import msgspec
import numpy as np
from corpora import Corpus, cached, read_documents
from discovery import share_found
from sklearn.ensemble import HistGradientBoostingClassifier

from graphkb.model import Term, Text
from graphkb.runtime.encoder import encoder_path
from graphkb.service.extracting import tally_unread
from graphkb.service.workers import Workers
from graphkb.vocabulary.counts import Tables, summed
from graphkb.vocabulary.discovery import forest
from graphkb.vocabulary.discovery.expansion import Judge, expand
from graphkb.vocabulary.discovery.forest import Forest
from graphkb.vocabulary.discovery.knowledge import Knowledge
from graphkb.vocabulary.discovery.phrases import phrase_id
from graphkb.vocabulary.discovery.root import Root
from graphkb.vocabulary.discovery.survey import Survey
from graphkb.vocabulary.discovery.terms import Discovery

LABELS = Path(__file__).with_name("samples") / "membership.model-labelled.tsv"
GOLDS = {"wiki-events": "terrorist group", "drug-trials": "drug", "who-don": "disease",
         "threat-blogs": "malware", "acl-abstracts": "task"}  # fmt: skip
BY_THE_ENCODER = ("like the root", "like members", "nearest")
TREES, DEPTH, TURNS = 200, 5, 3
Labels = dict[tuple[str, str], Mapping[int, bool]]


class Examples(NamedTuple):
    corpus: str
    signs: Mapping[str, np.ndarray]
    true: np.ndarray


def read_labels() -> Labels:
    labels: dict[tuple[str, str], dict[int, bool]] = defaultdict(dict)
    lines = LABELS.read_text("utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        ids = map(phrase_id, row["phrases"].split("|"))
        labels[row["corpus"], row["root"]] |= dict.fromkeys(ids, row["true"] == "yes")
    return labels


def counts_of(corpus: Corpus) -> list[Tables]:
    """Of all documents, of a tenth and of a fortieth."""
    documents = sorted(read_documents(corpus.documents), key=lambda d: d.published)
    size = len(documents) // 40 + 1

    def count() -> list[Tables]:
        with Workers() as workers:
            spans = (documents[at : at + size] for at in range(0, len(documents), size))
            runs = (workers.run(tally_unread, ((0, Text(d)) for d in span)) for span in spans)
            workers.expect(10**9)
            parts = [summed([tables for _, tables in run]) for run in runs]
        return [summed(parts), summed(parts[20:24]), parts[30]]

    sources = [
        "language/*",
        "reading/*",
        "vocabulary/discovery/counting",
        "vocabulary/discovery/occ*",
    ]
    return cached(corpus.documents.read_bytes(), sources, count)


def first_guess(signs: Mapping[str, np.ndarray]) -> np.ndarray:
    alike = signs["used alike"].clip(max=1) + 2 * signs["share of its lists"] + signs["same head"]
    return np.maximum(signs["seed"], (alike - 1).clip(0, 1))


def examples(
    labels: Labels, surveys: Mapping[str, Sequence[Survey]], knowledge: Knowledge, judge: Judge
) -> Iterator[Examples]:
    for (corpus, name), known in labels.items():
        for survey in surveys[corpus]:
            for rows, signs, *_ in expand(
                survey, Root([name], survey, knowledge), knowledge, judge
            ):
                ids = survey.ids[rows].tolist()
                kept = [n for n, phrase in enumerate(ids) if phrase in known]
                true = np.array([known[ids[n]] for n in kept], bool)
                yield Examples(corpus, {sign: values[kept] for sign, values in signs.items()}, true)


def fit(found: Sequence[Examples], without: Sequence[str] = ()) -> Forest:
    """A common phrase counts for more, since to miss it or to show it wrongly is worse."""
    names = [name for name in found[0].signs if not any(part in name for part in without)]
    signs = {name: np.concatenate([each.signs[name] for each in found]) for name in names}
    model = HistGradientBoostingClassifier(
        max_iter=TREES, max_depth=DEPTH, learning_rate=0.07, max_features=0.25, max_bins=64,
        min_samples_leaf=60, early_stopping=False, random_state=0,
    )  # fmt: skip
    values = np.stack(list(signs.values()), axis=1).round(6).astype("f4")
    weights = np.log10(signs["documents"].clip(10))
    model.fit(values, np.concatenate([each.true for each in found]), sample_weight=weights)
    trees = zip(*(_complete(each.nodes) for (each,) in model._predictors), strict=True)
    fitted = Forest(names, round(model._baseline_prediction.item(), 4), *map(list, trees))
    error = abs(fitted(signs) - model.predict_proba(values)[:, 1]).mean()
    assert error < 0.002, "scikit-learn no longer stores its trees in this way"
    return fitted


def _complete(nodes: np.ndarray) -> tuple[list[int], list[float], list[float]]:
    """A leaf above the last level is repeated down to it."""
    level, splits, thresholds = [nodes[0]], [], []
    for _ in range(DEPTH):
        splits += [int(node["feature_idx"]) for node in level]
        thresholds += [float(f"{node['num_threshold']:.5g}") for node in level]
        level = [n if n["is_leaf"] else nodes[n[side]] for n in level for side in ("left", "right")]
    return splits, thresholds, [round(float(node["value"]), 4) for node in level]


def measure(
    data: Path, labels: Labels, tables: Mapping[str, Tables], knowledge: Knowledge,
    found: Sequence[Examples],
) -> None:  # fmt: skip
    print("| Corpus | Root | Terms | Labelled true | Labelled false | Gold found |")
    print("|---|---|---|---|---|---|")
    for corpus, main in GOLDS.items():
        judge, others = fit([each for each in found if each.corpus != corpus]), []
        for name, known in ((n, known) for (c, n), known in labels.items() if c == corpus):
            terms = Discovery([Term(name)], tables[corpus], knowledge, judge=judge).terms()[1:]
            true = [known.get(phrase_id(term.name)) for term in terms]
            cells = len(terms), true.count(True), true.count(False)
            if name == main:
                gold = share_found(Corpus(data / corpus), [term.name for term in terms], main)
                print("", corpus, name, *cells, f"{gold:.2f}", "", sep=" | ", flush=True)
            else:
                others.append(cells)
                print(name, *cells, file=sys.stderr)
        print("", corpus, f"{len(others)} others", *np.sum(others, axis=0), "", "", sep=" | ")


def main(data: Path, held_out: bool) -> None:
    labels, knowledge = read_labels(), Knowledge(encoder_path())
    counts = {corpus: counts_of(Corpus(data / corpus)) for corpus in GOLDS}
    surveys = {corpus: list(map(Survey, tables)) for corpus, tables in counts.items()}
    for n, (root, documents, true) in enumerate(made_up.corpora()):
        surveys[f"made up {n}"] = [Survey(tally_unread(list(map(Text, documents))))]
        labels[f"made up {n}", root] = {phrase_id(name): true[name] for name in true}
    judge: Judge = first_guess
    turns = []
    for _ in range(TURNS):
        turns.append(list(examples(labels, surveys, knowledge, judge)))
        # Two turns, so that the trees know a class that has grown too much and one that has not.
        found = [each for turn in turns[1:] or turns for each in turn]
        judge = fit(found)
    forests = {"default": judge, "without similarity": fit(found, BY_THE_ENCODER)}
    Path(forest.__file__).with_name("forests.json").write_bytes(msgspec.json.encode(forests))
    if held_out:
        measure(data, labels, {corpus: counts[corpus][0] for corpus in counts}, knowledge, found)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] == ["held-out"])
