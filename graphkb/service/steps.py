"""The dates at which a walk through an archive records its revisions."""

import calendar
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import islice

from graphkb.errors import InputError
from graphkb.model.settings import Span

MOST_REVISIONS = 20_000  # in one run
_USEFUL = 40
_STEPS = [Span(1, "d"), Span(1, "w"), Span(1, "m"), Span(3, "m"), Span(1, "y"), Span(2, "y"),
          Span(5, "y"), Span(10, "y"), Span(50, "y")]  # fmt: skip


def reachable(as_of: object, today: date) -> date:
    """The date to advance to. Tomorrow may be today in the user's zone, and this year ends now."""
    if not isinstance(as_of, date):
        raise InputError(f"{as_of!r} is not a date. Give one like date(2024, 3, 31).")
    day = as_of.date() if isinstance(as_of, datetime) else as_of
    if day <= today + timedelta(1):
        return day
    if day.year > today.year:
        raise InputError(
            f"{day} is in the future, so nothing was done. Give an --as-of up to today, {today}."
        )
    return today


def useful_step(first: date, last: date) -> Span:
    """The shortest calendar step that keeps the history to a few dozen revisions."""
    return next((s for s in _STEPS if (last - first).days / s.days <= _USEFUL), _STEPS[-1])


def revision_dates(first: date, last: date, step: Span) -> list[date]:
    """The last day of each step from the one that holds `first`, and then `last`."""
    ends = list(islice(_step_ends(first, last, step), MOST_REVISIONS))
    if len(ends) == MOST_REVISIONS:
        raise InputError(
            f"Steps of {step} from {first} to {last} make over {MOST_REVISIONS:,} revisions. "
            "Give a longer --step."
        )
    return [*ends, last]


def _step_ends(first: date, last: date, step: Span) -> Iterator[date]:
    """Steps are counted from the start of the calendar, so every run agrees on where they end."""
    if step.unit in "dw":
        size = int(step.days)  # day 7 was a Sunday, so weeks end on Sundays
        start = -(-first.toordinal() // size) * size
        yield from map(date.fromordinal, range(start, last.toordinal(), size))
        return
    size = int(step.count) * (12 if step.unit == "y" else 1)
    start = (_months(first) // size + 1) * size - 1
    for months in range(start, _months(last), size):
        year, month = months // 12, months % 12 + 1
        yield date(year, month, calendar.monthrange(year, month)[1])


def _months(day: date) -> int:
    return day.year * 12 + day.month - 1
