"""No decision is dropped or overruled without a word."""

from datetime import UTC, datetime

import pytest
from samples import TERMS, doc

from graphkb.corpus.decisions import read_decisions
from graphkb.errors import InputError
from graphkb.model import Decision, Entry, digest
from graphkb.vocabulary import judge

NOW = datetime(2025, 1, 1, tzinfo=UTC)
HEADER = "id,action,term,other\n"


@pytest.fixture
def taxonomy(build):
    return build([doc("2020-01-01", "Grelt is a worm.")], terms=TERMS)


@pytest.fixture
def load(taxonomy, tmp_path):
    def run(*rows):
        (tmp_path / "decisions.csv").write_text(HEADER + "\n".join(rows))
        return taxonomy.curator("Ada", NOW).load(tmp_path / "decisions.csv")

    return run


def short_id(action, term, other=""):
    """As format 1 made it for a row without an id."""
    return "d" + digest(action, term, other, "", "", "")[:6]


def twins():
    """Two terms whose rows had the same short id."""
    seen = {}
    for name in (f"Zor{n}" for n in range(100_000)):
        if (first := seen.setdefault(short_id("add", name), name)) != name:
            return first, name


def test_terms_whose_ids_begin_alike_are_both_added(taxonomy, load):
    one, other = twins()
    assert len(load(f",add,{one},", f",add,{other},").decisions) == 2
    assert {one, other} <= {listing.term for listing in taxonomy.terms()}
    with pytest.raises(InputError, match="whole id"):
        taxonomy.curator("Ada", NOW).undo(short_id("add", one))


def test_a_short_id_is_still_its_rows_and_no_others(taxonomy, load):
    one, other = twins()
    load(f"{short_id('add', one)},add,{one},")
    assert [d.term for d in load(f",add,{one},", f",add,{other},").decisions] == [other]
    taxonomy.curator("Ada", NOW).undo(short_id("add", one))
    assert {listing.term for listing in taxonomy.terms()} & {one, other} == {other}


def test_a_file_that_undoes_by_a_short_id_loads_once(taxonomy, load):
    rows = ",pin,Grelt,trojans", f",undo,,{short_id('pin', 'Grelt', 'trojans')}"
    assert [len(load(*rows).decisions) for _ in range(2)] == [2, 0]
    assert taxonomy.tree().parents["Grelt"] == "worm"


def test_a_row_that_comes_again_after_its_opposite_counts(taxonomy, load):
    rows = ",pin,Grelt,trojan", ",reject,Grelt,trojan", ",pin,Grelt,trojan"
    assert [len(load(*rows).decisions) for _ in range(2)] == [3, 0]
    assert taxonomy.tree().parents["Grelt"] == "trojan"


def test_a_changed_row_under_a_known_id_is_refused(load):
    load("x1,pin,Grelt,trojan")
    with pytest.raises(InputError, match="'x1' belongs to another decision"):
        load("x1,pin,Grelt,wiper")


def test_a_long_file_is_judged_without_going_over_it_for_each_row(tmp_path, monkeypatch):
    rows = (f",add,Zor{n},\n,pin,Zor{n},threat\n,reject,Zor{n},\n" for n in range(7000))
    (tmp_path / "decisions.csv").write_text(HEADER + "".join(rows))
    bench = judge.Judge("r", [Entry("threat", id="r")], [], [], {}, replay=True)
    for whole in ("Ruling", "Directory"):
        monkeypatch.delattr(judge, whole)
    taken = [bench.take(decision) for decision in read_decisions(tmp_path / "decisions.csv")]
    assert len(taken) == 21_000 and all(isinstance(t.decision, Decision) for t in taken)


def test_a_second_pin_names_the_first_and_can_give_way_to_it(taxonomy, cli):
    person = taxonomy.curator("Ada", NOW)
    first = person.pin("Grelt", "trojan")
    assert [c.reason for c in first.diff.changes if c.term == "Grelt"] == ["pinned"]
    said = cli("pin", taxonomy.name, "Grelt", "wiper").stdout
    one, two = taxonomy.decisions()
    assert f"Replaced {one.id}  pin Grelt → trojan  (Ada, 2025-01-01)" in said
    assert f"(replaced by {two.id})" in cli("decisions", taxonomy.name).stdout
    assert taxonomy.why("Grelt").decisions == (two,)
    person.undo(two.id[:7])
    assert taxonomy.tree().parents["Grelt"] == "trojan" and taxonomy.replaced() == {}
    assert person.reject("Grelt", "trojan").replaced == (one,)
