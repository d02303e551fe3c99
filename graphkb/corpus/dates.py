"""Reads the value of a date field."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Literal

from dateutil import parser

from graphkb.corpus.content import excerpt
from graphkb.model import Precision

DateOrder = Literal["dmy", "mdy"]
Dated = tuple[date, Precision]

EARLIEST_YEAR = 1500
_MAX_CHARACTERS = 100
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_YEAR_FIRST = re.compile(r"(?<![\d:])(\d{4})([-/. ])(\d\d?)\2(\d\d?)(?![\d:])")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_ZONE_HOURS = {
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9, "AEST": 10, "AEDT": 11,
}  # fmt: skip
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[\u2010-\u2015\u2212]", "-"),
        (r"^'|^=\"|\"$", ""),  # how a spreadsheet is told to keep a cell as text
        (r"^(\d+)\.0$", r"\1"),  # a column of years with gaps, saved as floats
        (r"^(\d{9,10})\.\d+$", r"\1"),  # Unix time with a fraction
        (r"( [+-]\d{4}) [A-Z]+$", r"\1"),  # an offset and then the name of its zone
        (r"^(\d{4})(\d\d)(\d\d)(?=$|[T ])", r"\1-\2-\3"),
        (r"^(\d{4})[./](\d\d)$", r"\1-\2"),
        (r"^(\d\d)\.(\d{4})$", r"\1/\2"),
        (r"(?:GMT|UTC) ?([+-][\d:]+)(?: \(.*\))?$", r"\1"),  # as JavaScript writes a zone
    ]
]


class DateError(ValueError):
    """A value is not a usable date. The message gives the cause and the remedy."""


class AmbiguousDateError(DateError):
    """A value is a date, but its day and month could be either way round."""


class _Calendar(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """Use the fixed window of POSIX, as dateutil's own moves with the clock."""
        if year >= 100 or century_specified:
            return year
        return year + (1900 if year >= 69 else 2000)


_CALENDAR = _Calendar()


@lru_cache(maxsize=4096)
def parse_date(value: str, order: DateOrder | None = None) -> Dated:
    """The first day of the period that a value names, and the length of that period.

    The day is the one written, in any time zone: "today" and "Tuesday" count from the writer's.

    >>> parse_date("March 2024")
    (datetime.date(2024, 3, 1), 'month')
    """
    try:
        day, precision = _parse(_respell(value), order)
    except DateError as error:
        raise type(error)(f"the date {excerpt(value)} {error}") from None
    except (ValueError, ArithmeticError):
        raise DateError(f"{excerpt(value)} is not a date; write it as YYYY-MM-DD") from None
    if day.year < EARLIEST_YEAR:
        raise DateError(f"the date {excerpt(value)} is before {EARLIEST_YEAR}; correct its year")
    return day, precision


@lru_cache(maxsize=4096)
def days_to_utc(value: str) -> int:
    """From the day that a readable date names to its day in UTC: -1, 0 or 1."""
    try:
        if len(text := _respell(value)) <= len("YYYY-MM-DD") or text.endswith("Z"):
            return 0
        text = _in_iso_order(text, "dmy")  # either order gives the same answer
        moment = parser.parse(text, _CALENDAR, tzinfos=_zone_offset)
        return (moment.astimezone(UTC).date() - moment.date()).days if moment.tzinfo else 0
    except (ValueError, ArithmeticError):
        return 0


def _zone_offset(name: str | None, offset: int | None) -> int | None:
    """Seconds east of UTC. Left alone, dateutil knows only the zone names of this computer."""
    return _ZONE_HOURS[name] * 3600 if offset is None and name in _ZONE_HOURS else offset


