"""Each way in, side by side: python benchmarks/doors.py DATA [demo|drug-trials|tenfold]...

It prints one table, with a column for each corpus. A cell has the seconds and the peak memory in
MB: of the command with its workers, of this process for a Python call or a query, and of the
workbench for a route. Neo4j's is not in it. What is quick is the median of three.
"""

import compileall
import inspect
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from corpora import Corpus
from measure import graphkb, measure, scratch_server, watched
from speed import tenfold

from graphkb import Document, GraphKB, Taxonomy, demo
from graphkb import __file__ as package
from graphkb.model.cookbook import cookbook

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from serving import served

Cells = Iterator[tuple[str, tuple[float, float]]]
_QUICK = 1.5  # seconds
# A command does just what these do. `desk` is behind the route for decisions.
_AS_COMMANDS = "backup browse check curator desk fit forget propose rebuild retract score update"


class Subject(NamedTuple):
    """`term` is below `parent`. With no `gold`, what reads all the documents again is left out."""

    documents: Path
    terms: Path
    root: str
    term: str
    parent: str
    gold: Path | None


def subject(name: str, data: Path, scratch: Path) -> Subject:
    if name == "demo":
        (gold := scratch / "gold.csv").write_text(f"child,parent\n{demo.MOVER},ransomware\n")
        return Subject(demo.DOCUMENTS, demo.TERMS, demo.ROOT, demo.MOVER, "ransomware", gold)
    if name == "tenfold":
        c = Corpus(data / "threat-blogs")
        return Subject(tenfold(c, scratch), c.terms, c.root, "Emotet", "malware", None)
    c = Corpus(data / name)
    return Subject(c.documents, c.terms, c.root, "Morphine", "Analgesics", c.gold)


def _usual(run: Callable[[], tuple[float, float]]) -> tuple[float, float]:
    runs = [run()]
    runs += [run(), run()] if runs[0][0] < _QUICK else []
    return median(seconds for seconds, _ in runs), max(memory for _, memory in runs)


def _command(*arguments: object) -> tuple[float, float]:
    return measure(graphkb(*arguments))[:2]


def commands(name: str, s: Subject, scratch: Path) -> Cells:
    yield "`build`", _command("build", name, s.documents, "--root", s.root, "--terms", s.terms)
    news = scratch / "news.jsonl"
    with GraphKB() as kb:
        said = {"date": str(kb.taxonomy(name).tree().as_of), "text": f"{s.term} is back."}
    news.write_text("".join(json.dumps(said | {"id": f"new-{n}"}) + "\n" for n in range(10)))
    yield "`update`, with no new file", _usual(partial(_command, "update", name))
    once = [
        ["update", news],
        ["pin", s.term, s.parent],
        ["reject", s.term, s.parent],
        ["add", "Zorvex"],
        ["rename", "Zorvex", "Zorvix"],
        ["merge", "Zorvix", s.term],
        ["retract", "new-0"],
    ]
    reading = [
        *([c] for c in "tree diff terms export trends review decisions sources check".split()),
        *([c, s.term] for c in ("why", "history")),
        *([c, s.parent] for c in ("documents", "counts")),
        ["tag", news],
        ["query", "terms"],
        ["report", "-o", scratch / "report.html"],
    ]
    for command, *rest in reading + ([["score", s.gold]] if s.gold else []):
        yield f"`{command}`", _usual(partial(_command, command, name, *rest))
    yield "`list`", _usual(partial(_command, "list"))
    yield "`dates`", _usual(partial(_command, "dates", news))
    for command, *rest in once:
        yield f"`{command}`", _command(command, name, *rest)
    if s.gold:
        yield "`backup`", _command("backup", name, "-o", scratch / "backup")
        yield "`restore`", _command("restore", scratch / "backup", "--name", "copy")
        yield "`rebuild`", _command("rebuild", "copy")
        yield "`drop`", _command("drop", "copy", "--yes")


