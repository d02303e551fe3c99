import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from samples import TERMS, doc, random_corpus

from graphkb.service.revision import Reviser
from graphkb.store.catalog import FORMAT_VERSION

SAMPLE = Path(__file__).parent / "fixtures" / f"format-{FORMAT_VERSION}.graphkb"
PERSON = "Ana", datetime(2024, 1, 1, tzinfo=UTC)

_GRELT = "MATCH (t:Term {taxonomy: $name, name: 'Grelt'})-[e:IS_A]->(p) "
_FIRST = "MATCH (d:Document {taxonomy: $name, id: 'first'}) "
_DAMAGE = {
    "a lost revision": (
        "revisions",
        "MATCH (r:Revision {taxonomy: $name, number: 2}) DETACH DELETE r",
    ),
    "a date that goes back": (
        "revisions",
        "MATCH (r:Revision {taxonomy: $name, number: 2}) SET r.as_of = date('2001')",
    ),
    "a second parent": ("parents", _GRELT + "CREATE (t)-[f:IS_A]->(p) SET f = properties(e)"),
    "a lost edge": ("parents", _GRELT + "DELETE e"),
    "an overlap": (
        "intervals",
        _GRELT + "SET e.from_revision = 1, e.valid_from = date('2020-12-31')",
    ),
    "an edge with no start": ("intervals", _GRELT + "SET e.from_revision = null"),
    "a cycle": (
        "cycles",
        _GRELT + "MATCH (p)-[f:IS_A]->() CREATE (p)-[g:IS_A]->(t) SET g = properties(f) DELETE f",
    ),
    "a changed weight": ("readings", _GRELT + "SET e.weight = e.weight * 1.01"),
    "lost readings": ("readings", _GRELT + "MATCH (t)-[m:READING]->() DELETE m"),
    "a lost document": ("documents", _FIRST + "DETACH DELETE d"),
    "unreadable findings": ("documents", _FIRST + "SET d.findings = '{'"),
    "two current versions": (
        "documents",
        "MATCH (d:Document {taxonomy: $name, id: 'wrong', status: 'superseded'}) "
        "SET d.status = 'waiting'",
    ),
    "a lost mention": ("mentions", _FIRST + "MATCH (d)-[m:MENTIONS]->() DELETE m"),
    "lost evidence": ("evidence", _FIRST + "MATCH (d)<-[:FROM]-(e) DETACH DELETE e"),
    "revived evidence": (
        "evidence",
        "MATCH (e:Evidence {taxonomy: $name}) SET e.to_revision = null",
    ),
    "a lost profile": ("profiles", "MATCH (p:Profile {taxonomy: $name}) WITH p LIMIT 1 DELETE p"),
    "a changed count": ("profiles", _GRELT + "SET t.documents = 9"),
    "changed votes": ("votes", _GRELT + "MATCH (t)<-[:CHILD]-(c) SET c.votes = c.votes + 1"),
    "a lost claim": ("votes", _GRELT + "MATCH (t)<-[:CHILD]-(c) DETACH DELETE c"),
}


@pytest.fixture
def sample(kb, new_name):
    return kb.taxonomy(kb.restore(SAMPLE, name=new_name()).name)


@pytest.mark.parametrize("kind", _DAMAGE)
def test_damage_is_caught(sample, cypher, kind):
    invariant, damage = _DAMAGE[kind]
    cypher(damage, name=sample.name)
    found = sample.check()
    assert not found.ok and "backup" in found.remedy
    assert invariant in {broken.name for broken in found.invariants if broken.faults}


def test_the_command_fails_with_a_remedy_that_works(cli, sample, cypher):
    cypher(_DAMAGE["a cycle"][1], name=sample.name)
    assert f"`graphkb rebuild {sample.name}`" in cli("check", sample.name, status=1).stdout
    sample.rebuild()
    assert json.loads(cli("check", sample.name, "--json").stdout)["ok"]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_taxonomy_with_a_past_passes(build, method):
    corpus = random_corpus(3, 20)
    taxonomy = build(corpus, terms=TERMS, method=method, step="2y")
    taxonomy.retract([document.id for document in corpus[:3]], purge=True)
    taxonomy.curator(*PERSON).merge("Korda", "Nuvo")
    assert (found := taxonomy.check()).ok, found


def _stop_before_revising(monkeypatch, call):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Reviser, "revise", stop)
        call()


def test_documents_between_revisions_pass(sample, cypher, monkeypatch):
    corrected = doc("2020-05-01", "Imbra is a worm.", "first")
    _stop_before_revising(monkeypatch, lambda: sample.update(corrected))
    _stop_before_revising(monkeypatch, lambda: sample.curator(*PERSON).reject("trojan"))
    statuses = cypher("MATCH (d:Document {taxonomy: $name}) RETURN d.status", name=sample.name)
    assert set(statuses) >= {("waiting",), ("outgoing",)}
    assert (found := sample.check()).ok, found


def test_an_unfinished_build_passes(kb, new_name, monkeypatch):
    name, corpus = new_name(), random_corpus(4, 5)
    _stop_before_revising(monkeypatch, lambda: kb.build(name, corpus, root="threat", terms=TERMS))
    assert (found := kb.taxonomy(name).check()).ok, found
