"""How the default method's tree follows what is said over the years."""

from datetime import date

import pytest
from samples import doc

TERMS = ["airline", "cargo carrier", "charity", "company", "Velmar", "Oskett"]


def yearly(first, last, times, text):
    months = range(1, 13, 12 // times)
    return [doc(f"{y}-{m:02}-15", text) for y in range(first, last + 1) for m in months]


@pytest.fixture
def story(build):
    def run(*parts):
        documents = [document for part in parts for document in part]
        return build(documents, root="institution", terms=TERMS, half_life="2y", step="5y")

    return run


def spans(taxonomy, term="Velmar"):
    return [(i.parent, i.reason) for i in taxonomy.history(term).parents]


def test_newer_statements_outrank_many_older_ones(story):
    old = yearly(1990, 1994, 4, "Velmar is an airline.")
    assert spans(story(old, yearly(2004, 2006, 1, "Velmar is a charity."))) == [
        ("airline", "outranked"), ("charity", None),
    ]  # fmt: skip


def test_what_was_said_once_holds_while_the_term_is_in_use(story):
    once = [doc("1990-01-01", "Velmar is an airline.")]
    assert spans(story(once, yearly(1991, 2015, 6, "Velmar hired staff."))) == [("airline", None)]


def test_a_routine_label_that_stops_has_lapsed(story):
    labelled = yearly(1990, 1994, 6, "Airlines such as Velmar cut fares.")
    assert spans(story(labelled, yearly(1995, 2010, 4, "Velmar hired staff."))) == [
        ("airline", "lapsed")
    ]


def test_a_denial_ends_an_edge_and_a_new_statement_revives_it(story):
    taxonomy = story(
        yearly(1990, 1994, 4, "Velmar is an airline."),
        [doc("1996-01-01", "Velmar is no longer an airline.")],
        [doc("2001-01-01", "Velmar is an airline again.")],
    )
    assert spans(taxonomy) == [("airline", "denied"), ("airline", None)]


def test_the_finest_true_parent_wins_however_old(story):
    taxonomy = story(
        yearly(2000, 2001, 1, "Velmar is an airline. An airline is a company."),
        yearly(2000, 2014, 2, "The Velmar company grew."),
    )
    assert taxonomy.tree().parents["Velmar"] == "airline"


@pytest.mark.parametrize("text", ["Is Velmar an airline?", "Velmar sued the airline."])
def test_sharing_a_sentence_places_nothing(story, text):
    taxonomy = story([doc("2000-01-01", text), doc("2000-02-01", "Oskett is an airline.")])
    assert taxonomy.tree().parents.get("Velmar") is None


def test_why_gives_the_parts_of_the_merit(story):
    why = story([doc("2000-01-01", "Velmar is an airline.")]).why("Velmar")
    assert max(why.contributions, key=why.contributions.get) == "stated plainly"
    assert sum(why.contributions.values()) > 2 and why.confidence > 0.8
    assert (why.basis, why.fades_on) == ("patterns", date(2006, 1, 1))


def test_a_signal_that_is_left_out_contributes_nothing(build):
    options = {"root": "animal", "terms": ["bird", "sparrow"]}
    assert "placement model" in build(**options).why("sparrow").contributions
    by_wordnet = build(**options, without=["similarity"]).why("sparrow").contributions
    assert "wordnet" in by_wordnet and "placement model" not in by_wordnet
    assert build(**options, without=["wordnet", "similarity"]).tree().parents == {}


def test_a_name_in_passing_fades_sooner(story):
    taxonomy = story([doc("2000-01-01", "Velmar rose. " * 10 + "So did Oskett.")])
    assert [taxonomy.why(name).fades_on.year for name in ("Velmar", "Oskett")] == [2006, 2003]
