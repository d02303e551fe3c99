"""`graphkb tag` beside the parser: python benchmarks/tagging.py DATA [CORPUS] [--tenfold]

The time is that of the whole command, with reading and JSON output. It also counts the documents
whose tags differ from their stored mentions.
"""

import json
import os
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from corpora import Corpus, read_documents
from measure import graphkb, measure, scratch_server

from graphkb import GraphKB

SAMPLE = 20  # the baseline parses one document in so many
_MENTIONS = (
    "MATCH (d:Document {taxonomy: $taxonomy})-[m:MENTIONS]->(t) RETURN d.id, t.name, m.count"
)


def disagreements(name: str, output: str) -> int:
    stored: dict[str, dict[str, int]] = defaultdict(dict)
    with GraphKB() as kb:
        for id, term, count in kb.taxonomy(name).query(_MENTIONS).rows:
            stored[id][term] = count
    return sum(
        Counter(tag["term"] for tag in d["terms"] + d["title_terms"]) != stored[d["id"]]
        for d in map(json.loads, output.splitlines())
    )


def main(corpus: Corpus, copies: int, scratch: Path) -> None:
    documents, file = read_documents(corpus.documents), scratch / "texts.jsonl"
    with file.open("w", encoding="utf-8") as lines:
        for d in documents * copies:
            lines.write(json.dumps({"id": d.id, "title": d.title, "text": d.text}) + "\n")
    words = copies * sum(len(d.text.split()) for d in documents)
    baseline = [sys.executable, Path(__file__).with_name("baseline.py"), corpus.documents, SAMPLE]
    parser = float(measure(baseline).output.split()[1])
    listed = "--root", corpus.root, "--terms", corpus.terms
    measure(graphkb("build", "tagged", corpus.documents, *listed))
    before = sum(os.times()[2:4])
    cost = measure(graphkb("tag", "tagged", file, "--json"))
    cpu, speed = sum(os.times()[2:4]) - before, words / cost.seconds
    print(f"{words:,} words in {cost.seconds:.1f} s ({cpu:.1f} s of CPU), {cost.client:.2f} GB")
    print(f"{speed:,.0f} words a second, {speed / parser:.0f} times the parser's {parser:,.0f}")
    print(f"{disagreements('tagged', cost.output)} documents differ from their stored mentions")


if __name__ == "__main__":
    data, name, *_ = [*(a for a in sys.argv[1:] if a != "--tenfold"), "threat-blogs"]
    with scratch_server(), tempfile.TemporaryDirectory() as folder:
        main(Corpus(Path(data, name)), 10 if "--tenfold" in sys.argv else 1, Path(folder))
