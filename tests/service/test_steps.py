from datetime import date

import pytest

from graphkb.errors import InputError
from graphkb.model.settings import parse_day, parse_half_life, parse_step
from graphkb.service.steps import revision_dates, useful_step


@pytest.mark.parametrize(
    ("step", "first", "last", "expected"),
    [
        ("3m", "2020-02-10", "2020-08-01", "2020-03-31 2020-06-30 2020-08-01"),
        ("3m", "2020-03-31", "2020-06-30", "2020-03-31 2020-06-30"),
        ("1m", "2020-02-01", "2020-03-02", "2020-02-29 2020-03-02"),
        ("1y", "2019-05-01", "2020-05-01", "2019-12-31 2020-05-01"),
        ("1w", "2024-01-03", "2024-01-15", "2024-01-07 2024-01-14 2024-01-15"),
        ("1d", "2024-01-03", "2024-01-03", "2024-01-03"),
    ],
)
def test_steps_end_with_the_calendar(step, first, last, expected):
    days = revision_dates(parse_day(first), parse_day(last), parse_step(step))
    assert " ".join(map(str, days)) == expected


def test_thirty_years_are_walked_by_the_year():
    assert str(useful_step(date(1996, 1, 1), date(2026, 1, 1))) == "1y"


def test_too_many_steps_are_refused():
    with pytest.raises(InputError, match="longer --step"):
        revision_dates(date(1900, 1, 1), date(2020, 1, 1), parse_step("1d"))


def test_spans_and_partial_dates():
    assert [parse_half_life(s) for s in ("2w", "30 days", "None")] == [14, 30, None]
    assert parse_day("2020-02") == date(2020, 2, 29)


@pytest.mark.parametrize("text", ["0d", "3", "-1y", "1.5m", "soon"])
def test_a_bad_step_is_named(text):
    with pytest.raises(InputError, match=text):
        parse_step(text)
