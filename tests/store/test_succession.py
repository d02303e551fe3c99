"""What users add to the graph outlives a rebuild."""

from datetime import UTC, datetime

import pytest
from samples import TERMS, doc

from graphkb.store import catalog, succession
from graphkb.store.shape import KINDS, OF_AN_EDGE

SAID = [
    doc("2020-01-01", "Grelt is a worm. A worm is a threat.", "a"),
    doc("2021-02-01", "Nuvo is a wiper. A wiper is a threat.", "b"),
]
_MARK = """
MATCH (n:GraphKB {taxonomy: $name}) WHERE NOT (n:Profile OR n:Counts)
SET n:Starred, n.note = split(n.uid, ':')[1] + coalesce(n.id, '')
CREATE (ticket:Ticket {about: $name})-[:CONCERNS {since: date('2020')}]->(n),
       (n)-[:FROM]->(ticket), (n)-[:ITSELF]->(n)
"""
_MARKS = """
MATCH (ticket:Ticket {about: $name})-[:CONCERNS {since: date('2020')}]->(n:GraphKB:Starred)
WHERE n.taxonomy = $name AND EXISTS { (ticket)<-[:FROM]-(n)-[:ITSELF]->(n) }
RETURN elementId(ticket) AS id, n.note, n.text ORDER BY id
"""


@pytest.fixture
def marked(build, cypher):
    taxonomy = build(SAID, terms=TERMS, step="1y")
    taxonomy.curator("Ada", datetime(2024, 1, 1, tzinfo=UTC)).pin("Imbra", "worm")
    cypher(_MARK, name=taxonomy.name)
    yield taxonomy
    cypher("MATCH (t:Ticket {about: $name}) DETACH DELETE t", name=taxonomy.name)


def test_labels_properties_and_links_stay_on_every_kind_of_node(marked, cypher):
    between = "(:Term {taxonomy: $name, name: 'Grelt'})-[e:%s]->(:Term {name: '%s'})"
    cypher(f"MATCH {between % ('IS_A', 'worm')} SET e.checked = true", name=marked.name)
    cypher(
        "MATCH (a:Term {taxonomy: $name, name: 'Grelt'}), (b:Term {taxonomy: $name, name: 'Nuvo'}) "
        "CREATE (a)-[:DROPS {sure: false}]->(b)",
        name=marked.name,
    )
    before = cypher(_MARKS, name=marked.name)
    marked.rebuild(terms=["worm", "Grelt"], half_life="1y")  # Nuvo and its evidence are gone
    assert len(before) > 25 and cypher(_MARKS, name=marked.name) == before
    for kind, other, value in (("IS_A", "worm", "checked"), ("DROPS", "Nuvo", "sure")):
        found = cypher(f"MATCH {between % (kind, other)} RETURN e.{value}", name=marked.name)
        assert found == [(kind == "IS_A",)]
    assert marked.check().ok


@pytest.mark.parametrize("step", ["_hand_over", "_rename"])
def test_an_interrupted_handover_is_finished_by_the_next_writer(marked, cypher, monkeypatch, step):
    before, tree, real, calls = (
        cypher(_MARKS, name=marked.name),
        marked.tree(),
        getattr(succession, step),
        [],
    )

    def interrupted(*arguments):
        calls.append(step)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return real(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(succession, "_PAGE", 4)
        patch.setattr(succession, step, interrupted)
        marked.rebuild()
    assert marked.tree().parents == tree.parents
    assert marked.update(SAID).unchanged == 2
    assert cypher(_MARKS, name=marked.name) == before and marked.check().ok


@pytest.mark.parametrize("options", [{"terms": TERMS, "method": "paper"}, {}])
def test_the_shape_lists_all_that_graphkb_writes(build, cypher, options):
    taxonomy = build(SAID, step="1y", **options)
    taxonomy.curator("Ada", datetime(2024, 1, 1, tzinfo=UTC)).reject("worm")
    taxonomy.retract("b")
    own = {kind.label: kind.properties for kind in KINDS.values()} | {
        "Taxonomy": catalog.PROPERTIES
    }
    for labels, keys, edges in cypher(
        "MATCH (n:GraphKB {taxonomy: $name}) "
        "RETURN labels(n), keys(n), [(n)-[e:IS_A|WAS_A]->() | keys(e)]",
        name=taxonomy.name,
    ):
        (label,) = set(labels) - {"GraphKB"}
        assert set(keys) <= set(own[label]) and set().union(*edges) <= set(OF_AN_EDGE)
