"""DOIs, dates and abstracts as bibliographic records write them."""

import ast
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import unquote

_DOI = re.compile(
    r"(?i)(?:(?:https?://)?(?:[\w-]+\.)*doi[.-]org[\w.:-]*/|(?:info:|urn:)?doi[:/ ]\s*)*"
    r"(10\.\d{4,9}(?:\.\d+)*/\S+?)\.?(?:\s.*)?"
)
_ARXIV = re.compile(r"(?i)(?:https?://(?:\w+\.)?arxiv\.org/abs/|(?:oai:)?arxiv(?:\.org)?:)(\S+)")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = re.compile(rf"(?i)\b({'|'.join(_MONTHS)})[a-z]*\.?(?:[ -](\d\d?)(?!\d))?")
_DAY_BEFORE = re.compile(r"(?i)(\d\d?)[ -][a-z]")
_NAMED = rf"(?:{'|'.join(_MONTHS)}|spr|sum|fal|aut|win)[a-z]*\.?"
# A part of a year, without the year: "MAR 5", "5-Mar", "Jan-Feb", "Spring".
_PERIOD = re.compile(rf"(?i)\d\d?[ -]{_NAMED}|{_NAMED}(?: \d\d?)?(?:[-/]{_NAMED}(?: \d\d?)?)?")
_INVERTED = re.compile(r"""\{\s*["'].{1,200}?["']: ?[\[\d]""")


def find_doi(*values: str) -> str:
    """The first DOI among some values, in its one spelling. arXiv has one for all its versions.

    >>> find_doi("n1", "https://doi.org/10.5555/AbC%2F1")
    '10.5555/abc/1'
    """
    for value in values:
        if found := _DOI.fullmatch(unquote(value.strip()).replace("\\_", "_")):
            return found[1].lower()
        if found := _ARXIV.fullmatch(value.strip()):
            return "10.48550/arxiv." + re.sub(r"v\d+$", "", found[1].lower())
    return ""


def issue_date(year: str, within: str = "") -> str:
    """The date of a journal's issue. A range counts from its start, and a season is its year.

    >>> issue_date("2023 Dec-2024 Jan"), issue_date("2023", "MAR 5-11"), issue_date("2023 Fall")
    ('2023-12', '2023-03-05', '2023')
    """
    found = _YEAR.search(year) or _YEAR.search(within)
    if not found:
        return year
    within = " ".join(_YEAR.sub("", within or year).split())
    if month := _MONTH.search(within):
        before = _DAY_BEFORE.match(within)
        numbers = [str(_MONTHS.index(month[1].lower()) + 1), before[1] if before else month[2]]
    else:
        numeric = re.fullmatch(r"[-/]?(0?[1-9]|1[0-2])(?:\.0)?(?:[-/ ](\d\d?))?", within)
        numbers = list(numeric.groups()) if numeric else []
    return "-".join([found[0], *(number.zfill(2) for number in numbers if number and int(number))])


def whole_date(cells: Mapping[str, str]) -> str:
    """A record's date, joined with the parts of it that stand in other columns."""
    value, year, month, day = (" ".join(cells[f].split()) for f in ("date", "year", "month", "day"))
    if value == year:
        value = value.removesuffix(".0")  # a column with gaps, saved as floats
    if month and len(value) == 4:
        if _PERIOD.fullmatch(month) or re.fullmatch(r"\d*(?:[-/]\d*)+", month):
            return issue_date(value, f"{month.rstrip('/')} {day}")
        return "-".join(filter(None, (value, month.removesuffix(".0"), day.removesuffix(".0"))))
    return issue_date(year, value) if year and _PERIOD.fullmatch(value) else value


def uninverted(abstract: object) -> str:
    """The text of an abstract that OpenAlex gives as each word with its positions.

    In a table the index is a string of JSON or of Python. Any other string is returned as it is.
    """
    if isinstance(abstract, str):
        if not _INVERTED.match(abstract):
            return abstract
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return uninverted(parse(abstract)) or abstract
        return abstract
    if not isinstance(abstract, dict):
        return ""
    index = abstract.get("InvertedIndex", abstract)
    try:
        words = [(int(place), word) for word, places in index.items() for place in places or ()]
    except (AttributeError, TypeError, ValueError):
        raise ValueError("the abstract's inverted index is damaged; export it again") from None
    return " ".join(word for _, word in sorted(words))
