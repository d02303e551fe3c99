"""What keeps an update's cost apart from the size of the database."""

import re

import neo4j
import pytest
from samples import TERMS, random_corpus

from graphkb import Connection, GraphKB
from graphkb.model.statements import statement, statement_names
from graphkb.store.database import Transaction


class Records(list):
    """A result that has been read."""


def steps(plan):
    yield plan
    for child in plan.get("children", ()):
        yield from steps(child)


@pytest.mark.parametrize("terms", [TERMS, None])
def test_no_statement_of_an_update_goes_through_the_stored_documents(build, monkeypatch, terms):
    documents = random_corpus(3, size=600, wild=not terms)
    taxonomy, touched = build(documents[5:], terms=terms, step="50y"), {}
    run = neo4j.ManagedTransaction.run
    names = {}

    def profiled(tx, name, /, **parameters):
        names[statement(name)] = name
        return original(tx, name, **parameters)

    def with_profile(inner, query, parameters):
        result = run(inner, f"PROFILE {query}", parameters)
        records = Records(result)
        records.consume = result.consume
        plan = steps(result.consume().profile)
        found = [s["rows"] for s in plan if s["operatorType"].startswith(("Node", "AllNodes"))]
        touched[names[query]] = max(found, default=0)
        return records

    original = Transaction.run
    monkeypatch.setattr(Transaction, "run", profiled)
    monkeypatch.setattr(neo4j.ManagedTransaction, "run", with_profile)
    assert taxonomy.update(documents[:5]).new == 5
    monkeypatch.undo()
    assert {"read/versions", "update/supersede_documents", "read/due"} <= touched.keys()
    assert {name: rows for name, rows in touched.items() if rows > 200} == {}


@pytest.mark.parametrize("folder", ["care", "migrate", "read", "rebuild", "tempo", "update"])
def test_each_look_up_names_its_index(folder):
    """A plan is kept while the store grows, and on a small store Neo4j would rather scan."""
    starts = re.compile(r"^ *(?:OPTIONAL )?MATCH \((\w*):[\w:]+ \{(?:uid|taxonomy):.*", re.M)
    for name in statement_names(folder):
        text = statement(f"{folder}/{name}")
        for found in starts.finditer(text):
            assert f"USING INDEX SEEK {found[1]}:" in text[found.end() :], (name, found[0])


def test_a_routing_address_works_as_for_a_cluster(connection, build):
    taxonomy = build(random_corpus(1, size=10), terms=TERMS)
    uri = connection.uri.replace("bolt://", "neo4j://")
    with GraphKB(Connection(uri, connection.username, connection.password, "neo4j")) as routed:
        assert routed.taxonomy(taxonomy.name).update(random_corpus(2, size=10)).new == 10
        assert routed.taxonomy(taxonomy.name).tree() == taxonomy.tree()
