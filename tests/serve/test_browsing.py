"""A tree in parts over HTTP, and what the process keeps of it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from samples import TERMS, doc

from graphkb.errors import NotFoundError
from graphkb.store.history import consistently
from graphkb.store.keeping import Keeper

SAID = [
    doc("2018-03-01", "Grelt is a worm. A worm is malware. Malware is a threat.", "first"),
    doc("2019-03-01", "Imbra is a botnet. A botnet is malware. Nuvo is a worm.", "second"),
]


def test_the_parts_agree_with_the_whole_and_follow_each_revision(build, api):
    taxonomy = build(SAID, terms=TERMS, step="1y")

    def ask(path, **query):
        return api(f"/taxonomies/{taxonomy.name}/{path}", **query)

    def names(nodes):
        return [node["term"] for node in nodes]

    assert [each["number"] for each in ask("revisions", offset=1)["items"]] == [2]
    (branch,) = ask("children", term="Malwares", since="r1", limit=1)["branches"]
    assert (branch["total"], names(branch["children"] + branch["changed"])) == (
        2,
        ["worm", "botnet"],
    )
    found = ask("search", q="r", as_of="2018-12-31", limit=1, offset=1)
    assert (found["revision"], found["total"], names(found["terms"])) == (1, 4, ["malware"])
    assert {"term": "Imbra", "last_seen": "2019-03-01"} in found["absent"]
    page, why = ask("term", term="grelt"), taxonomy.why("Grelt")
    assert (page["path"], page["weight"]) == (["threat", "malware", "worm"], why.weight)
    assert ask("search", q=" ")["total"] == 0
    assert "Did you mean 'Grelt'" in ask("term", term="Greltt", status=404)["detail"]
    assert "no revision 2020" in ask("top", as_of="r2020", status=404)["detail"]
    assert "after" in ask("changes", since="r2", as_of="r1", status=400)["detail"]

    curator = taxonomy.curator("Ann", datetime(2024, 1, 1, tzinfo=UTC))
    curator.rename("Grelt", "Zorp")
    assert names(ask("search", q="grelt")["terms"]) == ["Zorp"]

    reads = []

    def torn(reader):
        reads.append(reader.state.revision)
        if len(reads) == 1:
            curator.rename("Zorp", "Yarp")
            raise KeyError("Zorp")
        return reader.term("zorp")

    assert consistently(taxonomy._database, taxonomy.name, torn) == "Yarp"
    assert reads == [3, 4]
    with pytest.raises(NotFoundError):
        taxonomy.term("\udc80")


def test_threads_make_a_kept_thing_once_and_the_oldest_gives_way():
    keeper, made, together = Keeper(room=2), [], threading.Barrier(8)

    def get(key):
        return keeper.get(key, 1, lambda: made.append(key) or key)

    def get_with_the_others(key):
        together.wait()
        return get(key)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(get_with_the_others, "a" * 8)) == ["a"] * 8
    assert list(map(get, "bacab")) == list("bacab")
    assert made == list("abcb")
