"""Measures a taxonomy that was built with no term list.

python benchmarks/discovery.py recall NAME DATA/who-don    gold terms found below the root
python benchmarks/discovery.py sample NAME SEED            50 placed edges, to label
python benchmarks/discovery.py precision FILE              the true ones among labelled edges
"""

import csv
import random
import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from corpora import Corpus

from graphkb import GraphKB
from graphkb.corpus import read_terms
from graphkb.corpus.golds import read_gold
from graphkb.induction.gold import Gold
from graphkb.induction.tree import ancestors

MENTIONED = 5  # documents


def share_found(corpus: Corpus, names: Iterable[str], root: str) -> float:
    """Of the gold's leaves that the documents mention. Of those below the root, if it has that."""
    edges = [(edge.child, edge.parent) for edge in read_gold(corpus.gold)]
    gold, classes = Gold(edges), {parent for _, parent in edges}
    seen = {row["term"]: int(row["documents"]) for row in _rows(corpus.gold.with_name("seen.tsv"))}
    wanted = [
        term
        for term in read_terms(corpus.terms)
        if term.name not in classes and seen.get(term.name, 0) >= MENTIONED
        if root not in classes or root in gold.ancestors(term.name)
    ]
    found = set(map(_loosely, names))
    return sum(not found.isdisjoint(map(_loosely, t.spellings)) for t in wanted) / len(wanted)


def _loosely(name: str) -> tuple[str, ...]:
    return tuple(word.removesuffix("s") for word in re.findall(r"\w+", name.casefold()))


def _rows(file: Path) -> list[dict[str, str]]:
    lines = file.read_text("utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def recall(name: str, folder: str) -> None:
    with GraphKB() as kb:
        tree = kb.taxonomy(name).tree()
    parents = tree.parents
    below = (term for term in parents if tree.top in ancestors(term, parents))
    print(f"{share_found(Corpus(Path(folder)), below, tree.top):.2f}")


def sample(name: str, seed: str) -> None:
    with GraphKB() as kb:
        edges = sorted(kb.taxonomy(name).tree().parents.items())
    for edge in random.Random(int(seed)).sample(edges, min(50, len(edges))):
        print(*edge, sep="\t")


def precision(file: str) -> None:
    rows = _rows(Path(file))
    true = Counter((row["corpus"], row["root"]) for row in rows if row["true"] == "yes")
    for tree, edges in Counter((row["corpus"], row["root"]) for row in rows).items():
        print(f"{', '.join(tree)}: {true[tree]} of {edges}")


if __name__ == "__main__":
    {"recall": recall, "sample": sample, "precision": precision}[sys.argv[1]](*sys.argv[2:])
