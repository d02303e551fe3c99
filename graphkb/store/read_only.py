"""Judges a user's own Cypher by the plan that Neo4j makes for it.

A read transaction only keeps the graph unchanged. It still lets a query fetch from the web and
act on the server.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from graphkb.errors import ServerError
from graphkb.store.database import ONLY_READING, Transaction

_PROCEDURES = re.compile(
    r"db\.(labels|relationshipTypes|propertyKeys|info|ping|schema\.\w+"
    r"|index\.(fulltext|vector)\.(queryNodes|queryRelationships|listAvailableAnalyzers))"
)
_ADMINISTRATION = re.compile(r"Terminate|Show(?!Indexes|Constraints|Functions|Procedures)")
# A subquery inside an expression has no operators in the plan, only its text among the details.
_LOAD = re.compile(r"LOAD CSV (WITH HEADERS )?FROM ")
_CALL = re.compile(r"ResolvedCall\(([^(]*)")
_RUNS_TEXT = re.compile(r"\bapoc\.cypher\.\w+", re.I)  # functions whose Cypher no plan shows


def require_reading(tx: Transaction, cypher: str, parameters: Mapping[str, Any]) -> None:
    """Refuse a statement that would do more than read the graph. Nothing of it is run."""
    unprofiled = re.sub(r"(?i)^\s*PROFILE\b", "", cypher)
    summary = tx.run_text(f"EXPLAIN {unprofiled}", parameters).consume()
    if summary.query_type in ("w", "rw"):
        raise ServerError(ONLY_READING.format("write"))
    if act := next(_other_acts(summary.plan or {}), None):
        raise ServerError(ONLY_READING.format(act))
    if summary.query_type != "r" or not summary.plan:
        raise ServerError(ONLY_READING.format("administer the server"))


def _other_acts(plan: Mapping[str, Any]) -> Iterator[str]:
    steps = [plan]
    for step in steps:
        steps += step.get("children", ())
        operator = step.get("operatorType", "").partition("@")[0]
        details = step.get("args", {}).get("Details", "")
        if operator == "LoadCSV" or _LOAD.search(details):
            yield "load a file or a web address"
        if _ADMINISTRATION.match(operator):
            yield "administer the server"
        called = [*_CALL.findall(details), *_RUNS_TEXT.findall(details)]
        if operator == "ProcedureCall":
            called.append(details.partition("(")[0])
        yield from (f"call {name}" for name in called if not _PROCEDURES.fullmatch(name))
