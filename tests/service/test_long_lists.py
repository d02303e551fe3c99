"""The limit on terms holds however they come, and a long list keeps few claims for each."""

from datetime import UTC, datetime

import pytest
from samples import KINDS, NAMES, TERMS, doc, numbers, random_corpus

from graphkb.corpus.names import MAX_TERMS
from graphkb.errors import InputError
from graphkb.induction import names
from graphkb.model import Entry
from graphkb.model.settings import Settings
from graphkb.service import building
from graphkb.store import paging
from graphkb.store.database import Transaction
from graphkb.vocabulary import entries, preparation


def test_too_many_terms_are_refused_before_anything_is_stored(kb, new_name):
    name = new_name()
    with pytest.raises(InputError, match="more than 100,000 terms"):
        kb.build(name, (), root="threat", terms=map(str, range(MAX_TERMS + 1)))
    assert name not in {info.name for info in kb.list()}


def test_lists_starts_and_additions_count_together(build, monkeypatch, tmp_path):
    monkeypatch.setattr(entries, "MAX_TERMS", 3)
    (start := tmp_path / "start.csv").write_text("child,parent\nrootkit,threat\n")
    with pytest.raises(InputError, match="more than 3 terms"):
        build(terms=["worm", "hoax", "wiper"], start_from=start)
    taxonomy = build(terms=["worm"], start_from=start)
    with pytest.raises(InputError, match="more than 3 terms"):
        taxonomy.rebuild(terms=["worm", "hoax", "wiper"])
    curator = taxonomy.curator("Ada", datetime(2020, 1, 1, tzinfo=UTC))
    with pytest.raises(InputError, match="more than 3 terms"):
        curator.add(["hoax", "wiper"])
    curator.add(["wiper"])
    assert {term.term for term in taxonomy.terms()} == {"threat", "rootkit", "worm", "wiper"}


def test_a_long_list_keeps_the_claims_of_the_best_guesses(monkeypatch):
    listed = "entity organism animal vertebrate mammal carnivore canine dog poodle".split()
    terms = [Entry(name, id=name) for name in listed]
    whole = preparation.prepare(terms, Settings(None))
    monkeypatch.setattr(preparation, "LONG_LIST", 5)
    narrowed = preparation.prepare(terms, Settings(None))
    for few, many in zip(narrowed.entries, whole.entries, strict=True):
        assert few.guesses == tuple(guess for guess in many.guesses if guess[1] >= 0.01)
    assert narrowed.names["poodle", "dog"] == whole.names["poodle", "dog"]
    claims = [sum(child == "poodle" for child, _ in found.names) for found in (narrowed, whole)]
    assert claims[0] <= 3 < claims[1]


_SCORES = """
MATCH (c:Claim {taxonomy: $name}) WHERE c.confidence IS NOT NULL OR c.eligible
MATCH (child)<-[:CHILD]-(c)-[:PARENT]->(parent)
RETURN child.name, parent.name, c.confidence, c.share, c.eligible, c.veto, c.hundredths
ORDER BY child.name, parent.name
"""


@pytest.fixture
def long(monkeypatch):
    """Every list is long, and takes several statements to write."""
    monkeypatch.setattr(preparation, "LONG_LIST", 2)
    monkeypatch.setattr(names, "LONG_LIST", 2)
    monkeypatch.setattr(building, "LONG_LIST", 2)
    monkeypatch.setattr(paging, "_ROWS", 7)


def test_updates_and_decisions_in_a_long_list_give_the_scores_of_a_rebuild(long, build, cypher):
    documents = random_corpus(5)
    taxonomy = build(documents[::2], terms=TERMS, step="3y")
    curator = taxonomy.curator("Ada", datetime(2020, 1, 1, tzinfo=UTC))
    curator.pin(NAMES[0], KINDS[1])
    taxonomy.update(documents[1::2])
    edge = next(e for e in taxonomy.tree().edges if e.parent and e.child != NAMES[0])
    assert curator.reject(edge.child, edge.parent).diff.changes
    tree, scores = numbers(taxonomy.tree()), cypher(_SCORES, name=taxonomy.name)
    assert taxonomy.check().ok
    taxonomy.rebuild(step="50y")
    assert (numbers(taxonomy.tree()), cypher(_SCORES, name=taxonomy.name)) == (tree, scores)


def test_a_long_list_stores_scores_only_for_terms_that_may_enter(long, build, cypher):
    terms = ["animal", "dog", "hunting dog", "tree", "oak tree"]
    taxonomy = build([doc("2020-01-01", "A hunting dog barked.")], root="organism", terms=terms)
    assert taxonomy.why("dog").status == "placed"  # though no document mentions it
    assert "oak tree" not in {row[0] for row in cypher(_SCORES, name=taxonomy.name)}
    taxonomy.update([doc("2020-01-02", "An oak tree fell.")])
    assert taxonomy.tree().parents["oak tree"] == "tree"


def test_a_pin_reads_the_terms_once_and_does_not_settle_them_again(build, monkeypatch):
    taxonomy, ran, run = build(random_corpus(1, size=10), terms=TERMS), [], Transaction.run
    monkeypatch.setattr(
        Transaction, "run", lambda tx, name, /, **given: ran.append(name) or run(tx, name, **given)
    )
    taxonomy.curator("Ada", datetime(2020, 1, 1, tzinfo=UTC)).pin(NAMES[0], KINDS[1])
    assert [ran.count(f"read/{name}") for name in ("entries", "terms", "given")] == [1, 1, 0]
    assert taxonomy.tree().parents[NAMES[0]] == KINDS[1]


def test_why_not_shows_the_signals_of_a_long_list(long, build):
    texts = ["Grelt is a worm.", "Grelt is a worm, too.", "Grelt is a wiper.", "A worm is malware."]
    taxonomy = build([doc("2020-01-01", text, text) for text in texts], terms=TERMS)
    contests = taxonomy.why_not("Grelt", "wiper").signals
    shown = {contest.signal: contest.winner for contest in contests if contest.winner}
    assert shown == taxonomy.why("Grelt").contributions != {}


@pytest.mark.parametrize("at", ["update/add_terms", "update/add_claims"])
def test_a_build_that_stops_while_it_stores_a_long_list_is_finished_by_the_next(
    long, kb, build, new_name, monkeypatch, at
):
    documents, name, run = random_corpus(2, size=15), new_name(), Transaction.run

    def failing(tx, statement, /, **given):
        if statement == at and (at != "update/add_terms" or len(given["rows"]) < paging._ROWS):
            raise KeyboardInterrupt
        return run(tx, statement, **given)

    options = {"root": "threat", "terms": TERMS, "step": "50y"}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Transaction, "run", failing)
        kb.build(name, documents, **options)
    assert kb.taxonomy(name).check().ok
    kb.build(name, documents, **options)
    assert numbers(kb.taxonomy(name).tree()) == numbers(build(documents, **options).tree())
    assert kb.taxonomy(name).check().ok
