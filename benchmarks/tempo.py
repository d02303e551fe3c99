"""Time, memory and accuracy of each TempoWordNet.

python benchmarks/tempo.py [--weighting counts] [--keep FOLDER]

Accuracy is measured on samples/tempo.tsv, which is model-labelled. When a lexicon changes, so
does its sample, and the synsets that then need a label are listed.
"""

import argparse
import csv
import random
import tempfile
from pathlib import Path

from measure import graphkb, measure

from graphkb.temporal.tempo import TempoLexicon, read_lexicon
from graphkb.temporal.tempo.values import STRATEGIES

SAMPLE = Path(__file__).parent / "samples" / "tempo.tsv"
SIZE = 50
WORDS = ("ancient", "current", "forthcoming", "dog")


def draw(names: list[str]) -> list[str]:
    return random.Random(2014).sample(sorted(names), SIZE)


def score(lexicon: TempoLexicon, names: list[str], labels: dict[str, str]) -> str:
    if missing := [name for name in names if name not in labels]:
        return f"needs labels for {' '.join(missing)}"
    right = sum(lexicon.class_of(name) == labels[name] for name in names)
    temporal = sum(labels[name] != "atemporal" for name in names)
    return f"{right} of {len(names)} right, {temporal} labelled temporal"


def all_synsets() -> list[str]:
    from graphkb.language.nltk_wordnet import load_wordnet

    return [synset.name() for synset in load_wordnet().all_synsets()]


def run(folder: Path, weighting: str) -> None:
    with SAMPLE.open(encoding="utf-8") as file:
        labels = {row["synset"]: row["label"] for row in csv.DictReader(file, delimiter="\t")}
    anywhere = draw(all_synsets())
    for strategy in STRATEGIES:
        path = folder / f"{strategy}.json"
        options = "--strategy", strategy, "--weighting", weighting, "-o", path
        cost = measure(graphkb("tempo", "build", *options))
        lexicon = read_lexicon(path)
        print(f"{strategy}: {cost.seconds:.0f} s, {cost.client:.2f} GB, {lexicon.sizes()}")
        print("  words:", {word: lexicon.word_class(word) for word in WORDS})
        print("  its temporal synsets:", score(lexicon, draw(list(lexicon.synsets)), labels))
        print("  all of WordNet:", score(lexicon, anywhere, labels))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weighting", choices=("tfidf", "counts"), default="tfidf")
    parser.add_argument("--keep", type=Path, help="leave the lexicons in this folder")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        run(arguments.keep or Path(scratch), arguments.weighting)
