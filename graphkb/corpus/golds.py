"""Reads the tables that say what a right taxonomy would be."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from graphkb.corpus.whole_tables import EDGE, whole_rows
from graphkb.errors import InputError
from graphkb.model.settings import parse_day

_TOP = {"date": ["date", "as_of", "quarter_end", "period_end"], "term": ["term", "child"]}


class GoldEdge(NamedTuple):
    child: str
    parent: str
    coarse: bool


def read_gold(path: Path) -> list[GoldEdge]:
    """Columns `child` and `parent`, and `coarse` where a finer parent may be right too."""
    return [
        GoldEdge(
            cells["child"], cells["parent"], cells["coarse"].lower() in ("yes", "true", "1", "x")
        )
        for cells in (row.cells for row in whole_rows(path, EDGE, {"coarse": ["coarse"]}))
    ]


def read_trend(path: Path) -> list[tuple[date, str]]:
    """The leading terms on each date, in columns `date` and `term`."""
    trend = []
    for row in whole_rows(path, _TOP):
        try:
            trend.append((parse_day(row.cells["date"]), row.cells["term"]))
        except InputError as error:
            raise InputError(f"{path}, line {row.line}: {error}") from error
    return trend
