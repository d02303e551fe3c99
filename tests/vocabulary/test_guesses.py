import numpy as np
import pytest

from graphkb import Term
from graphkb.model.settings import Settings
from graphkb.vocabulary import placement
from graphkb.vocabulary.identity import identified
from graphkb.vocabulary.placement import network
from graphkb.vocabulary.preparation import described, prepare, signs_of

NAMES = ["animal", "bird", "fish", "bird of prey", "eagle", "sparrow", "salmon", "king salmon"]


def guesses(names, **settings):
    entries, _ = prepare(identified(list(map(Term, names)), ()), Settings(None, **settings))
    name = {entry.id: entry.name for entry in entries}
    return {e.name: {name[parent]: chance for parent, chance in e.guesses} for e in entries}


def test_it_knows_which_way_an_edge_points():
    found = guesses(NAMES)
    for child, parent in [("sparrow", "bird"), ("salmon", "fish"), ("king salmon", "salmon")]:
        assert found[child][parent] > 3 * found[parent].get(child, 0)
    assert found["animal"] == {}


def test_the_order_of_the_list_does_not_matter():
    assert guesses(NAMES) == guesses([NAMES[0], *reversed(NAMES[1:])])


@pytest.mark.parametrize("names", [["a"], ["a", "b"], ["the", "of", "C++", "++", "7", "日本"]])
def test_any_list_gets_chances(names):
    for chances in guesses(names).values():
        assert 0 <= sum(chances.values()) <= 1.01


def test_a_long_list_is_shortlisted_among_its_classes_and_neighbours(monkeypatch):
    monkeypatch.setattr(placement, "_CLASSES", 2)
    monkeypatch.setattr(placement, "_BLOCK", 3)
    assert guesses(NAMES)["king salmon"]["salmon"] > 0.5


def test_the_shipped_model_was_fitted_on_todays_signs():
    settings, model = Settings(None), network.shipped()
    signs = signs_of(described(identified(list(map(Term, NAMES)), ()), settings), settings)
    assert np.array_equal(model.pair_signs, list(signs.of_pairs))
    assert np.array_equal(model.term_signs, list(signs.of_terms))


@pytest.mark.parametrize("settings", [{"discover": True}, {"without": frozenset({"similarity"})}])
def test_it_has_no_say_without_a_list_or_the_encoder(settings):
    assert not any(guesses(NAMES, **settings).values())
