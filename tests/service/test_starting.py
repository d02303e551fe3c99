"""Dry runs, and builds that start from an existing taxonomy."""

from datetime import UTC, date, datetime

import pytest
from samples import TERMS, doc, random_corpus

from graphkb.service import run

COUNT = "MATCH (n:GraphKB {taxonomy: $n}) RETURN count(n), sum(COUNT {(n)--()})"


def test_a_dry_build_says_what_it_understood_and_stores_nothing(cli, kb, new_name, tmp_path):
    rows = (
        "2024-01-05;Grelt is a worm.\n" * 2 + ";Nuvo is a worm.\n2023-02-01;A worm is a threat.\n"
    )
    (tmp_path / "news.csv").write_text("Published;Gist\n" + rows)
    (tmp_path / "terms.txt").write_text("Grelt\nworm\n")
    name, options = new_name(), ("--terms", tmp_path / "terms.txt", "--column", "text=Gist")
    said = cli(
        "build", name, tmp_path / "news.csv", "--root", "threat", *options, "--dry-run", status=3
    )
    assert "text from 'Gist'" in said.stdout and "from 2023-02-01 to 2024-01-05" in said.stdout
    assert "usable date: 1. Duplicates or known: 1." in said.stdout
    assert "Grelt, under worm" in said.stdout
    assert name not in [info.name for info in kb.list()]


def test_a_dry_update_shows_the_coming_changes(build, cypher):
    documents = sorted(random_corpus(2), key=lambda document: document.published)
    taxonomy = build(documents[:15], terms=TERMS, step="100y")
    before = cypher(COUNT, n=taxonomy.name)
    preview = taxonomy.update(documents, dry_run=True).preview
    assert cypher(COUNT, n=taxonomy.name) == before
    taxonomy.update(documents)
    assert preview.changes and preview.changes == taxonomy.diff().changes


def test_a_large_dry_run_tries_a_sample(kb, new_name, monkeypatch):
    monkeypatch.setattr(run, "MOST_DOCUMENTS", 10)
    summary = kb.build(new_name(), random_corpus(2), root="threat", terms=TERMS, dry_run=True)
    assert (summary.new, summary.preview.tried) == (40, 10)


@pytest.fixture
def start(tmp_path):
    rows = "child,parent\nworm,threat\nwiper,threat\nGrelt,worm\nNuvo,worm\nbanking worm,wiper\n"
    (tmp_path / "start.csv").write_text(rows)
    return tmp_path / "start.csv"


@pytest.mark.parametrize("method", ["default", "paper"])
def test_the_starting_taxonomy_is_the_first_tree(build, start, method):
    taxonomy = build([doc("2020-01-01", "Grelt struck.")], start_from=start, method=method)
    assert taxonomy.tree().parents == {
        "worm": "threat", "wiper": "threat", "Grelt": "worm", "Nuvo": "worm",
        "banking worm": "wiper",
    }  # fmt: skip
    assert taxonomy.why("Nuvo").basis == "starting taxonomy"


def test_documents_do_not_overrule_a_starting_taxonomy_but_go_to_review(build, start):
    said = "Grelt is a wiper. Grelt is no longer a worm. Nuvo is the preferred threat for spies."
    documents = [doc(f"{year}-01-01", said) for year in range(2020, 2025)]
    taxonomy = build(documents, start_from=start, half_life="1y")
    parents = taxonomy.tree().parents
    assert (parents["Grelt"], parents["Nuvo"]) == ("worm", "worm")
    doubts = {(d.term, d.other) for d in taxonomy.review() if d.kind == "contradiction"}
    assert doubts == {("Grelt", "wiper"), ("Grelt", "worm")}
    taxonomy.curator("Ana", datetime(2025, 1, 1, tzinfo=UTC)).reject("Grelt", "worm")
    assert taxonomy.tree().parents["Grelt"] == "wiper"


def test_the_concepts_of_a_starting_taxonomy_do_not_fade(build, start):
    taxonomy = build([doc("2001-01-01", "Grelt struck.")], start_from=start, half_life="1y")
    before = taxonomy.tree().parents
    taxonomy.update([], as_of=date(2024, 1, 1))
    assert len(before) == 5 and taxonomy.tree().parents == before
