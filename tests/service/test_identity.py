"""A discovered term keeps its id, its history and its decisions, whatever happens around it."""

from datetime import UTC, date, datetime, timedelta

import pytest
from samples import numbers

from graphkb import Document, Term

NOW = datetime(2025, 1, 1, tzinfo=UTC)
WORMS = ["Grelt is a worm.", "Worms such as Grelt and Harvix spread by mail.", "A worm is malware."]


def dated(texts, start=date(2024, 1, 1), gap=9):
    return [
        Document(start + timedelta(gap * n), f"{text}\n\nThat was bulletin {n}.", f"{start}/{n}")
        for n, text in enumerate(texts)
    ]


@pytest.fixture
def taxonomy(build):
    return build(dated(WORMS * 4), root="malware", half_life=None, step="10y")


@pytest.fixture
def ids(cypher):
    query = "MATCH (t:Term {taxonomy: $name}) RETURN t.name, t.id"
    return lambda taxonomy: dict(cypher(query, name=taxonomy.name))


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        ("Harvix", "HARVIX is a worm.", "HARVIX"),
        ("Grelt", "GRELT is a worm. GRELT spreads.", "GRELT"),
        ("Grelt", "Grelt, also known as Zelpa, is a worm. Zelpa is a worm.", "Grelt"),
    ],
)
def test_a_new_spelling_is_the_same_term(taxonomy, ids, old, text, new):
    before = ids(taxonomy)
    taxonomy.update(dated([text] * 40, date(2025, 1, 1)))
    assert ids(taxonomy) == {new if name == old else name: id for name, id in before.items()}
    assert taxonomy.history(old).parents[0].from_revision == 1
    taxonomy.rebuild()
    assert ids(taxonomy)[new] == before[old]


@pytest.mark.parametrize("name", ["Harvix", "Grelt"])
def test_decisions_follow_the_term(taxonomy, name):
    taxonomy.curator("Ada", NOW).reject(name)
    taxonomy.update(dated([f"{name.upper()} is a worm."] * 40, date(2025, 1, 1)))
    assert name.lower() not in map(str.lower, taxonomy.tree().parents)


def test_a_name_that_a_person_gave_is_not_discovered_again(taxonomy):
    taxonomy.curator("Ada", NOW).rename("Grelt", "Zelpa")
    taxonomy.update(dated(["Zelpa is a worm."] * 3, date(2025, 1, 1)))
    assert [(t.term, t.documents) for t in taxonomy.terms() if "Zelpa" in t.term] == [("Zelpa", 11)]


def test_a_new_list_keeps_the_ids_of_respelled_terms(build, ids):
    taxonomy = build(dated(WORMS), root="malware", terms=["worm", "Grelt", "Harvix"])
    before = ids(taxonomy)
    taxonomy.rebuild(terms=["Worms", "GRELT", Term("Zelpa", ("Harvix",))])
    assert sorted(ids(taxonomy).values()) == sorted(before.values())


def test_unrelated_documents_change_nothing(taxonomy):
    taxonomy.update(dated(["Imbra is a worm."], date(2024, 2, 2)))
    before = numbers(taxonomy.tree())
    other = ["The office was closed.", "Cities such as Oslo, Lima and Kyiv have a harbour."]
    taxonomy.update(dated(other * 150, date(2024, 9, 1), gap=0))
    assert "Imbra" in taxonomy.tree().parents and numbers(taxonomy.tree()) == before


def test_a_waiting_document_has_no_say(build):
    later = dated(["Grelt, also known as Zelpa, is a worm. Imbra is a worm."] * 6, date(2025, 6, 1))
    options = {"root": "malware", "as_of": date(2024, 12, 31)}
    taxonomy, without = build([*dated(WORMS), *later], **options), build(dated(WORMS), **options)
    assert taxonomy.terms() == without.terms()
    taxonomy.update()
    assert {t.term: t.aliases for t in taxonomy.terms()}["Grelt"] == ("Zelpa",)


def test_a_term_leads_to_the_documents_that_use_an_alias(taxonomy):
    taxonomy.update(
        dated(["Zelpa struck.", "Grelt, also known as Zelpa, is a worm."], date(2025, 1, 1))
    )
    found = taxonomy.query("documents", term="Grelt", limit=2).rows
    assert [(row[2], row[-1]) for row in found] == [("2025-01-01/1", 2), ("2025-01-01/0", 1)]
