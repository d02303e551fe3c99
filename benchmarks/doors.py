"""Each way in, side by side: python benchmarks/doors.py DATA [CORPUS]... [--built]

It prints one table, with a column for each corpus: by default demo, drug-trials and tenfold. A cell
has the seconds and the peak memory in MB: of the command with its workers, of this process for a
Python call or a query, and of the workbench for a route. Neo4j's is not in it. With the demo among
the corpora, it fails if any command, method, query or route has no row.

With --built it takes the taxonomies of those names on your server, and leaves out what reads all
their documents. Keep a server for that: it records revisions and decisions in them, builds the
demo anew, and removes TempoWordNet.
"""

import argparse
import compileall
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from corpora import Corpus
from measure import scratch_server
from speed import tenfold
from ways import commands, methods, routes
from ways.common import Cells, Subject

from graphkb import GraphKB, demo
from graphkb import __file__ as package

_WAYS = commands, methods, routes
_KIN = {"threat-blogs": ("Emotet", "malware"), "drug-trials": ("Morphine", "Analgesics")}


def subject(name: str, data: Path, scratch: Path, built: bool) -> Subject:
    if name == "demo":
        (gold := scratch / "gold.csv").write_text(f"child,parent\n{demo.MOVER},ransomware\n")
        kin = demo.MOVER, "ransomware"
        return Subject(name, demo.DOCUMENTS, demo.TERMS, gold, demo.ROOT, *kin, scratch)
    c = Corpus(data / name.replace("tenfold", "threat-blogs"))
    documents = None if built else tenfold(c, scratch) if name == "tenfold" else c.documents
    return Subject(name, documents, c.terms, c.gold, c.root, *_KIN[c.name], scratch)


def column(name: str, data: Path, built: bool) -> Cells:
    with tempfile.TemporaryDirectory() as folder, GraphKB() as kb:
        s = subject(name, data, Path(folder), built)
        if not s.documents:
            kb.taxonomy(name)  # which fails if it is not there
        elif name in {info.name for info in kb.list()}:
            kb.demo()  # which refuses one that only has its name
            kb.drop(name)
        for ways in _WAYS:
            yield from ways.cells(kb, s)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", default=["demo", "drug-trials", "tenfold"])
    parser.add_argument("--built", action="store_true")
    given, table = parser.parse_args(), dict[str, dict[str, str]]()
    compileall.compile_dir(Path(package).parent, quiet=1)  # as an installation does
    with nullcontext() if given.built else scratch_server():
        for name in given.names:
            for work, (seconds, gigabytes) in column(name, given.data, given.built):
                memory = f", {1000 * gigabytes:.0f}" if gigabytes else ""
                cell = table.setdefault(work, {})[name] = f"{seconds:.3f}{memory}"
                print(name, work, cell, file=sys.stderr, flush=True)
        wanted = set().union(*(ways.wanted() for ways in _WAYS if "demo" in given.names))
    print(f"| Seconds, MB | {' | '.join(given.names)} |\n|---|{'--:|' * len(given.names)}")
    for work, cells in table.items():
        print(f"| {work} | {' | '.join(cells.get(name, '') for name in given.names)} |")
    if missing := wanted - table.keys():
        sys.exit(f"Not timed: {', '.join(sorted(missing))}")


if __name__ == "__main__":
    main()
