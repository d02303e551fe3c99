"""What `why` gives to read about an edge that no sentence asserts."""

import json
from datetime import date, datetime

import pytest
from samples import doc

from graphkb.errors import SetupError
from graphkb.service import explaining
from graphkb.store import documents

TREE = {
    "viral disease": "disease",
    "bacterial disease": "disease",
    "Grelt fever": "viral disease",
    "Harvix": "viral disease",
    "Imbra": "bacterial disease",
}
BARE = "Doctors in the north saw more of Grelt fever this spring."
LISTED = "The clinic now tests for Grelt fever and Harvix on every visit."
CUED = "Patients with Grelt fever shed the virus for a week."
TOGETHER = "Grelt fever spread faster this year as viral diseases returned to the coast."


@pytest.fixture
def pinned(build):
    def run(texts, **options):
        docs = [
            doc("2020-03-01", t, f"d{n}") if isinstance(t, str) else t for n, t in enumerate(texts)
        ]
        taxonomy = build(docs, root="disease", terms=list(TREE), half_life=None, **options)
        curator = taxonomy.curator("Ann", datetime(2024, 1, 1))
        for child, parent in TREE.items():
            curator.pin(child, parent)
        return taxonomy

    return run


def shown(taxonomy, term="Grelt fever", **options):
    return [(p.bearing, p.names, p.text) for p in taxonomy.why(term, **options).related]


def test_the_most_telling_sentences_come_first_and_retracted_ones_never(pinned, cli):
    taxonomy = pinned([BARE, LISTED, CUED, TOGETHER, TOGETHER.replace("this", "last")])
    before = taxonomy.tree().revision
    assert [found[:2] for found in shown(taxonomy)] == [
        ("cue", ("virus",)),
        ("parent", ("viral disease",)),
        ("sibling", ("Harvix",)),
    ]
    printed = cli("why", taxonomy.name, "Grelt fever").stdout
    assert "do not count as stating it" in printed and "Evidence" not in printed
    assert f"2020-03-01  [with the word “virus”] “{CUED}”\n              — id d2" in printed
    as_json = json.loads(cli("why", taxonomy.name, "Grelt fever", "--json").stdout)
    assert as_json["quotes"] == [] and as_json["related"][0]["published"] == "2020-03-01"
    taxonomy.retract(["d1", "d3", "d4"])
    taxonomy.retract("d2", purge=True)
    assert shown(taxonomy) == shown(taxonomy, as_of=before) == [("mention", (), BARE)]
    page = taxonomy.report()
    assert BARE in page and not any(text in page for text in (LISTED, CUED, TOGETHER))
    taxonomy.update([doc("2020-04-01", "Grelt fever is a viral disease.")])
    assert taxonomy.why("Grelt fever").quotes and shown(taxonomy) == []


def test_only_documents_that_counted_by_then_are_shown(pinned):
    taxonomy = pinned([BARE])
    taxonomy.update([doc("2020-01-01", LISTED), doc("2030-01-01", CUED)], as_of=date(2021, 1, 1))
    assert shown(taxonomy, as_of=date(2020, 3, 1)) == [("mention", (), BARE)]
    assert shown(taxonomy) == [("sibling", ("Harvix",), LISTED)]


def test_what_speaks_against_the_edge_or_is_hard_to_read_is_passed_over(pinned):
    unfit = [
        "Grelt fever is not a viral disease.",
        "Grelt fever may be a viral disease.",
        "Grelt fever is a bacterial disease.",
        "No virus was ever found in a case of Grelt fever.",
        "Unlike viral diseases, Grelt fever yields to penicillin.",
        "Grelt fever might be caused by a virus.",
        "That a virus causes Grelt fever is doubtful.",
        "Does a virus cause Grelt fever?",
        "Grelt fever was taken for a viral disease, wrongly.",
    ]
    taxonomy = pinned(unfit)
    assert shown(taxonomy) == []
    taxonomy.update([doc("2020-03-02", f"Grelt fever | virus | 12 | 340\n\n{BARE}")])
    assert shown(taxonomy) == [("mention", (), BARE)]


def test_another_terms_cue_is_not_taken(pinned):
    text = "They treated Grelt fever in the wards where the Imbra virus was."
    assert shown(pinned([text])) == [("mention", (), text)]


def test_a_class_that_is_never_mentioned_shows_a_member(pinned):
    taxonomy = pinned([BARE, CUED, "Imbra closed the schools for a month."])
    assert shown(taxonomy, "viral disease") == [
        ("member", ("Grelt fever",), CUED),
        ("member", ("Grelt fever",), BARE),
    ]


def test_few_documents_are_read_and_the_telling_one_is_among_them(pinned, monkeypatch):
    days = [doc("2020-03-01", f"Ward {n} had a case of Grelt fever.", f"w{n}") for n in range(100)]
    taxonomy, read, texts = pinned([*days, doc("2019-01-01", CUED)]), [], documents.texts
    monkeypatch.setattr(documents, "texts", lambda tx, some: read.extend(some) or texts(tx, some))
    assert shown(taxonomy) == [("cue", ("virus",), CUED)] and len(read) == 24


def test_with_no_documents_wordnet_gives_the_reason(build, cli, monkeypatch):
    taxonomy = build(root="animal", terms=["poodle", "carnivore"], as_of=date(2020, 1, 1))
    taxonomy.curator("Ann", datetime(2024, 1, 1)).pin("poodle", "carnivore")
    way = "poodle → dog → canine → carnivore"
    assert taxonomy.why("poodle").wordnet == way
    assert f"WordNet: {way}." in cli("why", taxonomy.name, "poodle").stdout
    assert way in taxonomy.report()

    def offline(progress):
        raise SetupError("No network.")

    monkeypatch.setattr(explaining, "load_lexicon", offline)
    why = taxonomy.why("poodle")
    assert (why.parent, why.wordnet) == ("carnivore", None) and "poodle" in taxonomy.report()
