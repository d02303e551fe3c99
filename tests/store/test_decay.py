"""The numbers that Cypher decays are the ones that decide."""

from datetime import date

import pytest
from samples import TERMS, doc

from graphkb.service import revision

SAID = [
    *(doc(f"2020-0{n}-01", f"Grelt is a worm, says report {n}.") for n in (1, 2, 3)),
    doc("2020-04-01", "Grelt is a wiper."),
]
LATER = date(2021, 4, 1)
_CLAIM = "MATCH (:Term {taxonomy: $name, name: 'Grelt'})<-[:CHILD]-(c)-[:PARENT]->({name: $parent})"


@pytest.fixture
def taxonomy(build):
    return build(SAID, terms=TERMS, half_life="365d", step="10y")


@pytest.mark.parametrize(("support", "parent"), [(1.0, "worm"), (50.0, "wiper")])
def test_support_that_is_changed_by_hand_moves_a_term(taxonomy, cypher, support, parent):
    cypher(f"{_CLAIM} SET c.support = $n", name=taxonomy.name, parent="wiper", n=support)
    taxonomy.update(as_of=LATER)
    assert taxonomy.tree().parents["Grelt"] == parent
    left = cypher(f"{_CLAIM} RETURN c.support", name=taxonomy.name, parent="wiper")
    assert left == [(support / 2,)]


def test_mentions_that_are_changed_by_hand_change_the_weight(taxonomy, cypher):
    cypher(
        "MATCH (t:Term {taxonomy: $name, name: 'Grelt'}) SET t.mentions = 80.0", name=taxonomy.name
    )
    taxonomy.update(as_of=LATER)
    why = taxonomy.why("Grelt")
    assert why.weight == pytest.approx(40 * why.confidence, 1e-5)


def test_support_that_is_all_but_gone_still_compares(build):
    said = [doc("2001-01-01", "Grelt is a worm."), doc("2020-01-01", "Grelt came back.")]
    assert build(said, terms=TERMS, half_life="1d", step="5y").tree().parents["Grelt"] == "worm"


@pytest.mark.parametrize("half_life", ["2d", "20d"])
def test_revisions_of_decay_alone_record_the_same_history(build, monkeypatch, half_life):
    def history():
        built = build(SAID, terms=TERMS, half_life=half_life, step="1w", as_of=date(2020, 7, 1))
        return built.export(format="csv", history=True)

    quiet, record = [], revision._Revision.record_decay
    monkeypatch.setattr(revision._Revision, "record_decay", lambda r: quiet.append(record(r)))
    quick = history()
    monkeypatch.setattr(revision, "days_of_rest", lambda *_: 0)
    assert quiet and "Grelt" in quick and "2020-07-01" not in quick  # all have faded by then
    assert quick == history()
