"""Stores that graphkb 0.1.0 wrote. The discovered one was killed while it took a decision."""

import json
import multiprocessing
import os
import signal
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest
from samples import doc, numbers
from serving import Caller, serving

from graphkb import GraphKB
from graphkb.model.progress import QUIET
from graphkb.store import backup, migration
from graphkb.store.database import Database, Transaction

FILE = Path(__file__).parent / "fixtures" / "format-1-discovered.graphkb"
THEN = json.loads(FILE.with_suffix(".json").read_bytes())
NEWS = [doc("2021-03-01", "Diseases such as TARBIES, orl fever and mulgosis are back.")]
_VERSION = "MATCH (x:GraphKB:Taxonomy {name: $name}) RETURN x.format_version"


@pytest.fixture
def old_store(connection, new_name):
    """Its name. It is in the database as format 1 left it."""
    with closing(Database(connection)) as database:
        return backup.restore(database, FILE, new_name(), QUIET).name


def readable(taxonomy):
    return {
        "history": taxonomy.export(history=True),
        "skos": taxonomy.export("skos").replace(taxonomy.name, "fixture"),
        "decisions": [vars(decision) for decision in taxonomy.decisions()],
        "quotes": [quote.text for quote in taxonomy.why("Swine lorrosis").quotes],
    }


def test_an_old_store_opens_whole_and_takes_an_update(kb, cypher, old_store):
    ids = "MATCH (t:Term {taxonomy: $name}) RETURN t.name, t.id"
    assert cypher(_VERSION, name=old_store) == [(1,)]
    taxonomy, before = kb.taxonomy(old_store), set(cypher(ids, name=old_store))
    assert cypher(_VERSION, name=old_store) == [(2,)]
    assert readable(taxonomy) == THEN and taxonomy.check().ok
    assert len(taxonomy.query("documents", term="orl fever").rows) == 3
    taxonomy.update(NEWS)
    parents = taxonomy.tree().parents
    assert parents["mulgosis"] == parents["Orl sickness"] == "disease"
    assert not {"tarbies", "dray pox", "orl fever"} & set(map(str.lower, parents))
    after = {(name.lower(), id) for name, id in cypher(ids, name=old_store)}
    assert {(name.lower(), id) for name, id in before} <= after and taxonomy.check().ok


def test_the_workbench_starts_beside_an_old_store_and_opens_it(kb, old_store):
    with serving(kb) as listener:
        ask = Caller(listener.address).ask
        assert old_store in [info["name"] for info in ask("/taxonomies").json()]
        assert ask(f"/taxonomies/{old_store}/search", q="lorrosis").json()["total"]
        assert ask(f"/taxonomies/{old_store}/state").ok


def test_an_old_store_keeps_its_starting_taxonomy_through_a_new_list(kb, cypher, old_store):
    listed = [[name, [], "listed"] for name in ("disease", "blight", "leaf blight")]
    start = {"listed": json.dumps(listed), "given": '[["leaf blight", "blight"]]'}
    cypher("MATCH (x:Taxonomy {name: $name}) SET x += $start", name=old_store, start=start)
    taxonomy = kb.taxonomy(old_store)
    taxonomy.rebuild(terms=["pox"], step="100y")
    assert taxonomy.why("leaf blight").basis == "starting taxonomy"


def test_an_old_store_knows_a_timestamp_that_it_took_in_utc(kb, cypher, old_store, tmp_path):
    texts = "MATCH (d:Document {taxonomy: $name}) RETURN toString(d.published), d.text, d.id"
    day, text, id = cypher(texts, name=old_store)[0]
    written = datetime.fromisoformat(f"{day}T01:00Z").astimezone(timezone(timedelta(hours=-5)))
    (file := tmp_path / "a.jsonl").write_text(
        json.dumps({"date": written.isoformat(), "text": text, "id": id})
    )
    assert kb.taxonomy(old_store).update(file).unchanged == 1


def test_migrated_equals_fresh(kb, build, cypher, old_store, tmp_path, cli):
    taxonomy = kb.taxonomy(old_store)
    texts = "MATCH (d:Document {taxonomy: $name}) RETURN toString(d.published), d.text, d.id"
    fresh = build([doc(*row) for row in cypher(texts, name=old_store)], root="disease")
    cli("decisions", old_store, "-o", tmp_path / "decisions.csv")
    fresh.curator("tests", datetime(2021, 1, 1, tzinfo=UTC)).load(tmp_path / "decisions.csv")
    for each in (taxonomy, fresh):
        each.update(NEWS)
    taxonomy.rebuild()  # for the weights that ship now
    # An old decision keeps the capital that its term had then, which moves the similarities a bit.
    old, new = (
        {(child.lower(), parent): weight for child, parent, weight, *_ in numbers(each.tree())}
        for each in (taxonomy, fresh)
    )
    assert old == pytest.approx(new, abs=1e-3)


def _die_at(statement, count, connection, name):
    run, seen = Transaction.run, []

    def fatal(tx, called, /, **parameters):
        rows = run(tx, called, **parameters)
        seen.extend([called] * (called == statement))
        if len(seen) == count:
            os.kill(os.getpid(), signal.SIGKILL)
        return rows

    Transaction.run, migration._PAGE = fatal, 2
    GraphKB(connection).taxonomy(name)


@pytest.mark.parametrize(
    ("statement", "count"),
    [("update/add_mentions", 2), ("migrate/sums", 1), ("update/set_taxonomy", 1)],
)
def test_a_killed_migration_is_finished_by_the_next_command(
    kb, connection, cypher, old_store, statement, count
):
    arguments = statement, count, connection, old_store
    (child := multiprocessing.get_context("fork").Process(target=_die_at, args=arguments)).start()
    child.join()
    assert (child.exitcode, cypher(_VERSION, name=old_store)) == (-signal.SIGKILL, [(1,)])
    taxonomy = kb.taxonomy(old_store)
    assert readable(taxonomy) == THEN and taxonomy.check().ok
