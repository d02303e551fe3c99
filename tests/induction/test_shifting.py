"""The statistic behind trends."""

import random
from math import exp

import pytest
from scipy import stats

from graphkb.induction.shifting import Comparison, Group

BELOW = {"class": {"class", "a", "b", "c", "d"}}


def shifted(courses, sign=1):
    """Each document has one term, or none. Those from a to d are in one class."""
    groups = [
        Group(period, count, {term, "class"} if term in BELOW["class"] else {term})
        for term, course in courses.items()
        for period, count in enumerate(course)
        if count
    ]
    terms = {*courses, "class"} - {"none"}
    found = Comparison(groups, 5, 4).shifted(sign, terms, lambda term: BELOW.get(term, {term}))
    return {verdict.term: verdict for verdict in found}


@pytest.mark.parametrize(
    ("sign", "course", "rest"), [(1, [2, 3, 1, 4, 20], 60), (-1, [20, 30, 10, 40, 2], 150)]
)
def test_the_chance_is_the_greater_of_the_two_tests(sign, course, rest):
    found = shifted({"x": course, "none": [100] * 4 + [rest]}, sign)["x"]
    side, own, past = "greater" if sign > 0 else "less", course[-1], sum(course[:-1])
    share = stats.fisher_exact([[own, rest], [past, 400]], side).pvalue
    days = stats.binomtest(own, own + past, 1 / 5, side).pvalue
    assert exp(-found.surprise) == pytest.approx(max(share, days))


def test_one_big_story_sinks_nothing_else():
    courses = {"x": [0, 0, 0, 0, 500], "y": [30] * 5}
    assert (shifted(courses).keys(), shifted(courses, -1)) == ({"x"}, {})


def test_one_document_does_not_rise_however_quiet_the_period():
    assert shifted({"x": [0, 0, 0, 0, 1], "none": [1000] * 4 + [0]}) == {}


def test_what_has_passed_its_peak_is_not_rising():
    assert shifted({"x": [0, 0, 0, 90, 60], "none": [100] * 5}) == {}


def test_a_class_rises_only_apart_from_its_listed_members():
    quiet = {"none": [200] * 5}
    assert shifted(quiet | {"a": [1, 1, 1, 1, 40], "b": [5] * 5}).keys() == {"a"}
    spread = {term: [1, 1, 1, 1, 3] for term in "abcd"}
    assert shifted(quiet | spread).keys() == {"class"}
    both = {"a": [1, 1, 1, 1, 40], "class": [2, 2, 2, 2, 30]}
    assert shifted(quiet | both).keys() == {"a", "class"}


def test_chance_alone_lists_next_to_nothing_among_many_terms():
    rng = random.Random(1)
    courses = {
        f"t{n}": [sum(rng.random() < 0.1 for _ in range(100)) for _ in range(5)] for n in range(500)
    }
    assert len(shifted(courses)) + len(shifted(courses, -1)) <= 1
