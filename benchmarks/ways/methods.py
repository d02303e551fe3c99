"""Each public function and method, and each query of the cookbook, in this process."""

import inspect
import os
from contextlib import closing
from datetime import UTC, datetime
from functools import partial

import graphkb
from graphkb import GraphKB, ManagedServer, Tagger, Taxonomy
from graphkb.model.cookbook import cookbook
from graphkb.service.curator import Curator
from graphkb.service.desk import Desk
from graphkb.store.database import Database
from graphkb.store.purging import fill_the_log
from graphkb.store.tempo import TempoStore
from ways.common import FEW_TERMS, Cells, Subject, Watch, fresh

_CLASSES = GraphKB, Taxonomy, Curator, Desk, Tagger, ManagedServer, TempoStore
_APART = "backup forget propose rebuild retract update curator desk"  # of Taxonomy's


def _public(kind: type) -> list[str]:
    return [name for name, _ in inspect.getmembers(kind, inspect.isroutine) if name[0] != "_"]


def wanted() -> set[str]:
    return {
        *(f"`{kind.__name__}.{name}`" for kind in _CLASSES for name in _public(kind)),
        *(f"`{name}()`" for name in graphkb.__all__ if name.islower()),
        *(f"query `{name}`" for name in cookbook()),
    }


class _Calls(Watch):
    """Names each row after what is called."""

    def __call__(self, method, /, *arguments, repeat=False, **options):
        owner = getattr(method, "__self__", None)
        kind = owner if isinstance(owner, type) else type(owner)
        name = f"{method.__name__}()" if owner is None else f"{kind.__name__}.{method.__name__}"
        return f"`{name}`", (self.usual if repeat else self.once)(method, *arguments, **options)


def cells(kb: GraphKB, s: Subject) -> Cells:
    call, taxonomy = _Calls(os.getpid()), kb.taxonomy(s.name)
    known = s.arguments | {"result": taxonomy.shifts()}
    for name in sorted(set(_public(Taxonomy)) - set(_APART.split())):
        taken = inspect.signature(method := getattr(taxonomy, name)).parameters.values()
        given = [known[p.name] for p in taken if p.default is p.empty and p.name in known]
        yield call(method, *([given] if name == "trends" else given), repeat=True)
    for name, query in cookbook().items():
        given = {k: v for k, v in (known | {"since": "2000"}).items() if k in query.parameters}
        yield f"query `{name}`", call.usual(taxonomy.query, name, **given)
    yield from _tagger(call, taxonomy.tagger(), s)
    yield from _deciding(call, taxonomy, s)
    if s.is_demo:  # on the others, the commands do just the same
        yield from _whole(call, kb, s)
        yield from _servers(call, kb, s)


def _tagger(call: _Calls, tagger: Tagger, s: Subject) -> Cells:
    file, day = s.scratch / "tagger", datetime.now(UTC).date()
    yield call(tagger.tag, s.arguments["inputs"], repeat=True)
    yield call(Tagger.of, s.name, day, 1, tagger.terms.values(), repeat=True)
    yield call(tagger.to_bytes, repeat=True)
    yield call(Tagger.from_bytes, call.last, repeat=True)
    yield call(tagger.save, file, repeat=True)
    yield call(Tagger.load, file, repeat=True)


def _deciding(call: _Calls, taxonomy: Taxonomy, s: Subject) -> Cells:
    news, now = s.news(taxonomy.tree().as_of), datetime.now(UTC)
    yield call(taxonomy.update, news)
    yield call(taxonomy.retract, source=news.stem)
    yield call(taxonomy.forget, news)
    yield call(taxonomy.curator, "doors", now)
    curator, new, other = call.last, fresh(), fresh()
    yield call(curator.add, [new])
    yield call(curator.pin, new, s.parent)
    yield call(curator.rename, new, other)
    yield call(curator.merge, other, s.term)
    yield call(curator.undo, taxonomy.decisions()[-1].id)
    yield call(taxonomy.desk)
    desk = call.last
    yield call(desk.decide, "pin", other, s.root, who="doors", when=now, wait=60)
    yield call(desk.effect, call.last.decision.id, repeat=True)
    yield call(desk.case, s.term, repeat=True)
    yield from (call(method, repeat=True) for method in (desk.queue, desk.log, desk.backlog))
    yield call(desk.close)
    yield call(curator.reject, other)


def _whole(call: _Calls, kb: GraphKB, s: Subject) -> Cells:
    name, sheet, decisions = fresh(), s.scratch / "proposals.csv", s.scratch / "decisions.csv"
    yield call(graphkb.roots, s.documents)
    yield call(kb.build, name, s.documents, root=s.root, terms=FEW_TERMS)
    yield call(kb.taxonomy, name, repeat=True)
    taxonomy = call.last
    curator = taxonomy.curator("doors", datetime.now(UTC))
    yield call(taxonomy.propose, sheet)
    yield call(curator.settle, call.last.proposals[:1])
    yield call(curator.apply, sheet)
    decisions.write_text(f"action,term,other\npin,{s.term},worm\n")
    yield call(curator.load, decisions)
    yield call(taxonomy.rebuild)
    yield call(taxonomy.backup, s.scratch / "backup")
    yield call(kb.drop, name)
    yield call(kb.restore, s.scratch / "backup")
    yield call(graphkb.to_pandas, kb.taxonomy(name).tree(), repeat=True)
    kb.drop(name)


def _servers(call: _Calls, kb: GraphKB, s: Subject) -> Cells:
    for method in kb.demo, kb.list, kb.behind, kb.reconnect, graphkb.doctor, kb.tempo:
        yield call(method, repeat=True)
    yield from map(call, (kb.tempo().load, kb.tempo().remove, GraphKB(kb.connection).close))
    server = ManagedServer(s.scratch / "home")  # which the commands have made
    try:
        yield from map(call, (server.start, server.status, server.revive))
        with closing(Database(call.last)) as database:
            yield call(server.scrub, partial(fill_the_log, database))
    finally:
        stopped = call(server.stop)
    yield stopped
