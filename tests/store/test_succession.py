"""What users add to the graph outlives a rebuild, and a backup."""

from datetime import UTC, datetime

import pytest
from samples import TERMS, doc

from graphkb.store import backup, catalog, paging, succession
from graphkb.store.shape import KINDS, LINKS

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


_NOTED = """
MATCH (a:GraphKB {taxonomy: $name})-[r]->(b:GraphKB {taxonomy: $name}) WHERE r.note IS NOT NULL
RETURN r.note, type(r), coalesce(a.name, a.id), b.name ORDER BY r.note
"""


@pytest.mark.parametrize("changes", [{}, {"terms": ["worm", "Grelt"], "step": "9y"}])
def test_properties_stay_on_every_type_of_relationship(build, cypher, changes):
    both = [doc(f"2022-0{n}-01", "Korda is a worm. Korda is a wiper.") for n in (1, 2)]
    moved = doc("2022-03-01", "Grelt is a wiper, not a worm.")
    taxonomy = build([*SAID, *both, moved], terms=[*TERMS, "Korda"], step="1y")
    mark = "MATCH (:GraphKB {taxonomy: $name})-[r]->() SET r.note = elementId(r)"
    cypher(mark, name=taxonomy.name)
    before = cypher(_NOTED, name=taxonomy.name)
    assert {row[1] for row in before} == LINKS.keys()
    for _ in range(2):
        taxonomy.rebuild(**changes)
        after = cypher(_NOTED, name=taxonomy.name)
        assert [(note, *ends) for note, _, *ends in after] == [(n, *ends) for n, _, *ends in before]
    if changes:
        assert {
            ("FORMER_IS_A", "Nuvo", "wiper"),
            ("FORMER_MENTIONS", "b", "Nuvo"),
            ("MENTIONS", "a", "Grelt"),
        } <= {row[1:] for row in after}
    else:
        assert after == before
    assert taxonomy.check().ok


_AROUND = """
MATCH (n:GraphKB {taxonomy: $name})-[r]-(m) WHERE NOT m:GraphKB OR type(r) = 'ITSELF'
RETURN labels(n), n.note, type(r), startNode(r) = n, properties(r), m.about, labels(m)
"""
_VALUES = """{
  a: point({x: 1, y: 2}), b: [point({latitude: 1, longitude: 2, height: 3})], c: localtime('12:00'),
  d: time('12:00+02:00'), e: duration('P1M-2DT-3.5S'), f: localdatetime('2020-01-01T01:02'),
  g: datetime('2020-07-01T12:00[Europe/Oslo]'), h: datetime('2020-07-01T12:00+05:30'), i: []
}"""


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_restore_brings_back_labels_properties_and_links(
    kb, marked, cypher, tmp_path, monkeypatch, elsewhere
):
    def around():
        rows = cypher(_AROUND, name=marked.name)
        return sorted(repr([sorted(row[0]), *row[1:-1], sorted(row[-1])]) for row in rows)

    top, tickets = "(x:Taxonomy {name: $name})", "MATCH (t:Ticket {about: $name})"
    cypher(f"MATCH {top} SET x += {_VALUES}", name=marked.name)
    before = around(), cypher(f"{tickets} RETURN count(t)", name=marked.name)
    written = marked.backup(tmp_path / "copy")
    kb.drop(marked.name)
    if elsewhere:
        cypher(f"{tickets} DELETE t", name=marked.name)
    monkeypatch.setattr(backup, "_BATCH_ITEMS", 30)
    assert kb.restore(tmp_path / "copy") == written
    assert (around(), cypher(f"{tickets} RETURN count(t)", name=marked.name)) == before
    same = f"MATCH {top} RETURN x {{.a, .b, .c, .d, .e, .f, .g, .h, .i}} = {_VALUES}"
    assert cypher(same, name=marked.name) == [(True,)] and marked.check().ok


def test_a_restore_links_to_a_changed_node_by_its_key_and_to_other_taxonomies(
    kb, build, cypher, tmp_path
):
    one, two = (build(SAID, terms=TERMS) for _ in range(2))
    names = {"one": one.name, "two": two.name}
    path = "(:Term {taxonomy: $two, name: 'worm'})<-[:SAME]-(%s)<-[:OWNS]-(d:Desk {key: $one})"
    cypher("CREATE CONSTRAINT test_desks IF NOT EXISTS FOR (d:Desk) REQUIRE d.key IS UNIQUE")
    cypher(
        "MATCH (a:Term {taxonomy: $one, name: 'worm'}), (b:Term {taxonomy: $two, name: 'worm'}) "
        "CREATE (b)<-[:SAME]-(a)<-[:OWNS]-(:Desk {key: $one, floor: 1})",
        **names,
    )
    for taxonomy in (one, two):
        taxonomy.backup(tmp_path / taxonomy.name)
    for taxonomy in (one, two):
        kb.drop(taxonomy.name)
    cypher("MATCH (d:Desk {key: $one}) SET d.floor = 2", **names)
    for taxonomy in (two, one):
        kb.restore(tmp_path / taxonomy.name)
    found = cypher(f"MATCH {path % ':Term {taxonomy: $one}'} RETURN d.floor", **names)
    cypher("MATCH (d:Desk {key: $one}) DETACH DELETE d", **names)
    cypher("DROP CONSTRAINT test_desks")
    assert found == [(2,)]


def test_the_swap_itself_touches_no_document(marked, cypher, monkeypatch):
    monkeypatch.setattr(succession, "finish", lambda *_: None)
    marked.rebuild()
    named = "MATCH (n:GraphKB {taxonomy: $name}) WHERE n:Document OR n:Evidence RETURN count(n)"
    assert cypher(named, name=marked.name + catalog.REBUILDING)[0][0] >= len(SAID)
    monkeypatch.undo()
    marked.update()
    assert cypher(named, name=marked.name + catalog.REBUILDING) == [(0,)]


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
        patch.setattr(paging, "_NODES", 4)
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
        "RETURN labels(n), keys(n), [(n)-[e]->() | [type(e), keys(e)]]",
        name=taxonomy.name,
    ):
        (label,) = set(labels) - {"GraphKB"}
        assert set(keys) <= set(own[label])
        assert all(set(names) <= set(LINKS[kind]) for kind, names in edges)
