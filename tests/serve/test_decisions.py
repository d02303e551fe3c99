"""Decisions through the API, which stores them at once and revises behind them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
import requests
from doubtful import held, said, threats, threats_file  # noqa: F401
from serving import serving

from graphkb.errors import BusyError
from graphkb.service.desk import revising
from graphkb.store import succession

# ruff: noqa: F811
NOW = datetime(2024, 2, 1, tzinfo=UTC)


@pytest.fixture
def ask(api, threats):
    return lambda path, **query: api(f"/taxonomies/{threats.name}{path}", **query)


@pytest.fixture
def decide(ask):
    def post(action, term="", other="", status=200, **more):
        wanted = {"action": action, "term": term, "other": other, **more}
        return ask("/decisions", method="POST", status=status, json=wanted)

    return post


def test_a_decision_answers_with_its_effect_and_a_repeat_is_harmless(threats, ask, decide):
    listed = ask("/review")
    assert [doubt["term"] for doubt in listed["items"]] == [d.term for d in threats.review()]
    assert ask("/review", offset=1, limit=1)["items"] == listed["items"][1:2]
    everything = {doubt["term"] for doubt in ask("/review", everything=True)["items"]}
    assert everything == {edge.child for edge in threats.tree().edges} - {"threat"}

    taken = decide("pin", "vexmor", "worms", id="d0123456789abcd")
    assert ("Vexmor", "worm") in [(c["term"], c["new_parent"]) for c in taken["diff"]["changes"]]
    assert threats.tree().parents["Vexmor"] == "worm"
    assert decide("pin", "vexmor", "worms", id="d0123456789abcd") == taken
    assert (
        "another decision" in decide("reject", "Grelt", id="d0123456789abcd", status=400)["detail"]
    )
    assert [(d.term, d.who) for d in threats.decisions()] == [("Vexmor", "tests")]
    assert "Vexmor" not in [doubt["term"] for doubt in ask("/review")["items"]]
    case = ask("/review/case", term="worm")
    assert (case["path"], set(case["children"]) >= {"Vexmor"}, case["seen"]) == (
        ["threat"],
        True,
        1,
    )
    assert "cycle" in decide("pin", "worm", "Grelt", status=400)["detail"]
    decide("undo", other="d0123456789abcd")
    assert [each["fate"] for each in ask("/decisions")["items"]] == ["in force", "undone"]


def test_pending_decisions_are_judged_and_take_effect_as_the_commands_would(
    kb, connection, threats, threats_file, new_name, ask, decide
):
    steps = [
        ("rename", "worm", "crawler"), ("pin", "Zorbix", "crawler"), ("merge", "Tarnis", "Quillon"),
        ("reject", "Vexmor", "botnet"), ("pin", "botnet", "Vexmor"), ("reject", "Grelt", ""),
        ("add", "spam", ""), ("pin", "spam", "threat"),
    ]  # fmt: skip
    decide("pin", "Night Owl", "botnet")  # so that the next revision starts from a kept ledger
    first = ask("/state")["revision"]
    with held(connection, threats):
        ids = [decide(*step, wait=0, status=202)["decision"]["id"] for step in steps]
        assert "cycle" in decide("pin", "crawler", "Zorbix", status=400)["detail"]
        assert "Both names" in decide("merge", "Quillon", "Tarnis", status=400)["detail"]
        assert "another term" in decide("rename", "botnet", "crawler", status=400)["detail"]
        decide("pin", "Grelt", "botnet", status=404)
        assert ask(f"/decisions/{ids[0]}", wait=0.4)["diff"] is None
        state = ask("/state")
        assert ([d["id"] for d in state["pending"]], state["held"]) == (ids, True)
    assert ask(f"/decisions/{ids[-1]}", wait=60)["diff"]
    state = ask("/state")
    assert (state["revision"], state["decided"], state["pending"]) == (first + 1, 9, [])

    twin = kb.taxonomy(kb.restore(threats_file, name=new_name()).name)
    person = twin.curator("tests", NOW)
    for action, term, other in [("pin", "Night Owl", "botnet"), *steps]:
        person.add([term]) if action == "add" else getattr(person, action)(term, other)
    assert said(threats) == said(twin) and threats.check().ok

    def edges(taxonomy):
        return [(e.child, e.parent, e.weight, e.confidence) for e in taxonomy.tree().edges]

    assert edges(threats) == edges(twin)


def test_a_decision_on_an_overtaken_view_is_not_taken_until_the_other_is_known(threats, decide):
    theirs = decide("pin", "Vexmor", "worm", wait=0, status=202)["decision"]
    gone = decide("merge", "Tarnis", "Quillon")["decision"]
    assert decide("reject", "Vexmor", "botnet", seen=0, status=409)["theirs"] == [theirs]
    assert decide("pin", "Tarnis", "botnet", seen=1, status=409)["theirs"] == [gone]
    assert decide("pin", "Zorbix", "Tarnis", seen=0, status=409)["theirs"] == [gone]
    assert len(threats.decisions()) == 2
    decide("pin", "Grelt", "worm", seen=0, wait=0, status=202)
    mine = decide("pin", "Vexmor", "botnet", seen=0, known=[theirs["id"]])
    assert mine["replaced"] == [theirs]
    undo = decide("undo", other=mine["decision"]["id"], seen=4, wait=0, status=202)["decision"]
    assert decide("reject", "Vexmor", seen=4, status=409)["theirs"] == [undo]


def test_decisions_at_the_same_moment_get_a_number_each(threats, cypher):
    terms = ["Quillon", "Vexmor", "Grelt", "Tarnis", "Zorbix", "Night Owl"]
    with threats.desk() as one, threats.desk() as other, ThreadPoolExecutor(6) as pool:

        def pin(desk, term):
            return desk.decide("pin", term, "threat", who="ann", when=NOW, wait=60)

        assert all(taken.diff for taken in pool.map(pin, [one, other] * 3, terms))
    numbers = cypher("MATCH (d:Decision {taxonomy: $name}) RETURN d.number", name=threats.name)
    assert sorted(numbers) == [(n,) for n in range(1, 7)]
    assert {threats.tree().parents[term] for term in terms} == {"threat"}


def _left_pending(connection, taxonomy, term, parent):
    with held(connection, taxonomy):
        desk = taxonomy.desk()
        desk.decide("pin", term, parent, who="ann", when=NOW, wait=0)
        desk.close(wait=0)


def test_the_tree_says_what_is_pending_and_how_to_catch_up(connection, threats, cli):
    _left_pending(connection, threats, "Vexmor", "worm")
    assert [decision.term for decision in threats.pending()] == ["Vexmor"]
    before, command, _ = cli("tree", threats.name).stderr.split("`")
    assert "1 decision" in before
    cli(*command.split()[1:])
    assert threats.tree().parents["Vexmor"] == "worm" and not cli("tree", threats.name).stderr


def test_a_pending_decision_outlasts_its_server_and_a_backup(
    kb, connection, threats, new_name, tmp_path, monkeypatch
):
    _left_pending(connection, threats, "Vexmor", "worm")
    assert threats.name in kb.behind() and threats.tree().parents["Vexmor"] != "worm"
    copy = kb.taxonomy(kb.restore(threats.backup(tmp_path / "b").file, name=new_name()).name)
    copy.update()
    assert copy.tree().parents["Vexmor"] == "worm"
    monkeypatch.setattr(revising, "_SMALL", 0)  # in a process of its own, as for a large one
    with serving(kb) as listener:
        requests.get(listener.origin, proxies={"http": ""})  # it has started
    assert threats.tree().parents["Vexmor"] == "worm" and threats.name not in kb.behind()


def test_a_rebuild_loses_no_decision_that_came_meanwhile(connection, threats, monkeypatch):
    def swap_late(*arguments, swap=succession.swap):
        _left_pending(connection, threats, "Vexmor", "worm")
        swap(*arguments)

    with monkeypatch.context() as patch, pytest.raises(BusyError, match="changed during"):
        patch.setattr(succession, "swap", swap_late)
        threats.rebuild()
    threats.rebuild()
    assert threats.tree().parents["Vexmor"] == "worm"
