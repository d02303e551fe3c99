"""Parents beside the main one: from the documents, and from a starting taxonomy."""

import json
from datetime import UTC, date, datetime

import pytest
from rdflib import RDFS, SKOS, Graph
from samples import doc

from graphkb.induction.further import against_the_given
from graphkb.induction.ledger import Claim, Ledger, Score
from graphkb.model import GIVEN, Entry
from graphkb.output.explanations import history_lines, why_lines
from graphkb.output.trees import tree_lines

NOW = datetime(2025, 1, 1, tzinfo=UTC)
TERMS = ["malware", "worm", "wiper", "stealer", "Grelt", "Nuvo", "Imbra"]
KINDS = "Malware is a threat. A worm is malware. A wiper is malware. A stealer is malware."


def said(count, text, year=2020):
    return [
        doc(f"{year}-0{n + 1}-01", f"{text}, says lab {n}.", f"{text} {n}") for n in range(count)
    ]


DOCUMENTS = [
    *(doc(f"2020-0{n}-01", KINDS) for n in (1, 3, 5)),
    *said(3, "Grelt is a worm"),
    *said(2, "Grelt is a wiper"),
    *said(3, "Grelt is malware"),  # above the main parent
    *said(1, "Grelt is a stealer"),  # only once
    *said(9, "Nuvo is a worm"),
    *said(2, "Nuvo is a wiper"),  # far less often
]


def further(taxonomy, **options):
    return {e.child: (e.parent, *e.also) for e in taxonomy.tree(**options).edges if e.also}


@pytest.fixture(scope="module")
def shared(kb):
    kb.build("test-further", DOCUMENTS, root="threat", terms=TERMS, half_life="1y", step="100y")
    yield kb.taxonomy("test-further")
    kb.drop("test-further")


@pytest.fixture
def own(kb, shared, new_name, tmp_path):
    shared.backup(tmp_path / "backup")
    return kb.taxonomy(kb.restore(tmp_path / "backup", name=new_name()).name)


def test_only_what_is_as_well_supported_is_a_further_parent(shared):
    assert further(shared) == {"Grelt": ("worm", "wiper")}
    assert shared.query("further_parents").rows == (
        ("Grelt", "worm", "wiper", date(2020, 9, 1), "patterns"),
    )


def test_it_is_shown(shared):
    assert "(also wiper)" in next(line for line in tree_lines(shared.tree()) if "Grelt" in line)
    (also,) = (why := shared.why("Grelt")).also
    assert [quote.text for quote in also.quotes] == [d.text for d in said(2, "Grelt is a wiper")][
        ::-1
    ]
    assert "Also under wiper." in why_lines(why)
    assert any("also wiper" in line for line in history_lines(shared.history("Grelt")))
    assert "Grelt is a wiper, says lab 1." in shared.report()


@pytest.mark.parametrize(
    ("format", "up", "label"),
    [("skos", SKOS.broader, SKOS.prefLabel), ("owl", RDFS.subClassOf, RDFS.label)],
)
def test_it_is_exported_as_rdf(shared, format, up, label):
    graph = Graph().parse(data=shared.export(format), format="turtle")
    name = {node: str(text) for node, text in graph.subject_objects(label)}
    assert {name[p] for c, p in graph.subject_objects(up) if name[c] == "Grelt"} == {
        "worm",
        "wiper",
    }


def test_the_other_exports_stay_trees(shared):
    assert shared.export().count(",Grelt,") == 1
    graph = shared.to_networkx()
    assert list(graph.successors("Grelt")) == ["worm"] and graph.nodes["Grelt"]["also"] == ["wiper"]
    terms = json.loads(shared.export("json"))["terms"]
    assert {term["name"]: term["also"] for term in terms if term["also"]} == {"Grelt": ["wiper"]}
    assert "wiper => wiper, Grelt\n" in shared.export("solr")
    assert shared.export("mermaid").count("-.->") == 1


