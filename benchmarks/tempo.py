"""Time, memory and accuracy of each TempoWordNet.

python benchmarks/tempo.py [--weighting counts] [--keep FOLDER]

Accuracy is measured on samples/tempo.tsv, which is model-labelled. It holds a sample of all of
WordNet and one of the shipped lexicon. When that lexicon changes, so does its sample, and the
synsets that then need a label are listed.
"""

import argparse
import csv
import random
import tempfile
from collections.abc import Iterable
from pathlib import Path

from measure import graphkb, measure

from graphkb.language.nltk_wordnet import load_wordnet
from graphkb.temporal.tempo import TempoLexicon, read_lexicon, shipped
from graphkb.temporal.tempo.files import DEFAULT_SEEDS, read_seeds
from graphkb.temporal.tempo.values import STRATEGIES

SAMPLE = Path(__file__).parent / "samples" / "tempo.tsv"
SIZES = {"past": 100, "present": 25, "future": 40}
ANYWHERE = 1000
WORDS = ("ancient", "current", "forthcoming", "dog")


def draw(names: Iterable[str], size: int) -> list[str]:
    ordered = sorted(names)
    return random.Random(2014).sample(ordered, min(size, len(ordered)))


def score(lexicon: TempoLexicon, names: list[str], labels: dict[str, str]) -> str:
    if missing := [name for name in names if name not in labels]:
        return f"needs labels for {' '.join(missing)}"
    return f"{sum(lexicon.class_of(name) == labels[name] for name in names)} of {len(names)}"


def run(folder: Path, weighting: str) -> None:
    with SAMPLE.open(encoding="utf-8") as file:
        labels = {row["synset"]: row["label"] for row in csv.DictReader(file, delimiter="\t")}
    seeds = read_seeds(DEFAULT_SEEDS, load_wordnet())
    for tense, size in SIZES.items():
        found = (
            name for name in shipped().synsets.keys() - seeds if shipped().synsets[name] == tense
        )
        print(
            f"shipped, right of its {tense} synsets:", score(shipped(), draw(found, size), labels)
        )
    anywhere = draw((synset.name() for synset in load_wordnet().all_synsets()), ANYWHERE)
    temporal = [name for name in anywhere if labels[name] != "atemporal"]
    common = [name for name in temporal if not load_wordnet().synset(name).instance_hypernyms()]
    for strategy in STRATEGIES:
        path = folder / f"{strategy}.json"
        options = "--strategy", strategy, "--weighting", weighting, "-o", path
        cost = measure(graphkb("tempo", "build", *options))
        lexicon = read_lexicon(path)
        print(f"{strategy}: {cost.seconds:.0f} s, {cost.client:.2f} GB, {lexicon.sizes()}")
        print("  words:", {word: lexicon.word_class(word) for word in WORDS})
        found = [name for name in anywhere if name in lexicon.synsets]
        print("  precision:", score(lexicon, found, labels))
        print("  recall:", score(lexicon, temporal, labels))
        print("  recall without named people and events:", score(lexicon, common, labels))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weighting", choices=("tfidf", "counts"), default="tfidf")
    parser.add_argument("--keep", type=Path, help="leave the lexicons in this folder")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        run(arguments.keep or Path(scratch), arguments.weighting)
