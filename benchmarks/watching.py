"""`documents` and `trends`, right and quick: python benchmarks/watching.py DATA [PART]...

The parts are outbreaks (who-don, against its leading diseases), speed (threat-blogs) and tenfold.
"""

import compileall
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from statistics import median

from corpora import Corpus
from measure import graphkb, measure, scratch_server
from speed import tenfold

from graphkb import GraphKB, Taxonomy
from graphkb import __file__ as package
from graphkb.corpus.golds import read_trend

RUNS = 9
CLASS = "viral infectious disease"
BELOW = """MATCH (t)-[edges:IS_A|ALSO_A*0..]->(:Term {taxonomy: $taxonomy, name: $top})
WHERE all(e IN edges WHERE e.to_revision IS NULL) RETURN DISTINCT t.name"""
OUTBREAKS = {"2014-Q3": "Ebola virus disease", "2016-Q1": "Zika fever", "2020-Q1": "COVID-19"}
COMMANDS = [
    ["tree"],
    ["documents", "Emotet"],
    ["documents", "malware"],
    ["documents", "threat"],
    ["documents", "threat", "--since", "2020"],
    ["documents", "malware", "threat actor", "--not", "ransomware"],
    ["trends"],
    ["trends", "2017-Q2"],
    ["trends", "2017-Q2", "--format", "html"],
    ["counts", "malware"],
]


def union(taxonomy: Taxonomy) -> Iterator[str]:
    def ids(term: str, below: bool) -> set[str]:
        return {hit.id for hit in taxonomy.documents(term, below=below, limit=10_000).documents}

    whole, members = ids(CLASS, True), [name for (name,) in taxonomy.query(BELOW, top=CLASS).rows]
    parts = set().union(*(ids(term, False) for term in members))
    yield f"{CLASS}: {len(whole):,} documents; its {len(members)} terms: {len(parts):,}"
    yield f"In only one of the two: {len(whole ^ parts)}"


def quarters(taxonomy: Taxonomy, corpus: Corpus) -> Iterator[str]:
    """The gold has each quarter's most reported diseases, of which only some are news."""
    leaders = defaultdict(list)
    for day, term in read_trend(corpus.folder / "trend.tsv"):
        leaders[_quarter(day)].append(term)
    rising = {q: [shift.term for shift in taxonomy.shifts(q).rising] for q in leaders}
    for quarter, term in OUTBREAKS.items():
        place = rising[quarter].index(term) + 1 if term in rising[quarter] else "nowhere"
        yield f"{term} in {quarter}: {place}"
    spoken = [quarter for quarter in leaders if rising[quarter]]
    led = sum(rising[quarter][0] in leaders[quarter] for quarter in spoken)
    yield f"Something rises in {len(spoken)} of {len(leaders)} quarters; the first leads in {led}"
    order = sorted(leaders)
    fresh = [
        quarter
        for n, quarter in enumerate(order)
        if n >= 4 and all(leaders[quarter][0] not in leaders[q] for q in order[n - 4 : n])
    ]
    found = sum(leaders[quarter][0] in rising[quarter][:3] for quarter in fresh)
    yield f"Of {len(fresh)} top diseases that had not led for a year, {found} are in the top three"


def _quarter(day: date) -> str:
    return f"{day.year}-Q{(day.month + 2) // 3}"


def speeds(name: str) -> Iterator[str]:
    def seconds(command: list[str]) -> float:
        return median(measure(command).seconds for _ in range(RUNS))

    yield "| Command | Seconds | Times `tree` |\n|---|---|---|"
    yield f"| `import neo4j` | {seconds([sys.executable, '-c', 'import neo4j']):.2f} | |"
    times = [seconds(graphkb(command, name, *rest)) for command, *rest in COMMANDS]
    for command, time in zip(COMMANDS, times, strict=True):
        yield f"| `{' '.join(command)}` | {time:.2f} | {time / times[0]:.2f} |"


def run(part: str, data: Path, scratch: Path) -> Iterator[str]:
    corpus = Corpus(data / ("who-don" if part == "outbreaks" else "threat-blogs"))
    documents = tenfold(corpus, scratch) if part == "tenfold" else corpus.documents
    measure(graphkb("build", part, documents, "--root", corpus.root, "--terms", corpus.terms))
    if part == "outbreaks":
        with GraphKB() as kb:
            yield from union(kb.taxonomy(part))
            yield from quarters(kb.taxonomy(part), corpus)
    else:
        yield from speeds(part)


if __name__ == "__main__":
    compileall.compile_dir(Path(package).parent, quiet=1)  # as an installation does
    with tempfile.TemporaryDirectory() as folder, scratch_server():
        for part in sys.argv[2:] or ("outbreaks", "speed"):
            for line in run(part, Path(sys.argv[1]), Path(folder)):
                print(line, flush=True)
