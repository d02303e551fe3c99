"""graphkb beside a spaCy pipeline, on the same cores: python benchmarks/speed.py DATA [PART]...

It prints the table of docs/figures.md. The parts are listed, discovered, growth and pruning. All of
them take about 25 minutes on two cores, which should be otherwise idle.
"""

import compileall
import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from statistics import median

from corpora import Corpus, read_documents
from measure import Cost, graphkb, measure, scratch_server
from pruning import GRAPHS

from graphkb import __file__ as package
from graphkb.model import Document
from graphkb.service.workers import processes

HERE = Path(__file__).parent
SAMPLE = 20  # the baseline parses one document in so many
Rows = Iterator[tuple[str, Cost, str]]


class Benchmark:
    def __init__(self, data: Path, scratch: Path, server: int) -> None:
        self.threats, self.outbreaks = Corpus(data / "threat-blogs"), Corpus(data / "who-don")
        self.scratch, self.server = scratch, server
        self._updates = [scratch / f"update-{n}.jsonl" for n in range(5)]

    @cached_property
    def baseline(self) -> Cost:
        cost = measure([sys.executable, HERE / "baseline.py", self.threats.documents, SAMPLE])
        return cost._replace(seconds=float(cost.output.split()[0]))

    def listed(self) -> Rows:
        speed = float(self.baseline.output.split()[1])
        yield "The baseline over threat-blogs", self.baseline, f"{speed:,.0f} words a second"
        for name, server in (("first", "just started"), ("listed", "in use")):
            cost = self._build(name, self.threats, self.threats.documents)
            yield f"Build with its term list, on a server {server}", cost, self._speed(cost)
        small = self._update("listed", self.threats)
        yield "Update with 10 documents", small, self._share(small)
        yield from self._reading()
        cost = self._build("tenfold", self.threats, tenfold(self.threats, self.scratch))
        yield "Build with ten times the documents", cost, self._speed(cost, 10)
        large = self._update("tenfold", self.threats)
        yield "Update of that with 10", large, f"{large.seconds / small.seconds:.2f} times as long"

    def discovered(self) -> Rows:
        documents, root = self.threats.documents, ("--root", "malware")
        cost = self._run("build", "found", documents, *root)
        yield "Build with no term list", cost, self._speed(cost)
        small = self._update("found", self.threats)
        yield "Update of that with 10", small, self._share(small)
        self._run("build", "at once", documents, *self._updates, *root, "--step", "100y")
        trees = [self._run("export", name).output for name in ("found", "at once")]
        assert trees[0] == trees[1], "the updates did not give the tree of one build"
        cost = self._run("build", "more", tenfold(self.threats, self.scratch), *root)
        yield "Ten times the documents", cost, self._speed(cost, 10)
        large = self._update("more", self.threats)
        yield "Update of that with 10", large, f"{large.seconds / small.seconds:.2f} times as long"

    def growth(self) -> Rows:
        one = self._build("once", self.outbreaks, self.outbreaks.documents)
        yield "Build of who-don", one, ""
        ten = self._build("ten times", self.outbreaks, tenfold(self.outbreaks, self.scratch))
        time, memory = ten.seconds / one.seconds, ten.client / one.client
        yield (
            "Ten times who-don",
            ten,
            f"{time:.1f} times the time, {memory:.2f} the client's memory",
        )

    def pruning(self) -> Rows:
        for n, graph in enumerate(GRAPHS):
            ours, optimum = _prune(graph)
            if n:
                yield f"Pruning {graph}", ours, ""
                continue
            theirs, same = _prune(graph, "networkx")
            assert optimum == same, "the optimum differs from that of networkx"
            yield f"networkx on all of {graph}", theirs, ""
            yield "Pruning them", ours, f"{theirs.seconds / ours.seconds:.0f} times as fast"

    def _reading(self) -> Rows:
        imports = _middle(
            [measure([sys.executable, "-c", "import neo4j, typer"]) for _ in range(9)]
        )
        yield "`import neo4j, typer`", imports, ""
        for command in (["tree", "listed"], ["why", "listed", "Emotet"]):
            cost = _middle([self._run(*command) for _ in range(9)])
            yield f"`{command[0]}`", cost, f"{cost.seconds / imports.seconds:.2f} times as long"

    def _build(self, name: str, corpus: Corpus, documents: Path) -> Cost:
        return self._run("build", name, documents, "--root", corpus.root, "--terms", corpus.terms)

    def _update(self, name: str, corpus: Corpus) -> Cost:
        """The middle of five updates, each a day on."""
        documents, costs = read_documents(corpus.documents), []
        last = max(document.published for document in documents)
        for n, file in enumerate(self._updates, 1):
            fresh = documents[n :: len(documents) // 10][:10]
            lines = (_line(document, f"update {n}", last + timedelta(n)) for document in fresh)
            file.write_text("".join(lines), encoding="utf-8")
            costs.append(self._run("update", name, file, "--json"))
            assert json.loads(costs[-1].output)["new"] == 10
        return _middle(costs)

    def _run(self, *arguments: object) -> Cost:
        return measure(graphkb(*arguments), self.server)

    def _speed(self, cost: Cost, size: int = 1) -> str:
        return f"{size * self.baseline.seconds / cost.seconds:.1f} times the baseline's speed"

    def _share(self, cost: Cost) -> str:
        return f"1/{self.baseline.seconds / cost.seconds:.0f} of the baseline's time"


def tenfold(corpus: Corpus, folder: Path) -> Path:
    """Each copy is 11 days older than the last, too far apart to be taken for a copy."""
    file, documents = folder / "tenfold.jsonl", read_documents(corpus.documents)
    with file.open("w", encoding="utf-8") as lines:
        for n in range(10):
            lines.writelines(
                _line(d, f"copy {n}", d.published - timedelta(11 * n)) for d in documents
            )
    return file


def _line(document: Document, mark: str, day: date) -> str:
    text = f"{document.text}\n\nThis is {mark}."
    row = {"id": f"{document.id} {mark}", "date": str(day), "title": document.title, "text": text}
    return json.dumps(row) + "\n"


def _prune(*arguments: str) -> tuple[Cost, int]:
    runs = [measure([sys.executable, HERE / "pruning.py", *arguments]) for _ in range(3)]
    cost = _middle([run._replace(seconds=float(run.output.split()[0])) for run in runs])
    return cost, int(cost.output.split()[1])


def _middle(costs: Sequence[Cost]) -> Cost:
    return max(costs, key=lambda c: c.total)._replace(seconds=median(c.seconds for c in costs))


if __name__ == "__main__":
    compileall.compile_dir(Path(package).parent, quiet=1)  # as an installation does
    print(f"{processes()} processes\n\n| Work | Seconds | Client GB | With server | Ratio |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, scratch_server() as pid:
        benchmark = Benchmark(Path(sys.argv[1]), Path(folder), pid)
        for part in sys.argv[2:] or ("listed", "discovered", "growth", "pruning"):
            for work, cost, ratio in getattr(benchmark, part)():
                total = f"{cost.total:.2f}" if cost.total > cost.client else ""
                cells = work, f"{cost.seconds:.3g}", f"{cost.client:.2f}", total, ratio
                print(f"| {' | '.join(cells)} |", flush=True)