def test_it_ends_and_revives_like_other_edges(own):
    curator = own.curator("Ada", NOW)
    curator.undo(curator.reject("Grelt", "wiper").decisions[0].id)
    own.retract("Grelt is a wiper 1")
    own.retract("Grelt is a wiper 1", undo=True)
    own.update(DOCUMENTS)
    curator.undo(curator.pin("Grelt", "wiper").decisions[0].id)
    own.update(doc("2020-10-01", "Grelt is no longer a wiper."))
    own.update(
        said(3, "Grelt is a wiper", 2021)[:2] + said(3, "Grelt is surely a worm", 2021),
        corrections=True,
    )
    own.update(as_of=date(2026, 1, 1), step="100y")
    reasons = [i.reason for i in own.history("Grelt").also if i.parent == "wiper"]
    assert reasons == ["rejected", "retracted", "promoted", "denied", "faded"]
    assert further(own) == {} and further(own, as_of=1) == {"Grelt": ("worm", "wiper")}
    assert own.check().ok


def test_order_and_batching_do_not_matter(build, shared):
    piecemeal = build(DOCUMENTS[::-2], terms=TERMS, half_life="1y", step="100y")
    piecemeal.update(DOCUMENTS)
    assert further(piecemeal) == further(shared)


def test_a_rebuild_keeps_a_users_mark_and_check_finds_a_cycle(own, cypher):
    edge = "MATCH (t:Term {taxonomy: $name})-[e:ALSO_A]->(p) "
    cypher(edge + "SET e.checked = true", name=own.name)
    own.rebuild()
    assert cypher(edge + "RETURN p.name, e.checked", name=own.name) == [("wiper", True)]
    cypher(edge + "CREATE (p)-[f:ALSO_A]->(t) SET f = properties(e)", name=own.name)
    assert [found.name for found in own.check().invariants if found.faults] == ["cycles"]


def test_a_starting_taxonomy_keeps_its_parents_until_one_is_rejected(build, tmp_path):
    edges = "worm,threat wiper,threat bot,threat Grelt,worm Grelt,wiper Grelt,threat Grelt,hoax"
    (tmp_path / "start.csv").write_text("\n".join(["child,parent", *edges.split()]))
    documents = [*said(3, "Grelt is a worm"), *said(3, "Grelt is a bot")]
    taxonomy = build(
        documents,
        start_from=tmp_path / "start.csv",
        as_of=date(2026, 1, 1),
        half_life="1y",
        step="100y",
    )
    assert further(taxonomy) == {"Grelt": ("worm", "hoax", "threat", "wiper")}
    curator = taxonomy.curator("Ada", NOW)
    curator.pin("Grelt", "bot")
    curator.reject("Grelt", "threat")
    assert further(taxonomy) == {"Grelt": ("bot", "hoax", "wiper", "worm")}


def test_a_guess_gives_way_to_a_further_parent_of_the_starting_taxonomy():
    given, guessed = Claim({GIVEN: 1}), Claim(score=Score((), None, 0.9, "placement", 0.9))
    claims = {("a", "root"): given, ("a", "top"): given, ("top", "a"): guessed}
    ledger = Ledger("root", [Entry(n, id=n) for n in ("root", "a", "top")], claims=claims)
    assert against_the_given(ledger, {"a": "root", "top": "a"}) == {("top", "a")}
    assert against_the_given(ledger, {"a": "root", "top": "root"}) == set()


def test_a_pin_against_the_documents_does_not_leave_their_parent_as_a_further_one(build):
    said = [doc(f"2020-01-0{n}", f"Grelt is a worm, says lab {n}.") for n in (1, 2, 3)]
    said += [doc(f"2020-01-0{n}", f"Grelt is a wiper, says firm {n}.") for n in (1, 2)]
    taxonomy = build(said, terms=["worm", "wiper", "botnet", "Grelt"])
    curator = taxonomy.curator("Ann", datetime(2021, 1, 1))
    for kind in ("worm", "wiper", "botnet"):
        curator.pin(kind, "threat")
    curator.pin("Grelt", "worm")
    assert taxonomy.why_not("Grelt", "wiper").reasons[0].kind == "further parent"
    for parent, also in [("wiper", ()), ("botnet", ()), ("worm", ("wiper",))]:
        curator.pin("Grelt", parent)
        assert [edge.also for edge in taxonomy.tree().edges if edge.child == "Grelt"] == [also]