def _arguments(s: Subject) -> dict[str, object]:
    return {
        **{"term": s.term, "terms": s.parent, "parent": s.parent, "text": s.term[:3]},
        **{"q": s.term[:3], "since": 1, "start": 1, "unit": "year", "source": ""},
        **{"query": "terms", "inputs": Document(date.min, f"{s.term} is back.")},
    }


def methods(taxonomy: Taxonomy, s: Subject) -> Cells:
    known = _arguments(s) | {"result": taxonomy.shifts()}
    for name, method in inspect.getmembers(taxonomy, inspect.ismethod):
        if not name.startswith("_") and name not in _AS_COMMANDS.split():
            wanted = inspect.signature(method).parameters.values()
            given = [known[p.name] for p in wanted if p.default is p.empty and p.name in known]
            given = [given] if name == "trends" else given
            yield f"`Taxonomy.{name}`", _timed(partial(method, *given), os.getpid())


def queries(taxonomy: Taxonomy, s: Subject) -> Cells:
    known = _arguments(s) | {"since": "2000"}
    for name, query in cookbook().items():
        given = {key: known[key] for key in query.parameters if key in known}
        yield f"query `{name}`", _timed(partial(taxonomy.query, name, **given), os.getpid())


def routes(name: str, s: Subject) -> Cells:
    """Those that read one taxonomy. The others start what the commands do."""
    known, start = _arguments(s) | {"since": "r1"}, "/api/taxonomies/{name}"
    before = set(psutil.Process().children())
    with served(os.environ, "--no-browser") as caller:
        (server,) = set(psutil.Process().children()) - before

        def ask(path: str, body: object = None, **query: object) -> None:
            caller.ask(f"/taxonomies/{name}{path}", body, **query).raise_for_status()

        for path, ways in caller.ask("/openapi.json").json()["paths"].items():
            if path.startswith(start) and "get" in ways and "{id}" not in path:
                wanted = [p["name"] for p in ways["get"]["parameters"] if p["required"]]
                given = {key: known[key] for key in wanted if key != "name"}
                path = path.removeprefix(start)
                yield f"`GET {path or '/'}`", _timed(partial(ask, path, **given), server.pid)
        yield "`POST /tag`", _timed(partial(ask, "/tag", {"texts": [s.term]}), server.pid)
        pin = {"action": "pin", "term": s.term, "other": s.root}
        yield "`POST /decisions`", _timed(partial(ask, "/decisions", pin), server.pid, once=True)


def _timed(call: Callable[[], object], pid: int, *, once: bool = False) -> tuple[float, float]:
    def run() -> tuple[float, float]:
        with watched(pid) as peaks:
            start = time.perf_counter()
            if isinstance(found := call(), Iterator):
                list(found)
            seconds = time.perf_counter() - start
        return seconds, max(peaks)[0]

    return run() if once else _usual(run)


def column(name: str, data: Path) -> Cells:
    with tempfile.TemporaryDirectory() as folder, GraphKB() as kb:
        s = subject(name, data, Path(folder))
        yield "`import neo4j`", _usual(lambda: measure([sys.executable, "-c", "import neo4j"])[:2])
        yield from commands(name, s, Path(folder))
        yield from methods(kb.taxonomy(name), s)
        yield from queries(kb.taxonomy(name), s)
        yield from routes(name, s)


if __name__ == "__main__":
    compileall.compile_dir(Path(package).parent, quiet=1)  # as an installation does
    names, table = sys.argv[2:] or ["demo", "drug-trials", "tenfold"], dict[str, dict[str, str]]()
    with scratch_server():
        for name in names:
            for work, (seconds, gigabytes) in column(name, Path(sys.argv[1])):
                cell = table.setdefault(work, {})[name] = f"{seconds:.3f}, {1000 * gigabytes:.0f}"
                print(name, work, cell, file=sys.stderr, flush=True)
    print(f"| Seconds, MB | {' | '.join(names)} |\n|---|{'--:|' * len(names)}")
    for work, cells in table.items():
        print(f"| {work} | {' | '.join(cells.get(name, '') for name in names)} |")
