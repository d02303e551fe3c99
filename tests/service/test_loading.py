from datetime import date

import pytest
from samples import NAMES, TERMS, Notes, doc, kinds, random_corpus, write_jsonl

from graphkb import GraphKB, Term
from graphkb.corpus.content import MAX_RECORD_CHARACTERS
from graphkb.errors import InputError
from graphkb.service.revision import Reviser

WORM = doc("2024-01-01", "Grelt is a worm.", "n1")


def counts(summary):
    return summary.new, summary.unchanged, summary.changed, summary.refused


def test_a_file_loaded_again_or_under_another_name_is_one_document(build, tmp_path):
    record = [doc("2024-01-01", "Grelt is a worm.")]
    taxonomy = build(write_jsonl(tmp_path / "a.jsonl", record), terms=TERMS)
    assert counts(taxonomy.update(tmp_path / "a.jsonl")) == (0, 1, 0, 0)
    assert counts(taxonomy.update(write_jsonl(tmp_path / "b.jsonl", record))) == (0, 1, 0, 0)
    assert [revision.documents for revision in taxonomy.revisions()] == [1]


def test_new_text_under_a_known_id_is_a_correction(build, cypher):
    taxonomy = build([WORM], terms=TERMS)
    summary = taxonomy.update([doc("2024-01-02", "Grelt is a trojan.", "n1")])
    assert (summary.changed, summary.corrected) == (1, ("n1",))
    supported = "MATCH (c:Claim {taxonomy: $n})-[:PARENT]->(p) WHERE c.support > 0 RETURN p.name"
    assert cypher(supported, n=taxonomy.name) == [("trojan",)]
    parents = [(i.parent, i.reason) for i in taxonomy.history("Grelt").parents]
    assert parents == [("worm", "retracted"), ("trojan", None)]
    assert taxonomy.why("Grelt", as_of=date(2024, 1, 1)).quotes[0].text == WORM.text


def test_an_old_export_does_not_undo_a_correction(build, tmp_path):
    taxonomy = build(write_jsonl(tmp_path / "monday.jsonl", [WORM]), terms=TERMS)
    write_jsonl(tmp_path / "tuesday.jsonl", [doc("2024-01-02", "Grelt is a trojan.", "n1")])
    assert counts(taxonomy.update(tmp_path)) == (0, 1, 1, 0)
    assert counts(taxonomy.update(tmp_path)) == (0, 2, 0, 0)
    assert counts(taxonomy.update(tmp_path / "monday.jsonl")) == (0, 1, 0, 0)
    assert taxonomy.tree().parents["Grelt"] == "trojan"


def test_a_text_file_that_is_edited_and_edited_back_is_corrected_twice(build, tmp_path):
    file = tmp_path / "2024-01-01 report.txt"
    file.write_text("Grelt is a worm.")
    taxonomy = build(tmp_path, terms=TERMS)
    for kind in ("trojan", "worm"):
        file.write_text(f"Grelt is a {kind}.")
        assert counts(taxonomy.update(tmp_path)) == (0, 0, 1, 0)
        assert kinds(taxonomy) == {"Grelt": kind}


@pytest.mark.parametrize("together", [True, False])
def test_two_exports_numbered_from_one_overwrite_nothing(kb, new_name, tmp_path, together):
    first, second = (
        write_jsonl(
            tmp_path / f"{name}.jsonl",
            [doc("2024-01-01", f"{name} is a worm, says item {n}.", str(n)) for n in range(1, 41)],
        )
        for name in NAMES[:2]
    )
    name = new_name()
    summary = kb.build(name, [first, second][: 1 + together], root="threat", terms=TERMS)
    taxonomy = kb.taxonomy(name)
    summary = summary if together else taxonomy.update(second)
    assert summary.refused == 40 and "--source" in str(summary.refusals[0])
    assert kinds(taxonomy) == {"Grelt": "worm"}
    assert counts(taxonomy.update(second, source="other")) == (40, 0, 0, 0)
    assert kinds(taxonomy) == {"Grelt": "worm", "Harvix": "worm"}


def test_an_id_used_twice_in_a_file_is_named(build, tmp_path):
    file = write_jsonl(tmp_path / "a.jsonl", [WORM, doc("2024-01-01", "Grelt is a wiper.", "n1")])
    taxonomy = build(file, terms=TERMS)
    assert "line 2: the id 'n1' has another text on line 1" in str(
        taxonomy.update(file).refusals[0]
    )
    taxonomy.update(file, corrections=True)
    assert kinds(taxonomy) == {"Grelt": "wiper"}
    assert taxonomy.update(file, corrections=True).revisions == 0


def test_time_passes_without_a_new_file(build, tmp_path):
    taxonomy = build([WORM], terms=TERMS, half_life="10d")
    before = taxonomy.why("Grelt")
    taxonomy.update(tmp_path, as_of=date(2024, 1, 11))
    after = taxonomy.why("Grelt")
    assert after.weight == pytest.approx(before.weight / 2, 1e-5)
    assert after.confidence == before.confidence


