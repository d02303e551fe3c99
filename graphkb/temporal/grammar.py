"""The ways in which English writes a date. Each rule is a pattern and what it resolves to.

Patterns see the text in lower case. A rule returns None to reject what only looks like a date.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from functools import cache

from graphkb.model import Precision
from graphkb.temporal import numerals
from graphkb.temporal.anchoring import Context
from graphkb.temporal.numerals import COUNT, DAY, SPELLED_YEAR
from graphkb.temporal.periods import Period, months_from, period_of

Found = re.Match[str]
Resolver = Callable[[Found, Context], Period | None]

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_SHIFTS = {"last": -1, "past": -1, "previous": -1, "prior": -1, "next": 1, "coming": 1}
_UNITS: dict[str, Precision] = {
    "day": "day", "week": "week", "month": "month", "quarter": "quarter", "year": "year",
    "decade": "decade", "century": "century", "centuries": "century",
}  # fmt: skip

_MONTH = (
    r"(?:january|february|march|april|may|june|july|august|september|october|november|december"
    r"|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)"
)
_WEEKDAY = f"(?:{'|'.join(_WEEKDAYS)})"
_YEAR = rf"(?:(?:1[5-9]|20)\d\d|{SPELLED_YEAR})"
_OF_YEAR = rf"(?:,? (?:of )?(?P<year>{_YEAR}|(?:this|last|next) year)(?![\w%]))?"
_WHICH = r"(?:(?P<which>this past|this coming|last|next|this|previous|following|coming) )?"
_UNIT = f"(?P<unit>{'|'.join(_UNITS)})"
_TO = r"(?: ?[-–] ?| (?:to|and|through|until) )"

# A rule is tried only near one of its trigger words, which is what makes the grammar fast.
TRIGGERS = {
    "month": _MONTH.replace(r"\.?", ""),
    "weekday": _WEEKDAY,
    "number": r"(?:1[5-9]|20)\d\ds?|\d0s|nineteen|thousand|[a-z]{4,6}ties",
    "day": r"today|yesterday|tomorrow|tonight|night|morning|afternoon|evening|weekend",
    "season": "|".join(_SEASONS),
    "unit": rf"(?:{'|'.join(_UNITS)})s?|q[1-4]",
}
_RULES: dict[str, list[tuple[str, Resolver]]] = defaultdict(list)


@cache
def rules_near(trigger: str) -> list[tuple[re.Pattern[str], Resolver]]:
    """They are slow to compile, and a few documents need few of them."""
    return [
        (re.compile(rf"(?<![\w$£€#])(?:{pattern})(?!\w)"), resolver)
        for pattern, resolver in _RULES[trigger]
    ]


def _rule(trigger: str, pattern: str) -> Callable[[Resolver], Resolver]:
    def register(resolver: Resolver) -> Resolver:
        _RULES[trigger].append((pattern, resolver))
        return resolver

    return register


def _year(text: str, context: Context) -> int:
    if text.endswith(" year"):
        return context.published.year + _SHIFTS.get(text.split()[0], 0)
    return numerals.year(text)


def _yearly(found: Found, context: Context, period: Callable[[int], Period]) -> Period:
    """A period that recurs each year: in the year given, else in the likeliest."""
    parts = found.groupdict()
    if parts.get("year"):
        return period(_year(parts["year"], context))
    # In "from March to May 2014", the year belongs to both.
    shared = re.match(
        rf"{_TO}(?:{DAY} )?({_MONTH})(?: {DAY})?,? (\d{{4}})\b", context.after.lower()
    )
    if shared:
        year = int(shared[2])
        return period(year - (period(year).first.month > _month(shared[1])))
    return context.nearest(lambda n: period(context.published.year + n), parts.get("which"))


def _month(name: str) -> int:
    return _MONTHS.index(name[:3]) + 1


def _day(year: int, month: int, day: int) -> Period:
    return period_of(date(year, month, day), "day")


@_rule("month", rf"(?:{_WEEKDAY},? )?(?P<month>{_MONTH}) (?:the )?(?P<day>{DAY})"
                rf"(?: ?[-–] ?(?P<until>{DAY}))?(?![.,:]\d|%){_OF_YEAR}")  # fmt: skip
@_rule("month", rf"(?:{_WEEKDAY},? )?(?<![.,:]\d)(?P<day>{DAY})(?:{_TO}(?P<until>{DAY}))?"
                rf" (?:of )?(?P<month>{_MONTH}){_OF_YEAR}")  # fmt: skip
def _day_of_month(found: Found, context: Context) -> Period | None:
    if not found["year"] and context.text[found.start("month")].islower():
        return None
    month, day = _month(found["month"]), numerals.day(found["day"])
    first = _yearly(found, context, lambda year: _day(year, month, day))
    last = first.first.replace(day=numerals.day(found["until"])) if found["until"] else first.last
    return first._replace(last=last) if last >= first.first else period_of(last, "day")


@_rule("month", rf"{_WHICH}(?P<month>{_MONTH}){_OF_YEAR}")
def _whole_month(found: Found, context: Context) -> Period | None:
    if not found["year"]:
        if re.search(r"\b(?:each|every) $", context.before):
            return None
        if context.text[found.start("month")].islower() or found["month"][:4].strip(".") in (
            set(_MONTHS) - {"may"}
        ):
            return None
        # These are names and ordinary words too: Theresa May, the Long March.
        doubtful = found["month"] in ("may", "march", "april", "june", "august")
        if doubtful and not found["which"] and not _is_introduced(context):
            return None
    return _yearly(
        found, context, lambda year: months_from(year, _month(found["month"]), 1, "month")
    )


def _is_introduced(context: Context) -> bool:
    lead = (
        r"\b(?:in|since|until|till|by|from|to|through|of|during|before|after|between|and|or|for"
        r"|early|late|mid|around|the|its|than)[ -]$"
    )
    return bool(re.search(lead, context.before)) and not re.match(r" [A-Z][a-z]", context.after)


@_rule("number", r"(?P<y>\d{4})[-/](?P<m>\d\d)[-/](?P<d>\d\d)(?:t[\d:]+z?)?")
@_rule("number", r"(?P<a>\d\d?)(?P<mark>[./-])(?P<b>\d\d?)(?P=mark)(?P<y>\d{4})")
def _in_digits(found: Found, context: Context) -> Period | None:
    if re.search(r"[\w/.-]$", context.before):
        return None
    if "m" in found.groupdict():
        return _day(int(found["y"]), int(found["m"]), int(found["d"]))
    a, b, year = int(found["a"]), int(found["b"]), int(found["y"])
    if a > 12 or a == b or found["mark"] == ".":
        return _day(year, b, a)
    # Day and month cannot be told apart in 03/04/2025, but the year is sure.
    return _day(year, a, b) if b > 12 else months_from(year, 1, 12, "year")


@_rule("number", rf"(?:the year )?(?P<year>{_YEAR})(?:[-–/](?P<until>(?:19|20)?\d\d))?")
def _whole_year(found: Found, context: Context) -> Period | None:
    year = numerals.year(found["year"])
    if year > context.published.year + 100 or not numerals.is_year(context):
        return None
    until = found["until"] or str(year)
    years = int(str(year)[: 4 - len(until)] + until) - year + 1
    return months_from(year, 1, 12 * years, "year") if years > 0 else None


@_rule("number", rf"the (?:early |late |mid[- ])?['’]?(?P<decade>{numerals.DECADE})")
@_rule("number", r"(?P<decade>(?:1[5-9]|20)\d0)['’]?s")
def _decade(found: Found, context: Context) -> Period | None:
    year = numerals.decade(found["decade"], context.published.year)
    whole_century = year % 100 == 0 and year < 2000
    return period_of(date(year, 1, 1), "century" if whole_century else "decade")


@_rule("unit", rf"(?P<number>{DAY})[ -]century")
def _century(found: Found, context: Context) -> Period | None:
    return period_of(date(100 * numerals.day(found["number"]) - 50, 1, 1), "century")


@_rule("weekday", rf"{_WHICH}(?P<weekday>{_WEEKDAY})(?: (?:morning|afternoon|evening|night))?"
                  r"(?: (?:of )?(?P<week>last|next|this) week)?")  # fmt: skip
def _weekday(found: Found, context: Context) -> Period | None:
    if re.search(r"\b(?:every|each|black|patch|good|cyber|super|bloody) $", context.before):
        return None
    if re.match(r" (?:Times|Telegraph|Mirror|Herald|school)\b", context.after):
        return None
    offset = _WEEKDAYS.index(found["weekday"]) - context.published.weekday()

    def in_week(n: int) -> Period:
        return period_of(context.published, "day", offset + 7 * n)

    if found["week"]:
        return in_week(_SHIFTS.get(found["week"], 0))
    which = found["which"] if found["which"] != "this" else None
    if not which and offset:
        which = "next" if context.direction() > 0 else "last"
    return context.nearest(in_week, which)


@_rule("day", r"(?:the day (?P<twice>before|after) )?(?P<name>yesterday|tomorrow)"
              r"|today|tonight|last night|this (?:morning|afternoon|evening)")  # fmt: skip
def _named_day(found: Found, context: Context) -> Period | None:
    if context.written == "Today" and re.search(r"\w $", context.before):
        return None  # USA Today
    shift = {"yesterday": -1, "last night": -1, "tomorrow": 1}.get(found["name"] or found[0], 0)
    return period_of(context.published, "day", shift * (2 if found["twice"] else 1))


@_rule("day", r"(?P<which>the|last|this past|this|next) weekend")
def _weekend(found: Found, context: Context) -> Period | None:
    def in_week(n: int) -> Period:
        week = period_of(context.published, "week", n)
        return Period(week.last - timedelta(1), week.last, "day")

    return context.nearest(in_week, found["which"])


@_rule("season", rf"(?:the (?:early |late )?)?{_WHICH}(?P<season>{'|'.join(_SEASONS)}){_OF_YEAR}")
def _season(found: Found, context: Context) -> Period | None:
    if not found["year"] and not found["which"]:
        timed = re.search(r"\b(?:in|since|until|by|during|over|through|of) $", context.before)
        if not timed or re.match(r" (?:of|in|from)\b", context.after) or context.written.istitle():
            return None
    start = _SEASONS[found["season"]]
    return _yearly(found, context, lambda year: months_from(year, start, 3, "season"))


@_rule("unit", rf"(?:(?P<of>{_YEAR}|(?:this|last|next) year|year-(?:ago|earlier))(?:['’]s)? )?"
               r"(?:fiscal[ -])?(?:(?P<nth>first|second|third|fourth|1st|2nd|3rd|4th)[ -]quarter"
               rf"|q(?P<digit>[1-4])){_OF_YEAR}")  # fmt: skip
def _quarter(found: Found, context: Context) -> Period | None:
    number = int(found["digit"]) if found["digit"] else numerals.day(found["nth"])

    def in_year(year: int) -> Period:
        return months_from(year, 3 * number - 2, 3, "quarter")

    if of := found["of"]:
        return in_year(context.published.year - 1 if of.startswith("year-") else _year(of, context))
    if found["digit"] and not found["year"] and not _is_introduced(context):
        return None
    return _yearly(found, context, in_year)


@_rule("number", rf"(?P<nth>first|second|last) half of (?P<year>{_YEAR})")
def _half_year(found: Found, context: Context) -> Period | None:
    start = 1 if found["nth"] == "first" else 7
    return months_from(numerals.year(found["year"]), start, 6, "month")


@_rule("unit", r"(?P<the>the )?(?P<which>this|last|next|current|past|coming|latest)"
               rf" (?:fiscal |financial |calendar )?{_UNIT}")  # fmt: skip
def _this_last_next(found: Found, context: Context) -> Period | None:
    which, unit = found["which"], _UNITS[found["unit"]]
    # "The last week of March" and "the past year" are lengths of time, not dates.
    if unit == "day" or re.match(r" of\b", context.after):
        return None
    if found["the"] and which in ("last", "past", "next") and unit != "decade":
        return None
    return period_of(context.published, unit, -1 if which == "latest" else _SHIFTS.get(which, 0))


@_rule("unit", rf"(?:the (?:end|start|beginning|middle|rest) of|(?:earlier|later) in) the {_UNIT}")
@_rule("unit", r"(?P<unit>year)(?:['’]s)?[ -]end")
def _part_of_the_current(found: Found, context: Context) -> Period | None:
    return period_of(context.published, _UNITS[found["unit"]])


@_rule("unit", rf"(?P<count>{COUNT})[ -]{_UNIT}s?(?: or so)? (?P<way>ago|from now)")
@_rule("unit", r"(?P<count>a) (?P<unit>year) (?P<way>earlier)")
def _ago(found: Found, context: Context) -> Period | None:
    count = numerals.count(found["count"]) * (1 if found["way"] == "from now" else -1)
    unit = _UNITS[found["unit"]]
    quarters = [p for p in context.named if p.precision == "quarter" and p.last < context.published]
    if (unit, count) == ("year", -1) and quarters:  # a quarter is compared with the same one
        return period_of(max(quarters).first, "quarter", -4)
    if unit in ("decade", "century"):
        return period_of(context.published, "year", count * (10 if unit == "decade" else 100))
    return period_of(context.published, unit, count)


@_rule(
    "unit", rf"(?:the (?P<which>following|next|previous|same)|(?:later )?that(?: same)?) {_UNIT}"
)
@_rule("unit", rf"(?P<count>{COUNT}) {_UNIT}s? (?P<which>later|earlier)")
def _relative_to_the_story(found: Found, context: Context) -> Period | None:
    """These count from the date that was named last, if that is exact enough."""
    unit, anchor = _UNITS[found["unit"]], next(iter(context.named), None)
    if not anchor or re.match(r" (?:of|as)\b", context.after):
        return None
    if anchor.last > period_of(anchor.first, unit).last:
        return None
    way = {"following": 1, "next": 1, "later": 1, "previous": -1, "earlier": -1}
    count = numerals.count(found.groupdict().get("count") or "a")
    return period_of(anchor.first, unit, count * way.get(found["which"], 0))


@_rule(
    "unit",
    r"(?:the full|(?<=for )the) (?P<unit>year)(?! \d| end)|the quarter(?![ -](?:of|to|f|end))",
)
@_rule("unit", r"(?P<back>year-(?:ago|earlier))(?: (?:quarter|period))?")
def _reporting_period(found: Found, context: Context) -> Period | None:
    """Reports speak of the quarter that has just ended, and compare it with a year before."""
    parts = found.groupdict()
    if parts.get("unit"):
        return period_of(context.published, "year")
    return period_of(context.published, "quarter", -5 if parts.get("back") else -1)


def looks_back(found: Found, resolver: Resolver) -> bool:
    """Whether it may count from a date that the text has named before."""
    if resolver is _ago:
        return found["unit"] == "year" and numerals.count(found["count"]) == 1
    return resolver is _relative_to_the_story
