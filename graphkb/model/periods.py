"""Periods of whole days, as users give them."""

import re
from datetime import date, datetime

from graphkb.errors import InputError
from graphkb.model.settings import parse_day

Day = date | str | None
"""A date, or text such as 2024-03-31, 2024-03, 2024-Q1 or 2024."""


def typed_period(text: str | None, today: date) -> Day:
    """What a person typed for a `Day`, which may be "today"."""
    return today if text and text.strip().lower() == "today" else text


def typed_day(text: str | None, today: date) -> date | None:
    given = typed_period(text, today)
    return parse_day(given) if isinstance(given, str) else given


def typed_moment(text: str | None, today: date) -> date | int | None:
    """A date, or a revision written like r12."""
    return int(text[1:]) if text and re.fullmatch(r"r\d{1,9}", text) else typed_day(text, today)


def days_of(given: date | str) -> tuple[date, date]:
    """The first and the last day of a year, a quarter, a month or a day."""
    if isinstance(given, date):
        day = given.date() if isinstance(given, datetime) else given
        return day, day
    text = given.strip() if isinstance(given, str) else ""
    try:
        if quarter := re.fullmatch(r"(\d{4})-?[Qq]([1-4])", text):
            last = parse_day(f"{quarter[1]}-{3 * int(quarter[2])}")
            return last.replace(month=last.month - 2, day=1), last
        last = parse_day(text)
    except InputError:
        raise InputError(
            f"{given!r} is not a date. Write it like 2024-03-31, 2024-03, 2024-Q1 or 2024."
        ) from None
    parts = len(re.split("[-/]", text))
    return date(last.year, last.month if parts > 1 else 1, last.day if parts > 2 else 1), last


def between(since: Day, until: Day) -> tuple[date, date]:
    """From the first day of one to the last of the other. A missing end is open."""
    first = date.min if since is None else days_of(since)[0]
    last = date.max if until is None else days_of(until)[1]
    if first > last:
        raise InputError(f"{first} is after {last}. Give the earlier date first.")
    return first, last
