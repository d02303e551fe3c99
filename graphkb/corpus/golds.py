"""Reads the files that say what a right taxonomy would be."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from graphkb.corpus.concepts import Hierarchy
from graphkb.corpus.content import UnusableFileError, format_suffix
from graphkb.corpus.edge_tables import edge_rows
from graphkb.corpus.nesting import require_shallow
from graphkb.corpus.published import PUBLISHED_SUFFIXES, read_published
from graphkb.corpus.whole_tables import whole_rows
from graphkb.errors import InputError
from graphkb.model import Term
from graphkb.model.settings import parse_day

_TOP = {"date": ["date", "as_of", "quarter_end", "period_end"], "term": ["term", "child"]}
_YES = ("yes", "true", "1", "x")

_Find = Callable[[str], Sequence[Term]]


class GoldEdge(NamedTuple):
    child: str
    parent: str
    coarse: bool


def read_gold(path: Path, find: _Find = lambda spelling: ()) -> list[GoldEdge]:
    """The edges of any file that a taxonomy can start from. A table may say `coarse` where a finer
    parent may be right too. `find` gives the terms under test that answer to a spelling."""
    if format_suffix(path) in PUBLISHED_SUFFIXES:
        found = read_published(path)
        names = _known_spellings(found, find)
        edges = [GoldEdge(names[child], names[parent], False) for child, parent in found.edges]
    else:
        edges = [
            GoldEdge(cells["child"], cells["parent"], cells["coarse"].strip().lower() in _YES)
            for cells in (row.cells for row in edge_rows(path, {"coarse": ["coarse"]}))
            if cells["parent"]
        ]
    if not edges:
        raise UnusableFileError(path, "no term in it has a parent; give a file with is-a links")
    require_shallow(path, (edge[:2] for edge in edges))
    return edges


def _known_spellings(gold: Hierarchy, find: _Find) -> dict[str, str]:
    """A synonym stands in for an unknown label, unless another label means that term."""
    names = {term.name: term.name for term in gold.terms}
    taken = {known.name for name in names for known in find(name)}
    for term in gold.terms:
        for alias in () if find(term.name) else term.aliases:
            if len(found := find(alias)) == 1 and found[0].name not in taken:
                names[term.name] = alias
                break
    return names


def read_trend(path: Path) -> list[tuple[date, str]]:
    """The leading terms on each date, in columns `date` and `term`."""
    trend = []
    for row in whole_rows(path, _TOP):
        try:
            trend.append((parse_day(row.cells["date"]), row.cells["term"]))
        except InputError as error:
            raise InputError(f"{path}, line {row.line}: {error}") from error
    return trend
