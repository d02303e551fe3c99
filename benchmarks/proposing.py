"""How many terms `propose` brings back, after a fifth of a gold's leaves were taken out."""

import argparse
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from corpora import Corpus

from graphkb import GraphKB
from graphkb.corpus import read_terms
from graphkb.corpus.whole_tables import whole_rows
from graphkb.induction.gold import Gold
from graphkb.model.progress import QUIET
from graphkb.output.tables import to_csv

NAME = "benchmark-proposing"


def held_out(corpus: Corpus, seed: int) -> tuple[Gold, dict[str, tuple[str, ...]], list[str]]:
    """The gold, each term's spellings, and the leaves to take out."""
    rows = whole_rows(corpus.gold, {"child": ["child"], "parent": ["parent"]})
    gold = Gold((row.cells["child"], row.cells["parent"]) for row in rows)
    spellings = {term.name: term.spellings for term in read_terms(corpus.terms, QUIET)}
    leaves = sorted(gold.parents.keys() - set().union(*gold.parents.values()))
    leaves = [leaf for leaf in leaves if leaf in spellings]
    return gold, spellings, random.Random(seed).sample(leaves, round(len(leaves) / 5))


def trial(kb: GraphKB, corpus: Corpus, seed: int, options: argparse.Namespace) -> None:
    gold, spellings, out = held_out(corpus, seed)
    rows = [
        (child, parent, "|".join(spellings.get(child, ())[1:]) + "|" if options.aliases else "")
        for child in sorted(gold.parents.keys() - set(out))
        for parent in sorted(gold.parents[child])
    ]
    with tempfile.TemporaryDirectory() as folder:
        (start := Path(folder, "start.csv")).write_text(
            to_csv(("child", "parent", "aliases"), rows), encoding="utf-8"
        )
        kb.build(
            NAME, corpus.documents, root=corpus.root, start_from=start, discover=options.discover,
            step="100y",
        )  # fmt: skip
    try:
        began = time.perf_counter()
        found = kb.taxonomy(NAME).propose(options.output).proposals
        seconds = time.perf_counter() - began
    finally:
        kb.drop(NAME)
    places = {p.term.casefold(): p.parent for p in found if p.kind == "new term"}
    given = {leaf: {places.get(s.casefold()) for s in spellings[leaf]} - {None} for leaf in out}
    back = sum(bool(given[leaf] & (gold.ancestors(leaf) - {corpus.root})) for leaf in out)
    print(
        f"seed {seed}: of {len(out)}, {sum(map(bool, given.values()))} are proposed and {back} are "
        f"back ({back / len(out):.0%}). {len(found)} rows in {seconds:.0f} s:",
        dict(Counter(p.kind for p in found)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="its folder")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--aliases", action="store_true", help="give the other terms theirs")
    parser.add_argument("--discover", action="store_true")
    parser.add_argument("--output", type=Path, help="keep the last spreadsheet")
    options = parser.parse_args()
    with GraphKB() as kb:
        for seed in options.seeds:
            trial(kb, Corpus(options.corpus), seed, options)


if __name__ == "__main__":
    main()
