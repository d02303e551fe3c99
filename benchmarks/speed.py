"""graphkb beside a spaCy pipeline, on the same cores: python benchmarks/speed.py DATA [PART]...

It prints the table of docs/figures.md. The parts are listed, discovered, events, tenfold, growth
and pruning. All of them take about 35 minutes on two cores, which should be otherwise idle.
"""

import compileall
import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cache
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
PARTS = "listed", "discovered", "events", "tenfold", "growth", "pruning"
Rows = Iterator[tuple[str, Cost, str]]


@cache
def baseline(corpus: Corpus) -> Cost:
    cost = measure([sys.executable, HERE / "baseline.py", corpus.documents, SAMPLE])
    return cost._replace(seconds=float(cost.output.split()[0]))


class Benchmark:
    def __init__(self, data: Path, scratch: Path, server: int) -> None:
        self.threats, self.news = Corpus(data / "threat-blogs"), Corpus(data / "wiki-events")
        self.scratch, self.server = scratch, server
        self._updates = [scratch / f"update-{n}.jsonl" for n in range(5)]
        self._once: dict[str, tuple[Cost, Cost]] = {}  # a build of threat-blogs and its update

    def listed(self) -> Rows:
        yield self._baseline(self.threats)
        for name, server in (("first", "just started"), ("listed", "in use")):
            cost = self._build(name, self.threats, self.threats.documents)
            yield f"Build with its term list, on a server {server}", cost, self._speed(cost)
        self._once["listed"] = cost, (update := self._update("listed"))
        yield "Update with 10 documents", update, self._share(update)
        yield from self._reading("listed")

    def discovered(self) -> Rows:
        cost = self._run("build", "found", self.threats.documents, "--root", "malware")
        yield "Build with no term list", cost, self._speed(cost)
        self._once["found"] = cost, (update := self._update("found"))
        yield "Update of that with 10", update, self._share(update)

    def events(self) -> Rows:
        yield self._baseline(news := self.news)
        cost = self._build("listed-news", news, news.documents)
        yield "Build with its term list", cost, self._speed(cost, news)
        cost = self._run("build", "found-news", news.documents, "--root", news.root)
        yield "Build with no term list", cost, self._speed(cost, news)

    def tenfold(self) -> Rows:
        """It follows `listed`."""
        cost = self._build("tenfold", self.threats, tenfold(self.threats, self.scratch))
        yield from self._grown("with the list", "tenfold", cost, *self._once["listed"])
        yield from self._reading("tenfold")

    def growth(self) -> Rows:
        """It follows `discovered`."""
        documents, root = self.threats.documents, ("--root", "malware")
        self._run("build", "at once", documents, *self._updates, *root, "--step", "100y")
        trees = [self._run("export", name).output for name in ("found", "at once")]
        assert trees[0] == trees[1], "the updates did not give the tree of one build"
        cost = self._run("build", "more", tenfold(self.threats, self.scratch), *root)
        yield from self._grown("with no list", "more", cost, *self._once["found"])

    def _grown(self, how: str, name: str, cost: Cost, build: Cost, update: Cost) -> Rows:
        time, memory = cost.seconds / build.seconds, cost.client / build.client
        ratios = f"{time:.1f} times the time, {memory:.2f} times the client's memory"
        yield f"Ten times threat-blogs, {how}", cost, ratios
        large = self._update(name)
        yield "Update of that with 10", large, f"{large.seconds / update.seconds:.2f} times as long"

    def _baseline(self, corpus: Corpus) -> tuple[str, Cost, str]:
        speed = float(baseline(corpus).output.split()[1])
        return f"The baseline over {corpus.name}", baseline(corpus), f"{speed:,.0f} words a second"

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

    def _reading(self, name: str) -> Rows:
        # Where pandas is installed, the driver imports it, and graphkb keeps it from that.
        code = "import sys; sys.modules['pandas'] = None; import neo4j"
        imports = _middle([measure([sys.executable, "-c", code]) for _ in range(9)])
        yield "`import neo4j`", imports, ""
        for command, *rest in (["tree"], ["why", "Emotet"], ["documents", "ransomware"]):
            cost = _middle([self._run(command, name, *rest) for _ in range(9)])
            yield f"`{command}`", cost, f"{cost.seconds / imports.seconds:.2f} times as long"

    def _build(self, name: str, corpus: Corpus, documents: Path) -> Cost:
        return self._run("build", name, documents, "--root", corpus.root, "--terms", corpus.terms)

    def _update(self, name: str) -> Cost:
        """The middle of five updates, each a day on."""
        documents, costs = read_documents(self.threats.documents), []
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

    def _speed(self, cost: Cost, corpus: Corpus | None = None) -> str:
        ratio = baseline(corpus or self.threats).seconds / cost.seconds
        return f"{ratio:.1f} times the baseline's speed"

    def _share(self, cost: Cost) -> str:
        return f"1/{baseline(self.threats).seconds / cost.seconds:.0f} of the baseline's time"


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
        for part in sys.argv[2:] or PARTS:
            for work, cost, ratio in getattr(benchmark, part)():
                total = f"{cost.total:.2f}" if cost.total > cost.client else ""
                cells = work, f"{cost.seconds:.3g}", f"{cost.client:.2f}", total, ratio
                print(f"| {' | '.join(cells)} |", flush=True)