class DateColumn:
    """Reads the dates of one file, in the order of day and month that the file shows.

    `values` gives all of them again. It is called only once a date needs it, so that a file of
    ISO dates is read in one pass.
    """

    def __init__(self, values: Callable[[], Iterable[str]], fallback: DateOrder | None) -> None:
        self._values = values
        self._fallback = fallback
        self._shown: set[DateOrder] | None = None

    def parse(self, value: str) -> Dated:
        """Read one value of the column, or raise `DateError`."""
        try:
            return parse_date(value)
        except AmbiguousDateError:
            return parse_date(value, self._order())

    def _order(self) -> DateOrder | None:
        if self._shown is None:
            self._shown = {order for value in self._values() if (order := _order_shown(value))}
        return next(iter(self._shown)) if len(self._shown) == 1 else self._fallback


def _order_shown(value: str) -> DateOrder | None:
    try:
        parse_date(value)
    except DateError:
        return None
    text = _respell(value)
    match = None if _YEAR_FIRST.search(text) else _YEAR_LAST.search(text)
    return _forced_order(int(match[1]), int(match[3])) if match else None


def _forced_order(first: int, second: int) -> DateOrder | None:
    return "dmy" if first > 12 else "mdy" if second > 12 else None


def _respell(value: str) -> str:
    if len(value.strip()) > _MAX_CHARACTERS:
        raise ValueError(value)
    text = " ".join(value.split())
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    return text


def _parse(text: str, order: DateOrder | None) -> Dated:
    if text.isdecimal():
        return _parse_number(text)
    if re.fullmatch(r"\d{4}-W\d\d(-\d)?", text):
        return date.fromisoformat(text), "week" if len(text) == 8 else "day"
    if match := re.fullmatch(r"(\d{4})[- ]?Q([1-4])|Q([1-4])[- ](\d{4})", text):
        year, quarter = int(match[1] or match[4]), int(match[2] or match[3])
        return date(year, 3 * quarter - 2, 1), "quarter"
    text = _in_iso_order(text, order)
    return (date.fromisoformat(text), "day") if _ISO_DAY.fullmatch(text) else _parse_words(text)


def _parse_number(digits: str) -> Dated:
    if len(digits) == 4:
        return date(int(digits), 1, 1), "year"
    if len(digits) == 5:
        raise DateError("looks like a spreadsheet's day number; format the column as dates")
    if len(digits) in (9, 10, 13):
        return datetime.fromtimestamp(int(digits[:10]), UTC).date(), "day"
    if len(digits) == 14:
        return _parse_words(digits)
    raise ValueError(digits)


def _in_iso_order(text: str, order: DateOrder | None) -> str:
    """Rewrite an all-number date, since dateutil swaps day and month to make a bad one fit."""
    if len(_YEAR_FIRST.findall(text) or _YEAR_LAST.findall(text)) > 1:
        raise DateError("is a range; give a single day")
    if match := _YEAR_FIRST.search(text):
        day = date(int(match[1]), int(match[3]), int(match[4]))
    elif match := _YEAR_LAST.search(text):
        year = _CALENDAR.convertyear(int(match[4]), len(match[4]) == 4)
        day = _year_last(int(match[1]), int(match[3]), year, order)
    else:
        return text
    return text[: match.start()] + day.isoformat() + text[match.end() :]


def _year_last(first: int, second: int, year: int, order: DateOrder | None) -> date:
    order = _forced_order(first, second) or order
    day = date(year, first, second) if order == "mdy" else date(year, second, first)
    if order is None and first != second:
        raise AmbiguousDateError(
            "could have the day or the month first; pass --date-order dmy or --date-order mdy"
        )
    return day


def _parse_words(text: str) -> Dated:
    # A part that the text leaves out follows the default, so two defaults show which are given.
    first, second = (
        parser.parse(text, _CALENDAR, default=default, ignoretz=True)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 15))
    )
    if first.year != second.year:
        raise DateError("has no year; write it as YYYY-MM-DD")
    if first.month != second.month:
        raise ValueError(text)
    # Given "March 5-7, 2024", dateutil takes 7 for the year and 2024 for the time.
    if re.search(r"(?<![\d+.:-])\d{4}(?!\d)", text) and f"{first.year:04}" not in text:
        raise ValueError(text)
    if first.day != second.day:
        return first.date().replace(day=1), "month"
    return first.date(), "day"
