"""After a purge, the managed server's files hold none of the text, and all else as it was."""

import random
import shutil
import string
from datetime import UTC, date, datetime, timedelta

import neo4j
import psutil
import pytest
from neo4j.spatial import CartesianPoint
from samples import TERMS, Notes, doc, random_corpus

from graphkb import GraphKB, ManagedServer
from graphkb.errors import ServerError
from graphkb.runtime import java, scrubbing
from graphkb.runtime.layout import Layout

SECRET = doc(
    "2020-01-01",
    "Korda is a worm, whispers Hildegard. " + "Hildegard knows it well. " * 400,
    "secret",
    title="What Hildegard told us, at some length, about the worms of this winter",
    file="/home/hildegard/a folder with a long name/and another one/notes.txt",
)
ALPHABETS = [
    *("0123456789 .-", "0123456789:/", "0123456789abcdef", "0123456789ABCDEF", "\0", "é\0", "ж😀"),
    *(string.ascii_uppercase, string.ascii_lowercase, "abc@.", "abc/:?1", "aB1 _", "aB<&", "aBé1"),
]


def values(rng):
    """One of each kind and width, with many zeros, which also mark the end of a record's values."""
    size, number = rng.randrange(60), rng.choice([0, 1, 2**20, 2**40, -(2**62)])
    return [
        *("".join(rng.choices(alphabet, k=size)) for alphabet in ALPHABETS),
        *(number, 0.0, 1.5, True, "long " * size, bytes(size), [0] * size, [number, 0, 0]),
        *([0.0, 0.0], [True] * size, ["a", ""], date(1970, 1, 1), date(2020, 1, 1)),
        *(datetime(1970, 1, 1, tzinfo=UTC), timedelta(0), CartesianPoint((0.0, 0.0))),
    ]


def ask(login, query, **parameters):
    with neo4j.GraphDatabase.driver(login.uri, auth=(login.username, login.password)) as driver:
        return [record.values() for record in driver.execute_query(query, parameters).records]


def holding(home, word):
    files = (path for path in home.rglob("*") if path.is_file())
    return [path.name for path in files if word in path.read_bytes().lower()]


@pytest.fixture
def server(tmp_path):
    yield (server := ManagedServer(tmp_path))
    server.stop()


def test_a_purge_leaves_no_trace_and_all_else_even_after_an_interruption(server, monkeypatch):
    login, rng, notes = server.start(), random.Random(1), Notes()
    rows = [dict(zip("abcd", rng.sample(values(rng), 4), strict=True)) for _ in range(1500)]
    ask(login, "CREATE TEXT INDEX mine FOR (d:Document) ON (d.title)")
    ask(login, "UNWIND $rows AS row CREATE (n:Mine)-[r:MINE]->(n) SET n = row, r = row", rows=rows)
    ask(login, "MATCH (n:Mine) REMOVE n.b")
    ask(login, "CREATE (:Short {a: 'a', z: $z}), (:Short {z: $z})", z=int.from_bytes(b"removed!"))
    ask(login, "MATCH (n:Short) REMOVE n.z")  # short values lie in a store of their own
    mine = "MATCH (n:Mine)-[r]->() RETURN elementId(n) AS id, n{.*}, r{.*} ORDER BY id"
    before = ask(login, mine)

    def interrupt(path, **options):
        if path == Layout(server.home).discarded:  # the first of the indexes
            raise KeyboardInterrupt
        remove(path, **options)

    with GraphKB(login, progress=notes) as kb:
        kb.build("one", [SECRET, *random_corpus(1, 9)], root="threat", terms=TERMS, step="9y")
        kb.build("two", random_corpus(2, 9), root="threat", terms=TERMS, step="9y")
        other, remove = kb.taxonomy("two").export(history=True), shutil.rmtree
        assert holding(server.home, b"hildegard")
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(shutil, "rmtree", interrupt)
            kb.taxonomy("one").retract("secret", purge=True)
        assert ask(server.start(), mine) == before
        assert kb.taxonomy("one").retract("secret", purge=True).scrubbed
        assert holding(server.home, b"hildegard") == holding(server.home, b"removed!") == []
        assert ask(login, mine) == before and kb.taxonomy("two").export(history=True) == other
        assert ask(login, "SHOW INDEXES YIELD state RETURN DISTINCT state") == [["ONLINE"]]
        assert kb.taxonomy("one").update(random_corpus(3, 5)).new == 5
        psutil.Process(server.status().pid).kill()  # its recovery needs none of the old logs
        server.stop()
        assert ask(server.start(), mine) == before
        assert kb.taxonomy("one").check().ok and kb.taxonomy("two").check().ok
    assert any("earlier backups" in note for note in notes.said)


@pytest.mark.parametrize(("kind", "unclean"), [("aligned", "true"), ("standard", "false")])
def test_a_store_that_needs_recovery_or_has_another_format_is_left_alone(
    tmp_path, monkeypatch, kind, unclean
):
    said = f"Store format version:  record-{kind}-1.1\nDatabase needs recovery:  {unclean}\n"
    monkeypatch.setattr(java, "describe_database", lambda *_: said)
    with pytest.raises(ServerError, match="still hold"):
        scrubbing.scrub(Layout(tmp_path), set(), Notes())
