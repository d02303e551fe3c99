from datetime import UTC, date, datetime

import pytest
from samples import TERMS, doc, numbers, random_corpus

from graphkb import Term
from graphkb.errors import BusyError, InputError, NotFoundError
from graphkb.store import succession

NOW, END = datetime(2025, 1, 1, tzinfo=UTC), date(2021, 6, 30)
SAID = [
    doc("2020-01-01", "Grelt is a worm. A worm is malware. Imbra is a botnet.", "a"),
    doc("2020-02-01", "Nuvo is a wiper. Zed is a wiper. Malware is a threat.", "b"),
]


@pytest.fixture
def taxonomy(build):
    return build(SAID, terms=TERMS, half_life="1y", step="1y")


@pytest.fixture
def person(taxonomy):
    return taxonomy.curator("Ada", NOW)


def test_a_retracted_document_stays_out_until_it_is_let_back(taxonomy):
    assert taxonomy.retract("b").diff.changes[0].reason == "retracted"
    assert taxonomy.update([doc("2020-02-01", "Nuvo is a worm.", "b")]).unchanged == 1
    taxonomy.rebuild()
    assert taxonomy.update(SAID).new == 0
    taxonomy.retract("b", undo=True)
    assert taxonomy.update(SAID).new == 1
    assert taxonomy.tree().parents["Nuvo"] == "wiper"


def test_retraction_by_source_and_its_refusals(taxonomy):
    taxonomy.update([doc("2020-02-01", "Korda is a worm.", "b", source="rumour")])
    with pytest.raises(InputError, match="--source"):
        taxonomy.retract("b")
    with pytest.raises(NotFoundError, match="'nope'"):
        taxonomy.retract(["a", "nope"])
    assert taxonomy.retract(source="rumour").documents == 1
    assert {"Grelt", "Nuvo"} <= taxonomy.tree().parents.keys() - {"Korda"}
    assert "Korda" not in taxonomy.tree().parents


def test_a_purge_erases_the_words_and_keeps_the_history(taxonomy, cypher):
    taxonomy.update(
        [doc("2021-02-01", "Korda is a worm, whispers Hildegard.", "c", title="Hildegard")]
    )
    taxonomy.update([doc("2021-02-01", "Korda helps Hildegard.", "c")])
    before = taxonomy.tree(as_of=2)
    taxonomy.retract("c", purge=True)
    stored = cypher("MATCH (n {taxonomy: $n}) RETURN properties(n)", n=taxonomy.name)
    assert "hildegard" not in str(stored).lower()
    assert taxonomy.tree(as_of=2) == before


@pytest.mark.parametrize("again", [False, True])
def test_a_purge_erases_the_names_and_the_path_that_only_its_document_gave(build, cypher, again):
    said = ["Grelt is a worm.", "Worms such as Grelt and Harvix spread.", "A worm is a threat."]
    corpus = [doc(f"2020-01-{n + 1:02}", f"{said[n % 3]} See page {n}.") for n in range(24)]
    text = (
        "Vexillor is a worm. Worms such as Vexillor and Korda spread. Korda is a worm. "
        "Grelt, also known as Zumbrak, is a worm. A snarfer is a threat. Vexillor is a snarfer."
    )
    secret = doc("2020-02-01", text, "secret", file="/hildegard/a.txt", url="http://hildegard")
    taxonomy = build([*corpus, doc("2020-01-05", "We heard of Korda."), secret], step="1y")
    before = taxonomy.tree()
    if again:  # after a purge in format 1, which took the text and left the names
        taxonomy.retract("secret")
        cypher("MATCH (d:Document {taxonomy: $n, id: 'secret'}) SET d.text = ''", n=taxonomy.name)
    done = taxonomy.retract("secret", purge=True)
    everything = "MATCH (n {taxonomy: $n}) RETURN properties(n), [(n)-[r]->() | properties(r)]"
    stored = str((cypher(everything, n=taxonomy.name), done)).lower()
    assert [w for w in ("vexillor", "zumbrak", "snarfer", "hildegard") if w in stored] == []
    then = taxonomy.tree(as_of=before.revision).parents
    assert "Vexillor" in before.parents and len(then) == len(before.parents)
    assert then["Korda"] == "worm" and taxonomy.check().ok
    assert taxonomy.update([secret]).new == 0


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_rejected_edge_survives_new_evidence_and_a_rebuild(build, method):
    said = [doc(f"2020-0{n}-01", f"A bat is a virus, says report {n}.") for n in range(1, 7)]
    taxonomy = build(said[:3], root="organism", terms=["bat", "virus"], method=method, step="1y")
    assert taxonomy.tree().parents["bat"] == "virus"
    (change,) = (
        c
        for c in taxonomy.curator("Ada", NOW).reject("bats", "virus", why="a host").diff.changes
        if c.term == "bat"
    )
    taxonomy.update(said[3:])
    taxonomy.rebuild()
    why = taxonomy.why("bat")
    assert change.reason == "rejected" and why.parent != "virus"
    assert [(d.who, d.when[:10], d.why) for d in why.decisions] == [("Ada", "2025-01-01", "a host")]
    if method == "default":
        assert [(r.outcome, len(r.quotes)) for r in why.runners_up] == [("rejected", 6)]


