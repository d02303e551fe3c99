"""The queries in `cypher/queries/`, each with the question that it answers."""

import re
from dataclasses import dataclass

from graphkb.model.statements import statement, statement_names

QUERY_SECONDS = 60.0  # that a query may run, unless the user gives it more


@dataclass(frozen=True)
class Query:
    """`example` is a `:param` command for Neo4j Browser."""

    name: str
    question: str
    parameters: tuple[str, ...]
    example: str
    cypher: str


def cookbook() -> dict[str, Query]:
    queries = {}
    for name in statement_names("queries"):
        question, example, cypher = statement(f"queries/{name}").split("\n", 2)
        parameters = tuple(re.findall(r"[{ ](\w+): ", example))
        queries[name] = Query(name, question[3:], parameters, example[3:], cypher.strip())
    return queries
