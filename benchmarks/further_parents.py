"""Further parents, and the round trip: python benchmarks/further_parents.py --help"""

import argparse
import csv
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from corpora import Corpus
from measure import scratch_server

from graphkb import GraphKB
from graphkb.vocabulary.linking import Links

CONCEPTS = 3000


def stated(kb: GraphKB, corpus: Corpus) -> None:
    """The further parents with no decay, and whether the gold has each."""
    with corpus.gold.open(encoding="utf-8") as file:
        gold = Links((row["child"], row["parent"]) for row in csv.DictReader(file, delimiter="\t"))
    kb.build(
        corpus.name,
        corpus.documents,
        root=corpus.root,
        terms=corpus.terms,
        step="100y",
        half_life=None,
    )
    tree = kb.taxonomy(corpus.name).tree()
    found = [(edge, parent) for edge in tree.edges for parent in edge.also]
    print(f"{corpus.name}: {len(found)} further parents, beside {len(tree.parents)} main ones")
    for edge, parent in found:
        verdict = "gold" if parent in gold.above(edge.child) else "not in the gold"
        print(f"  {edge.child} → {edge.parent}, also {parent}: {verdict}")


def thesaurus(size: int) -> str:
    """Ten children to a concept, and a second parent for every fifth."""
    lines = ["@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:made-up:> ."]
    for n in range(size):
        parents = {(n - 1) // 10, *([n // 20] if n % 5 == 0 else [])} if n else set()
        links = "".join(f" ; s:broader :c{parent}" for parent in sorted(parents))
        labels = f's:prefLabel "{_name(n)}"@en, "nom {n}"@fr ; s:definition "Number {n}."@en'
        lines.append(f":c{n} a s:Concept ; s:inScheme :scheme ; {labels}{links} .")
    return "\n".join(lines)


def _name(n: int) -> str:
    return "".join("ba ke di fo gu la me ni po ru".split()[int(digit)] for digit in f"{n:05}")


def round_trip(kb: GraphKB, size: int) -> None:
    def timed(what: str, work: Callable[[], object]) -> None:
        start = time.perf_counter()
        work()
        print(f"{size:,} concepts, {what}: {time.perf_counter() - start:.2f} s")

    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "start.ttl").write_text(thesaurus(size))
        timed("build", lambda: kb.build("thesaurus", root=_name(0), start_from=file))
    taxonomy = kb.taxonomy("thesaurus")
    timed("tree", taxonomy.tree)
    timed("history", lambda: taxonomy.history(_name(size - 1)))
    timed("export", lambda: taxonomy.export("skos"))
    taxonomy.curator("benchmark", datetime.now(UTC)).reject(_name(5))
    timed("export with a change", lambda: taxonomy.export("skos"))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", nargs="*", type=Path, help="folders, such as DATA/who-don")
    parser.add_argument("--tenfold", action="store_true", help="a thesaurus of ten times the size")
    arguments = parser.parse_args()
    with scratch_server(), GraphKB() as kb:
        for folder in arguments.corpora:
            stated(kb, Corpus(folder))
        round_trip(kb, CONCEPTS * (10 if arguments.tenfold else 1))


if __name__ == "__main__":
    main()
