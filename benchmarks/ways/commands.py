"""Each command, in a process of its own."""

import json
import os
import subprocess
import sys
from unittest.mock import patch

import typer
from measure import graphkb, measure
from serving import served

from graphkb import GraphKB
from graphkb.cli.application import application
from ways.common import Cell, Cells, Subject, Watch, fresh, usual

_HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "doors", "version": "1"},
}


def wanted() -> set[str]:
    commands = typer.main.get_command(application()).commands
    return {
        f"`{name} {inner}`" if inner else f"`{name}`"
        for name, command in commands.items()
        for inner in getattr(command, "commands", [""])
    }


def _once(*arguments: object) -> Cell:
    return measure(graphkb(*arguments))[:2]


def _usual(*arguments: object) -> Cell:
    return usual(lambda: _once(*arguments))


def cells(kb: GraphKB, s: Subject) -> Cells:
    yield "`import neo4j`", usual(lambda: measure([sys.executable, "-c", _BARE_IMPORT])[:2])
    if s.name not in {info.name for info in kb.list()}:
        yield "`build`", _once("build", s.name, s.documents, "--root", s.root, "--terms", s.terms)
    yield from _reading(kb, s)
    yield from _changing(kb, s)
    if s.documents:
        yield "`roots`", _once("roots", s.documents)
        yield "`propose`", _once("propose", s.name)
        yield "`backup`", _once("backup", s.name, "-o", s.scratch / "backup")
        yield "`restore`", _once("restore", s.scratch / "backup", "--name", copy := fresh())
        yield "`rebuild`", _once("rebuild", copy)
        yield "`drop`", _once("drop", copy, "--yes")
    if s.is_demo:
        yield from _tempo(s)
        yield from _others(s)


_BARE_IMPORT = "import sys; sys.modules['pandas'] = None; import neo4j"  # as with no extra


def _reading(kb: GraphKB, s: Subject) -> Cells:
    alone = "tree diff terms export trends review decisions sources check browse"
    for command, *rest in [
        *([command] for command in alone.split()),
        *([command, s.term] for command in ("why", "history")),
        *([command, s.parent] for command in ("documents", "counts")),
        *([command, s.gold] for command in ("score", "fit")),
        ["tag", s.news(kb.taxonomy(s.name).tree().as_of)],
        ["query", "terms"],
        ["report", "-o", s.scratch / "report.html"],
    ]:
        yield f"`{command}`", _usual(command, s.name, *rest)
    yield "`why --parent`", _usual("why", s.name, s.parent, "--parent", s.term)


def _changing(kb: GraphKB, s: Subject) -> Cells:
    """It ends with the tree that it began with."""
    taxonomy, new, other = kb.taxonomy(s.name), fresh(), fresh()
    news = s.news(taxonomy.tree().as_of)
    yield "`update`, with no new file", _usual("update", s.name)
    for command, *rest in [
        ["update", news],
        ["retract", "--source", news.stem],
        ["add", new],
        ["pin", new, s.parent],
        ["reject", new, s.parent],
        ["rename", new, other],
        ["merge", other, s.term],
    ]:
        yield f"`{command}`", _once(command, s.name, *rest)
    yield "`undo`", _once("undo", s.name, taxonomy.decisions()[-1].id)
    _once("reject", s.name, other)
    taxonomy.forget(news)


def _tempo(s: Subject) -> Cells:
    verbs = {"past": "spread", "present": "spreads", "future": "will spread"}
    said = [(label, f"Worm {n} {verb} fast.") for label, verb in verbs.items() for n in range(10)]
    lines, labelled, rated, lexicon = (s.scratch / n for n in ("a.txt", "a.csv", "b.csv", "a.json"))
    lines.write_text("".join(f"{sentence}\n" for _, sentence in said))
    labelled.write_text("label,sentence\n" + "".join(f"{a},{b}\n" for a, b in said))
    votes = (f"{n},{rater},{label}\n" for n, (label, _) in enumerate(said) for rater in "ab")
    rated.write_text("item,rater,label\n" + "".join(votes))
    for command, *rest in [
        ["lookup", "forthcoming"],
        ["export"],
        ["seeds"],
        ["classify", lines],
        ["kappa", rated],
        ["build", "-o", lexicon],
        ["evaluate", labelled, "--lexicon", lexicon],
        ["load"],
        ["remove"],
    ]:
        yield f"`tempo {command}`", _once("tempo", command, *rest)


def _others(s: Subject) -> Cells:
    for command, *rest in [["demo"], ["list"], ["doctor"], ["dates", s.documents]]:
        yield f"`{command}`", _usual(command, *rest)
    with patch.dict(os.environ, GRAPHKB_HOME=str(s.scratch / "home")):
        try:
            yield "`server start`", _once("server", "start")
            yield "`server status`", _usual("server", "status")
        finally:
            stopped = _once("server", "stop")
    yield "`server stop`", stopped
    for command, first_answer in ("serve", _serve), ("mcp", _mcp):
        yield f"`{command}`", (Watch(os.getpid()).once(first_answer)[0], 0)


def _serve() -> None:
    with served(os.environ, "--no-browser") as caller:
        caller.ask("/taxonomies").raise_for_status()


def _mcp() -> None:
    hello = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": _HELLO}
    with subprocess.Popen(graphkb("mcp"), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(json.dumps(hello).encode() + b"\n")
        server.stdin.flush()
        if "result" not in json.loads(server.stdout.readline()):
            sys.exit("graphkb mcp refused to begin")
