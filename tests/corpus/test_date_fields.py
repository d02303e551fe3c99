from datetime import date

import pytest

from graphkb.corpus.dates import DateColumn, DateError, days_to_utc, parse_date


@pytest.mark.parametrize(
    "value",
    [
        "2022-06-09",
        " 2022/6/9 ",
        "20220609",
        "9 June 2022",
        "Jun 9th, 2022",
        "9-Jun-22",
        "2022-06-09 23:59",
        "2022-06-09T22:00:00-05:00",
        "2022-06-09 22:00 EST",
        "2022-06-09 22:00 -0500 EST",
        "Thu, 9 Jun 2022 03:00:00 +0800",
        "Thu Jun 09 2022 03:00:00 GMT+0800 (Singapore Standard Time)",
        "1654776000",
        "1654776000.25",
        "1654776000000",
    ],
)
def test_spellings_of_one_day(value):
    assert parse_date(value) == (date(2022, 6, 9), "day")


@pytest.mark.parametrize(
    ("value", "first_day", "precision"),
    [
        ("2021", date(2021, 1, 1), "year"),
        ("2021.0", date(2021, 1, 1), "year"),
        ("2021-02", date(2021, 2, 1), "month"),
        ("02/2021", date(2021, 2, 1), "month"),
        ("February 2021", date(2021, 2, 1), "month"),
        ("Q3 2021", date(2021, 7, 1), "quarter"),
        ("2021-W02", date(2021, 1, 11), "week"),
    ],
)
def test_a_partial_date_keeps_its_precision(value, first_day, precision):
    assert parse_date(value) == (first_day, precision)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("one of these days", "not a date"),
        ("2022-13-06", "not a date"),
        ("31/02/2022", "not a date"),
        ("June 9-11, 2022", "not a date"),
        ("2022-06-09/2022-06-11", "range"),
        ("9 June", "no year"),
        ("Thursday", "no year"),
        ("1499-12-31", "before 1500"),
        ("44721", "spreadsheet"),
        ("09/06/2022", "--date-order"),
    ],
)
def test_a_bad_date_is_refused_with_its_cause(value, cause):
    with pytest.raises(DateError, match=cause):
        parse_date(value)


def test_the_century_of_a_short_year_is_fixed():
    assert [parse_date(f"9 Jun {year}")[0].year for year in (68, 69)] == [2068, 1969]


@pytest.mark.parametrize(
    ("others", "option", "month"),
    [
        (["30.06.2022"], None, 6),
        (["6/30/22 10:15"], None, 9),
        ([], "dmy", 6),
        ([], "mdy", 9),
        (["30/06/2022"], "mdy", 6),
        (["30/06/2022", "06/30/2022"], "mdy", 9),
    ],
)
def test_the_file_settles_the_order_before_the_option_does(others, option, month):
    assert DateColumn(lambda: others, option).parse("09/06/2022")[0].month == month


@pytest.mark.parametrize("others", [["2022-06-30"], ["30/06/2022", "06/30/2022"], ["45/06/2022"]])
def test_other_dates_may_settle_nothing(others):
    with pytest.raises(DateError, match="--date-order"):
        DateColumn(lambda: others, None).parse("09/06/2022")


def test_an_iso_date_is_never_swapped():
    assert parse_date("2022-06-09", "dmy")[0] == date(2022, 6, 9)


@pytest.mark.parametrize(
    ("value", "days"),
    [
        ("2024-03-05T23:30-05:00", 1),
        ("Tue, 05 Mar 2024 23:30 EST", 1),
        ("03/25/2024 23:30 PST", 1),
        ("Tue Mar 05 2024 01:00:00 GMT+0900 (Japan Standard Time)", -1),
        ("2024-03-05T12:00-05:00", 0),
        ("2024-03-05 23:30", 0),
        ("March 2024", 0),
        ("1709640000000", 0),
    ],
)
def test_how_far_the_day_in_utc_is(value, days):
    assert days_to_utc(value) == days
