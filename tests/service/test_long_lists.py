"""The limit on terms holds however they come, and a long list keeps few claims for each."""

from datetime import UTC, datetime

import pytest

from graphkb.corpus.names import MAX_TERMS
from graphkb.errors import InputError
from graphkb.model import Entry
from graphkb.model.settings import Settings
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
    names = "entity organism animal vertebrate mammal carnivore canine dog poodle".split()
    terms = [Entry(name, id=name) for name in names]
    whole = preparation.prepare(terms, Settings(None))
    monkeypatch.setattr(preparation, "LONG_LIST", 5)
    narrowed = preparation.prepare(terms, Settings(None))
    for few, all in zip(narrowed.entries, whole.entries, strict=True):
        assert few.guesses == tuple(guess for guess in all.guesses if guess[1] >= 0.01)
    assert narrowed.names["poodle", "dog"] == whole.names["poodle", "dog"]
    claims = [sum(child == "poodle" for child, _ in found.names) for found in (narrowed, whole)]
    assert claims[0] <= 3 < claims[1]
