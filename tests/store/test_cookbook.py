"""Every query of the cookbook, on the demo corpus, with the parameters of its own example."""

import json
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from samples import doc

from graphkb import demo
from graphkb.errors import InputError, ServerError
from graphkb.model.cookbook import cookbook

MOVED = date(2021, 6, 30)
# For each query: some of its columns, and rows that must be there. A list is the whole result.
EXPECTED = {
    "candidate": ("eligible veto", [(False, "denied")]),
    "changes": ("change term", {("moved", "Quillon"), ("ended", "Mothwing"), ("new", "Ashgrove")}),
    "counts": ("start documents itself", {(date(2018, 1, 1), 3, 1), (date(2020, 1, 1), 2, 0)}),
    "decisions": ("action term other who", [("reject", "Ferrywick", "worm", "Ada")]),
    "further_parents": ("child parent also since basis", []),
    "documents": ("published mentions", {(date(2023, 6, 13), 1)}),
    "documents_below": ("document terms", {("bulletin-2023-12-11", ("Quillon",))}),
    "emerging": ("trend term", {("emerging", "wiper"), ("fading", "banking trojan")}),
    "evidence": ("date pattern", {(date(2021, 3, 9), "is a"), (date(2021, 6, 28), "such as")}),
    "parents": ("parent valid_to reason",
                [("banking trojan", MOVED, "denied"), ("ransomware", None, None)]),
    "path": ("step term", [(1, "ransomware"), (2, "malware"), (3, "threat")]),
    "picture_of_term": ("e parent", {("WAS_A", "banking trojan"), ("IS_A", "ransomware")}),
    "picture_of_tree": ("child e parent", {("malware", "IS_A", "threat")}),
    "revisions": ("number as_of documents",
                  {(1, date(2018, 6, 30), 3), (12, date(2023, 12, 11), 21)}),
    "runners_up": ("status parent since", [("placed", "ransomware", MOVED)]),
    "shares": ("term documents expected", {("Ashgrove", 1, 0.0)}),
    "source": ("child parent documents alone", {("Quillon", "ransomware", 4, True)}),
    "terms": ("term origin documents", {("Mothwing", "listed", 3)}),
    "top_children": ("revision children", {(1, ("botnet", "banking trojan"))}),
    "tree": ("child parent", {("Quillon", "banking trojan"), ("Mothwing", "botnet")}),
    "weights": ("revision status", {(1, "placed"), (12, "placed")}),
}  # fmt: skip


@pytest.fixture(scope="module")
def taxonomy(kb):
    name = "test-cookbook"
    options = {"terms": demo.TERMS, "half_life": demo.HALF_LIFE, "step": demo.STEP}
    kb.build(name, demo.DOCUMENTS, root=demo.ROOT, **options)
    kb.taxonomy(name).curator("Ada", datetime(2024, 1, 1, tzinfo=UTC)).reject("Ferrywick", "worm")
    yield kb.taxonomy(name)
    kb.drop(name)


@pytest.mark.parametrize("name", cookbook())
def test_query(taxonomy, cypher, name):
    query, (columns, expected) = cookbook()[name], EXPECTED[name]
    ((parameters,),) = cypher(query.example.replace(":param", "RETURN"))
    del parameters["taxonomy"]
    found = taxonomy.query(name, **parameters)
    places = [found.columns.index(column) for column in columns.split()]
    rows = [
        tuple(tuple(r[n]) if isinstance(r[n], list) else r[n] for n in places) for r in found.rows
    ]
    assert rows == expected if isinstance(expected, list) else expected <= set(rows)


def test_every_query_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "graph.md").read_text(encoding="utf-8")
    for name in cookbook():
        assert f"demo {name}" in manual


def test_a_terms_picture_has_every_parent_and_a_few_quotes_of_each(build):
    said = [doc(f"2020-01-{n:02}", f"Grelt is a worm, says lab {n}.") for n in range(1, 21)]
    taxonomy = build(said, terms=["Grelt", "worm", "wiper"])
    taxonomy.curator("Ada", datetime(2024, 1, 1, tzinfo=UTC)).pin("Grelt", "wiper")
    rows = taxonomy.query("picture_of_term", term="Grelt").rows
    assert [row[1:3] for row in rows] == [("IS_A", "wiper"), *[("WAS_A", "worm")] * 4]
    assert {row[4][1] for row in rows[1:]} == {each.text for each in said[-4:]}


def test_the_trees_picture_is_bounded_and_hangs_from_the_root(build, tmp_path):
    kinds = [f"Grelt{n}" for n in range(45)]
    lines = ["child,parent", "worm,threat", *(f"{kind},worm" for kind in kinds)]
    (tmp_path / "start.csv").write_text("\n".join(lines))
    said = [doc(f"2020-01-0{n}", " ".join(f"{k} spread." for k in kinds)) for n in (1, 2, 3)]
    rows = build(said, start_from=tmp_path / "start.csv").query("picture_of_tree").rows
    assert len(rows) in (40, 41) and ("worm", "IS_A", "threat") in rows


def test_a_users_query_can_read_but_not_write(taxonomy):
    own = "MATCH (t:Term {taxonomy: $taxonomy, name: $name}) RETURN t.first_seen"
    assert taxonomy.query(own, name="wiper").rows == ((date(2022, 10, 4),),)
    with pytest.raises(ServerError, match="only reading"):
        taxonomy.query("MATCH (t:Term {taxonomy: $taxonomy}) SET t.name = 'x'")
    with pytest.raises(InputError, match="--param term="):
        taxonomy.query("parents")


def test_the_command(cli, taxonomy):
    assert "top_children" in cli("query").stdout
    arguments = "query", taxonomy.name, "path", "--param", "term=quillon"
    assert json.loads(cli(*arguments, "--json").stdout)[0]["term"] == "ransomware"
    assert cli("query", taxonomy.name, "RETURN '=1' AS a", "--format", "csv").stdout == "a\n'=1\n"
