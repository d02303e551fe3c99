"""Calendar periods: a first day, a last day, and how precisely the text gave them."""

import calendar
from datetime import date, timedelta
from typing import NamedTuple

from graphkb.model import Precision

MONTHS_IN: dict[Precision, int] = {
    "month": 1, "quarter": 3, "season": 3, "year": 12, "decade": 120, "century": 1200,
}  # fmt: skip


class Period(NamedTuple):
    first: date
    last: date
    precision: Precision

    def __str__(self) -> str:
        if self != period_of(self.first, self.precision):
            return f"{self.first} to {self.last}"
        return label(self.first, self.precision)


def label(day: date, precision: Precision) -> str:
    """A date, written no more exactly than it is known."""
    start = period_of(day, precision).first
    return {
        "day": str(day),
        "week": f"{start:%G-W%V}",
        "month": str(day)[:7],
        "quarter": f"{day.year} Q{(day.month + 2) // 3}",
        "season": f"{('winter', 'spring', 'summer', 'autumn')[start.month % 12 // 3]} {start.year}",
        "year": str(day.year),
        "decade": f"{start.year}s",
        "century": f"{start.year}–{start.year + 99}",
    }[precision]


def months_from(year: int, month: int, count: int, precision: Precision) -> Period:
    """`month` may lie outside 1 to 12, and then counts on into other years."""
    year, month = divmod(year * 12 + month - 1, 12)
    last_year, last_month = divmod(year * 12 + month + count - 1, 12)
    last = date(last_year, last_month + 1, calendar.monthrange(last_year, last_month + 1)[1])
    return Period(date(year, month + 1, 1), last, precision)


def period_of(day: date, precision: Precision, shift: int = 0) -> Period:
    """The period that holds a day, or the one so many periods later."""
    if precision in ("day", "undated"):
        return Period(day + timedelta(shift), day + timedelta(shift), "day")
    if precision == "week":
        monday = day + timedelta(7 * shift - day.weekday())
        return Period(monday, monday + timedelta(6), "week")
    size = MONTHS_IN[precision]
    offset = 2 if precision == "season" else 0  # seasons begin in March, June, …
    index = (day.year * 12 + day.month - 1 - offset) // size + shift
    return months_from(0, index * size + offset + 1, size, precision)
