"""Runs a query of the cookbook, or a user's own, which may only read the graph."""

import difflib
from collections.abc import Mapping
from typing import Any

from neo4j import graph, time

from graphkb.errors import InputError
from graphkb.model.cookbook import Query, cookbook
from graphkb.model.periods import days_of
from graphkb.results import Rows
from graphkb.store.database import Database
from graphkb.store.history import Reader, consistently
from graphkb.store.read_only import require_reading

_LONGEST_SECONDS = 1_000_000
_DEFAULTS = {"as_of": None, "end": None, "since": None, "until": None, "limit": 10}


def run_query(
    database: Database, name: str, query: str, parameters: Mapping[str, Any], seconds: float
) -> Rows:
    if not 0 < seconds <= _LONGEST_SECONDS:
        raise InputError(f"--timeout takes seconds above 0, up to {_LONGEST_SECONDS:,}.")
    return consistently(database.limited(seconds), name, lambda r: _rows(r, query, parameters))


def _rows(reader: Reader, query: str, parameters: Mapping[str, Any]) -> Rows:
    known = cookbook()
    if recipe := known.get(query.strip().replace("-", "_")):
        query, parameters = recipe.cypher, _completed(reader, recipe, parameters)
    elif len(query.split()) < 2:
        near = difflib.get_close_matches(query, known, n=1)
        remedy = f"Did you mean {near[0]!r}?" if near else "`graphkb query` lists them."
        raise InputError(f"The cookbook has no query {query!r}. {remedy}")
    else:
        require_reading(reader.tx, query, parameters)
    result = reader.tx.run_text(query, parameters)
    return Rows(tuple(result.keys()), tuple(tuple(map(_plain, record)) for record in result))


def _completed(reader: Reader, recipe: Query, given: Mapping[str, Any]) -> dict[str, Any]:
    wanted = [name for name in recipe.parameters if name != "taxonomy"]
    missing = [name for name in wanted if name not in given and name not in _DEFAULTS]
    if missing or given.keys() - wanted:
        takes = " ".join(f"--param {name}=…" for name in wanted) or "no parameter"
        raise InputError(f"The query {recipe.name!r} takes {takes}.")
    terms = {name: reader.term(given[name]) for name in ("term", "parent") if name in given}
    # The cookbook takes a date as text too.
    moments = {
        name: reader.moment(given[name])
        for name in ("as_of", "start", "end")
        if name in given and not isinstance(given[name], str)
    }
    days = {
        name: days_of(str(day) if isinstance(day, int) else day)[end]
        for end, name in enumerate(("since", "until"))
        if (day := given.get(name)) is not None
    }
    return {**_DEFAULTS, **given, **terms, **moments, **days}


def _plain(value: Any) -> Any:
    """Dates as Python's own. A node is its name or text, and a relationship its type."""
    if isinstance(value, time.Date | time.DateTime | time.Time):
        return value.to_native()
    if isinstance(value, graph.Node):
        return next(
            (value[key] for key in ("name", "title", "text", "uid") if value.get(key)), None
        )
    if isinstance(value, graph.Relationship):
        return value.type
    if isinstance(value, graph.Path):
        return list(map(_plain, value.nodes))
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return value.hex() if isinstance(value, bytes) else value