def test_a_dry_feed_is_announced_before_the_tree_empties(build, connection):
    name, notes = build([WORM], terms=TERMS, half_life="10d").name, Notes()
    with GraphKB(connection, progress=notes) as kb:
        assert kb.taxonomy(name).update(as_of=date(2024, 1, 25)).placed == 2
    assert "No document is newer than 2024-01-01" in notes.said[0]


@pytest.mark.parametrize(("old", "new"), [("worm", "trojan"), ("trojan", "worm")])
def test_a_late_document_counts_at_its_true_age(build, old, new):
    taxonomy = build([doc("2025-06-01", f"Grelt is a {new}.")], terms=TERMS)
    taxonomy.update([doc("2021-06-01", f"Grelt is a {old}.")])
    assert taxonomy.tree().as_of == date(2025, 6, 1)
    assert taxonomy.tree().parents["Grelt"] == new


def test_copies_of_a_wire_story_are_one_vote(build):
    wire = [doc(f"2024-01-0{n}", f"Site {n}.\n\nGrelt is a worm.") for n in range(1, 6)]
    own = [doc("2024-01-02", f"Grelt is a trojan{end}") for end in (".", ", we hear.")]
    assert kinds(build(wire + own, terms=TERMS)) == {"Grelt": "trojan"}


def test_a_date_mistyped_into_the_future_is_set_aside(build):
    taxonomy = build([WORM], terms=TERMS)
    summary = taxonomy.update([doc("2205-01-01", "Nuvo is a worm.", file="feed.csv", line=7)])
    assert str(summary.refusals[0]).startswith("feed.csv, line 7: the date 2205-01-01")
    assert summary.as_of == WORM.published


def test_later_documents_wait_for_their_date(build):
    later = doc("2024-06-01", "Nuvo is a wiper.")
    taxonomy = build([WORM, later], terms=TERMS, as_of=date(2024, 3, 1))
    assert kinds(taxonomy) == {"Grelt": "worm"}
    assert taxonomy.update().as_of == later.published
    assert kinds(taxonomy) == {"Grelt": "worm", "Nuvo": "wiper"}


def test_the_date_never_moves_back(build):
    with pytest.raises(InputError, match="never moves back"):
        build([WORM], terms=TERMS).update(as_of=date(2023, 1, 1))


def test_a_name_in_use_is_refused(kb, build):
    with pytest.raises(InputError, match="graphkb update"):
        kb.build(build([WORM], terms=TERMS).name, [WORM], root="threat", terms=TERMS)


def test_an_interrupted_build_resumes(kb, build, new_name, monkeypatch):
    documents, name, revise = random_corpus(1), new_name(), Reviser.revise

    def interrupted(self, day):
        if day.year == 2018:
            raise KeyboardInterrupt
        return revise(self, day)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Reviser, "revise", interrupted)
        kb.build(name, documents, root="threat", terms=TERMS)
    with pytest.raises(InputError, match="Repeat its build"):
        kb.build(name, documents, root="threat", terms=TERMS, half_life="1d")
    kb.build(name, documents, root="threat", terms=TERMS)
    expected = build(documents, terms=TERMS).export(history=True)
    assert kb.taxonomy(name).export(history=True) == expected


def test_nothing_is_built_from_unreadable_input(kb, new_name, tmp_path):
    name = new_name()
    (tmp_path / "a.jsonl").write_text('{"date": "soon", "text": "x"}\n')
    with pytest.raises(InputError, match="line 1"):
        kb.build(name, tmp_path, root="threat", terms=TERMS)
    assert name not in [info.name for info in kb.list()]


def test_a_document_from_python_has_the_limit_of_one_from_a_file(build):
    taxonomy, long = (
        build([WORM], terms=TERMS),
        doc("2024-01-02", "k" * MAX_RECORD_CHARACTERS + "."),
    )
    summary = taxonomy.update([long, doc("2024-01-03", "Nuvo is a worm.")], background=[long])
    assert counts(summary) == (1, 0, 0, 2)
    for refusal in (*summary.refusals, *taxonomy.tag(long)):
        assert "more than 10,000,000 characters" in refusal.cause
    with pytest.raises(InputError, match="more than 10,000,000 characters"):
        taxonomy.tagger()(long.text)


def test_a_term_from_python_has_the_limit_of_one_from_a_file(build):
    assert len(build(terms=["k" * 300], without=["similarity"]).terms()) == 2
    for given in {"terms": ["k" * 301]}, {"terms": [Term("k", ("k" * 301,))]}, {"root": "k" * 301}:
        with pytest.raises(InputError, match="more than 300 characters"):
            build([WORM], **given)
