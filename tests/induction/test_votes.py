from datetime import date, timedelta

import pytest

from graphkb.induction.votes import Ballot, fingerprint, tally

END = date(2021, 1, 1)


def ballot(day, document, text="x", stance="asserted"):
    when = date(2020, 1, 1) + timedelta(day)
    return Ballot(when, document, fingerprint(text), when, "is a", stance)


def test_a_document_has_one_vote():
    assert tally([ballot(0, "a", "x"), ballot(0, "a", "y")], END, None).votes == 1


def test_copies_count_again_only_after_a_week():
    copies = [ballot(0, "a", "It’s so."), ballot(7, "b", "it's so"), ballot(8, "c", "It’s so.")]
    assert [tally(copies[:n], END, None).votes for n in (2, 3)] == [1, 2]


def test_support_is_a_decayed_sum():
    counted = tally([ballot(0, "a"), ballot(10, "b")], date(2020, 1, 21), 10)
    assert counted.support == pytest.approx(0.75)


@pytest.mark.parametrize(
    ("day", "stance", "denied"),
    [(90, "former", True), (5, "former", False), (90, "negated", False), (90, "hedged", False)],
)
def test_what_ends_a_well_supported_claim(day, stance, denied):
    votes = [ballot(10 * n, f"d{n}") for n in range(5)]
    assert tally([*votes, ballot(day, "z", "y", stance)], END, None).denied == denied


def test_a_later_negation_ends_a_weak_claim():
    assert tally([ballot(0, "a"), ballot(9, "b", "y", "negated")], END, None).denied
