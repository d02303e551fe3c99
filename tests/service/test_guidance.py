"""What a user is told who has no root yet, a thin tree, or a question about a phrase."""

import json

import pytest
from samples import doc, gang_reports, write_jsonl

import graphkb
from graphkb.errors import InputError, NotFoundError

CORPUS = gang_reports(0)
REPORTS = [doc("2020-01-01", text, f"r{n}x") for n, text in enumerate(CORPUS.texts)]
FEW = [
    doc("2020-01-01", "Grelt is a worm. Harvix struck."),
    doc("2020-01-02", "Harvix came to towns such as Orlby, Kelsham and Tarbury."),
]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return write_jsonl(tmp_path_factory.mktemp("reports") / "reports.jsonl", REPORTS)


@pytest.fixture(scope="module")
def gangs(kb):
    summary = kb.build("test-guidance-gangs", REPORTS, root="gang")
    yield kb.taxonomy(summary.name), summary
    kb.drop(summary.name)


def test_roots_are_the_classes_with_their_members():
    found = {each.root: set(each.examples) for each in graphkb.roots(REPORTS)}
    assert found.keys() == {"gang", "town"} and all(found.values())
    assert found["gang"] <= {*CORPUS.stated} and found["town"] <= {*CORPUS.towns}
    assert graphkb.roots(REPORTS[::-1] * 2, limit=1) == graphkb.roots(REPORTS)[:1]


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ([], "No document could be read"),
        (["It rained."], "no sentence names a kind"),
        (["Die Krankheit kam zurück, und niemand wusste warum. " * 9], "English"),
    ],
)
def test_no_roots_are_explained(texts, cause):
    with pytest.raises(InputError, match=cause):
        graphkb.roots([doc("2020-01-01", text) for text in texts])


def test_the_command_gives_the_same_as_json(cli, file):
    found = json.loads(cli("roots", file, "--json").stdout)
    assert [(each["root"], tuple(each["examples"])) for each in found] == [
        (each.root, each.examples) for each in graphkb.roots(file)
    ]


def test_a_build_without_a_root_shows_them_and_builds_nothing(cli, kb, file, new_name):
    done = cli("build", name := new_name(), file, status=2)
    assert {line.split()[0] for line in done.stdout.splitlines()} == {"root", "gang", "town"}
    assert "--root" in done.stderr and name not in [info.name for info in kb.list()]


def test_only_a_thin_tree_comes_with_advice(kb, new_name, gangs):
    cause, _, suggested = kb.build(new_name(), FEW, root="worm").advice.splitlines()
    assert "'worm' is in 1 of 2 documents, and the sentences name 1 kind of it" in cause
    assert suggested.startswith("town") and "Orlby" in suggested
    assert gangs[1].advice == kb.build(new_name(), FEW, root="worm", terms=["Grelt"]).advice == ""


def test_why_shows_the_uses_of_a_term_that_no_sentence_places(gangs):
    taxonomy, _ = gangs
    name = min(taxonomy.tree().parents.keys() & {*CORPUS.listed})
    why = taxonomy.why(name)
    assert why.parent == "gang" and "it is listed with" in why.rule
    assert why.related and not why.quotes
    assert all(name in p.text and p.text in CORPUS.texts for p in why.related)


def test_why_says_what_a_phrase_lacked(gangs):
    town = CORPUS.towns[0]
    count = sum(town in text for text in CORPUS.texts)
    lack = "no sentence puts it below the root; it is never listed with a member"
    with pytest.raises(NotFoundError, match=f"occurs in {count} documents, but {lack}"):
        gangs[0].why(town)


@pytest.mark.parametrize(
    ("terms", "phrase", "answer"),
    [
        (["Grelt"], "Harvix", "occurs in 2 documents, but it is not in the term list"),
        (None, "Harvix", "occurs in 2 documents, but it is too seldom"),
        (["Grelt"], "Zelpa", "No document mentions it"),
        (None, "Zelpa", "No document mentions it"),
        (None, " ", "No document mentions it"),
    ],
)
def test_why_counts_a_phrase_that_is_no_term(build, terms, phrase, answer):
    with pytest.raises(NotFoundError, match=answer):
        build(FEW, root="worm", terms=terms).why(phrase)
