"""The routes that answer what the reading commands answer."""

import json
from datetime import date, datetime

import pytest
import requests

from graphkb import Document
from graphkb.cli.common import to_json

DEMO = "/taxonomies/demo"


@pytest.fixture(scope="module")
def demo(kb):
    return kb.demo()


def plain(result):
    return json.loads(to_json(result))


def test_the_answers_are_those_of_python(api, demo):
    (child, parent), *_, (other, _) = demo.tree().parents.items()
    assert api(DEMO)["root"] == demo.tree().top
    assert api(f"{DEMO}/why", term=child.upper()) == plain(demo.why(child))
    assert api(f"{DEMO}/why-not", term=child, parent=other) == plain(demo.why_not(child, other))
    assert api(f"{DEMO}/history", term=child) == plain(demo.history(child))
    assert api(f"{DEMO}/diff", start="r1", end="today") == plain(demo.diff(1, None))
    assert api(f"{DEMO}/counts", term=parent, step="1y") == plain(demo.counts(parent, step="1y"))
    assert api(f"{DEMO}/trends", last="1y", quotes=True) == plain(
        demo.shifts(last="1y", quotes=True)
    )
    hits = api(f"{DEMO}/documents", term=[child, parent], offset=1, limit=2, until="today")
    assert hits["total"] and hits == plain(demo.documents(child, parent, offset=1, limit=2))


def test_pages_of_a_pinned_revision_add_up_though_the_tree_changes(api, build):
    said = Document(date(2024, 1, 1), "Threats such as worms and wipers spread.")
    taxonomy = build([said], terms=["worm", "wiper", "rootkit"])
    path, before = f"/taxonomies/{taxonomy.name}", taxonomy.tree()
    texts = {"texts": ["No term.", "\N{BUG} A wiper."]}
    first, tagged = api(f"{path}/tree", limit=1), api(f"{path}/tag", "POST", json=texts)
    assert [[(t["term"], t["start"]) for t in tags] for tags in tagged["texts"]] == [
        [],
        [("wiper", 4)],
    ]

    taxonomy.curator("ann", datetime.now()).pin("wiper", "worm")
    rest = api(f"{path}/tree", offset=1, as_of=f"r{first['revision']}")
    assert first["items"] + rest["items"] == plain(before.edges)
    assert api(f"{path}/tree", limit=1)["revision"] == before.revision + 1
    assert api(f"{path}/tag", "POST", json=texts)["texts"][1][0]["ancestors"][0] == "worm"


def test_an_export_is_a_file_to_save(listener, demo):
    with requests.Session() as session:
        session.trust_env = False
        reply = session.get(
            f"{listener.origin}/api{DEMO}/export?format=skos",
            headers={"Authorization": f"Bearer {listener.token}"},
        )
    assert reply.text == demo.export("skos")
    assert reply.headers["Content-Disposition"] == "attachment; filename*=UTF-8''demo.ttl"


@pytest.mark.parametrize(
    ("path", "query", "status", "said"),
    [
        ("/taxonomies/no-such", {}, 404, "no taxonomy"),
        (f"{DEMO}/why", {"term": "qqq"}, 404, "no term"),
        (f"{DEMO}/tree", {"as_of": "soon"}, 400, "not a date"),
        (f"{DEMO}/tree", {"as_of": "r9999"}, 404, "no revision"),
        (f"{DEMO}/trends", {"start": "2024-Q5"}, 400, "not a date"),
    ],
)
def test_a_bad_question_is_told_why(api, demo, path, query, status, said):
    assert said in api(path, status=status, **query)["detail"]
