"""A new term list loses nothing that the taxonomy knew from elsewhere."""

import pytest
from samples import doc

from graphkb.corpus import read_terms

SAID = [doc("2020-01-01", "Grelt is a worm. Harvix is a worm.")]


@pytest.fixture
def started(build, tmp_path):
    rows = "child,parent,aliases\nrootkit,threat,\nGornet,rootkit,Gornet.B\nhoax,,\n"
    (tmp_path / "start.csv").write_text(rows)
    return build(SAID, terms=["worm", "Grelt"], start_from=tmp_path / "start.csv")


def test_a_new_list_keeps_the_whole_starting_taxonomy(started):
    for listed in (["Grelt"], ["worm", "Harvix"]):
        started.rebuild(terms=listed)
    assert {t.term: t.aliases for t in started.terms()} == {
        "threat": (), "worm": (), "Harvix": (), "rootkit": (), "Gornet": ("Gornet.B",), "hoax": (),
    }  # fmt: skip
    assert started.tree().parents["Gornet"] == "rootkit"


def test_the_listed_terms_build_the_same_tree_again(build, cli, tmp_path):
    text = "Threats such as Grelt and Harvix hit cities such as Oslo, Lima and Quito."
    said = [doc(f"2020-0{n}-01", f"{text[:-1]} in week {n}.") for n in range(1, 7)]
    found = build(said)
    cli("terms", found.name, "-o", tmp_path / "terms.csv")
    again = build(said, terms=tmp_path / "terms.csv")
    origins = [{t.term: t.origin for t in each.terms()} for each in (found, again)]
    assert origins[0] == origins[1] and origins[0]["Grelt"] == "kind"
    assert again.tree().parents == found.tree().parents


def test_a_column_of_other_origins_is_the_users_own(tmp_path):
    (tmp_path / "terms.csv").write_text("term,origin\nworm,Old English\nOslo,apart\n")
    assert [term.origin for term in read_terms(tmp_path / "terms.csv")] == ["listed", "apart"]