def test_a_pin_holds_against_evidence_and_time_until_it_is_undone(taxonomy, person):
    (pinned,) = person.pin("Grelt", "trojan").decisions
    taxonomy.update([doc("2020-03-01", "Grelt is a worm, again.")], as_of=date(2026, 1, 1))
    assert [(e.child, e.parent, e.basis) for e in taxonomy.tree().edges if e.parent] == [
        ("Grelt", "trojan", "pinned"),
        ("trojan", "threat", "placement"),
    ]
    person.undo(pinned.id)
    assert taxonomy.tree().edges == ()


def test_a_pin_that_would_make_a_cycle_is_refused(taxonomy, person):
    with pytest.raises(InputError, match="cycle"):
        person.pin("malware", "Grelt")
    with pytest.raises(InputError, match="root"):
        person.pin("threat", "worm")
    assert taxonomy.decisions() == []


def test_a_rename_keeps_history_and_uri(taxonomy, person):
    uris = {line.split()[0] for line in taxonomy.export("skos").splitlines() if " a " in line}
    person.rename("Grelt", "Grelt Prime")
    assert taxonomy.history("Grelt Prime").parents[0].from_revision == 1
    assert taxonomy.why("Grelt").term == "Grelt Prime"
    assert uris == {
        line.split()[0] for line in taxonomy.export("skos").splitlines() if " a " in line
    }
    with pytest.raises(InputError, match="merge"):
        person.rename("Nuvo", "Imbra")


def test_merge_add_and_reject_equal_a_build_with_that_list(build, taxonomy, person):
    assert [c.reason for c in person.merge("Imbra", "Grelt").diff.changes if c.term == "Imbra"] == [
        "merged"
    ]
    person.add(["Zed"])
    person.reject("Nuvo")
    listed = [t for t in TERMS if t not in ("Imbra", "Grelt", "Nuvo")]
    same = build(SAID, terms=[*listed, Term("Grelt", ("Imbra",)), "Zed"], half_life="1y")
    assert numbers(taxonomy.tree()) == numbers(same.tree())
    assert taxonomy.tree().parents["Zed"] == "wiper"


def test_undoing_everything_restores_the_tree(taxonomy, person):
    before = numbers(taxonomy.tree())
    taken = [
        person.rename("worm", "crawler"),
        person.pin("Nuvo", "crawler"),
        person.merge("Imbra", "Nuvo"),
    ]
    for decided in taken:
        person.undo(decided.decisions[0].id)
    assert numbers(taxonomy.tree()) == before


def test_decisions_go_through_a_file(cli, build, taxonomy, person, tmp_path):
    file = tmp_path / "decisions.csv"
    cli("pin", taxonomy.name, "Nuvo", "worm", "--why", "=seen, twice")
    person.undo(person.reject("Grelt", "worm").decisions[0].id)
    cli("decisions", taxonomy.name, "-o", file)
    other = build(SAID, terms=TERMS, half_life="1y")
    other.curator("Bo", NOW).load(file)
    assert (other.decisions(), numbers(other.tree())) == (
        taxonomy.decisions(),
        numbers(taxonomy.tree()),
    )
    file.write_text(file.read_text() + ",reject,imbra,botnet,,,\n")
    assert [len(other.curator("Bo", NOW).load(file).decisions) for _ in range(2)] == [1, 0]


def test_review_lists_contradictions_and_duplicates_until_they_are_settled(build):
    said = [
        doc("2020-01-01", "Grelt is not a worm."),
        doc("2020-02-01", "Grelt is a worm. Sky Net is a botnet. SkyNet is a botnet."),
    ]
    taxonomy = build(said, terms=[*TERMS, "Sky Net", "SkyNet"])
    assert {(d.kind, d.term) for d in taxonomy.review() if d.kind != "close call"} == {
        ("contradiction", "Grelt"), ("duplicate", "Sky Net"),
    }  # fmt: skip
    taxonomy.curator("Ada", NOW).pin("Grelt", "worm")
    assert "Grelt" not in [doubt.term for doubt in taxonomy.review()]


def test_a_rebuild_has_hindsight_and_new_settings(kb, build):
    documents = random_corpus(4)
    taxonomy = build(documents[:20], terms=TERMS, as_of=END, step="2y")
    taxonomy.update(documents[20:])
    taxonomy.rebuild(half_life="1y")
    fresh = build(documents, terms=TERMS, as_of=END, step="2y", half_life="1y")
    assert taxonomy.export(history=True) == fresh.export(history=True)
    assert not [info for info in kb.list() if info.name.startswith(taxonomy.name + "~")]


def test_a_rebuild_of_discovered_terms_keeps_decisions(build):
    taxonomy = build(
        [doc("2020-01-01", "We saw diseases such as orl fever and tarbies.")], root="disease"
    )
    taxonomy.curator("Ada", NOW).reject("tarbies")
    taxonomy.rebuild()
    assert taxonomy.tree().parents == {"orl fever": "disease"}


def test_the_old_taxonomy_stays_if_it_changed_during_the_rebuild(taxonomy, monkeypatch):
    swap = succession.swap

    def late(*arguments):
        taxonomy.update([doc("2020-03-01", "Korda is a worm.")])
        swap(*arguments)

    monkeypatch.setattr(succession, "swap", late)
    with pytest.raises(BusyError):
        taxonomy.rebuild()
    assert taxonomy.tree().parents["Korda"] == "worm"
