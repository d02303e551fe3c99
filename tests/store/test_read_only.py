"""A user's own Cypher reads the graph, and does nothing else."""

import select
import socket

import pytest
from samples import TERMS, doc

from graphkb.errors import InputError, ServerError

LOAD = "LOAD CSV FROM $url AS row RETURN row"
NESTED = f"head([n IN [1] | COUNT {{ {LOAD} }}])"


@pytest.fixture(scope="module")
def taxonomy(kb):
    kb.build("test-reading", [doc("2020-01-10", "Grelt is a worm.")], root="threat", terms=TERMS)
    yield kb.taxonomy("test-reading")
    kb.drop("test-reading")


@pytest.mark.parametrize(
    "query",
    [
        LOAD,
        f"PROFILE {LOAD}",
        "load /* a */ csv with headers from $url as row return row",
        f"CALL {{ {LOAD} }} RETURN row",
        f"RETURN {NESTED} AS rows",
        f"MATCH (t:Term) WHERE t.documents = {NESTED} RETURN t",
        f"MATCH (a)((b)-[:IS_A]->(c) WHERE b.documents = {NESTED})+(d) RETURN d",
        f"MATCH ANY SHORTEST (a)((b)-[:IS_A]->(c) WHERE b.documents = {NESTED})+(d) RETURN d",
        f"MATCH p = (a)-[:IS_A*]->(d) WHERE all(b IN nodes(p) WHERE b.x = {NESTED}) RETURN d",
        f"SHOW INDEXES YIELD id WHERE id = {NESTED} RETURN id",
    ],
)
def test_nothing_is_fetched(taxonomy, query):
    with socket.create_server(("127.0.0.1", 0)) as site:
        url = f"http://127.0.0.1:{site.getsockname()[1]}/a.csv"
        with pytest.raises(ServerError, match="would load a file or a web address"):
            taxonomy.query(query, 5, url=url)
        assert select.select([site], [], [], 0)[0] == []


@pytest.mark.parametrize(
    ("query", "act"),
    [
        ("CREATE (:Other)", "write"),
        ("TERMINATE TRANSACTIONS 'neo4j-transaction-0'", "administer"),
        ("SHOW TRANSACTIONS", "administer"),
        ("SHOW USERS", "administer"),
        ("DROP USER nobody IF EXISTS", "administer"),
        ("DROP INDEX none IF EXISTS", "administer"),
        ("CALL dbms.killConnection('none')", "call dbms.killConnection"),
        ("CALL db.stats.clear('QUERIES')", "call db.stats.clear"),
        (
            "RETURN [n IN [1] | COUNT { CALL db.stats.stop('QUERIES') YIELD success RETURN 1 }]",
            "call db.stats.stop",
        ),
    ],
)
def test_the_server_is_left_alone(taxonomy, query, act):
    with pytest.raises(ServerError, match=f"would {act}"):
        taxonomy.query(query)


@pytest.mark.parametrize(
    ("query", "value"),
    [
        ("RETURN 'LOAD CSV FROM a' AS text // TERMINATE TRANSACTIONS", "LOAD CSV FROM a"),
        ("CALL db.labels() YIELD label WHERE label = 'Term' RETURN label", "Term"),
        ("SHOW INDEXES YIELD name RETURN count(*) > 0", True),
        ("PROFILE RETURN $timeout;", 7),
    ],
)
def test_reading_is_allowed(taxonomy, query, value):
    assert taxonomy.query(query, timeout=7).rows == ((value,),)


def test_a_query_has_a_time_limit(taxonomy, cli):
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN count(*)"
    assert "--timeout" in cli("query", taxonomy.name, endless, "--timeout", 0.5, status=1).stderr
    own = "UNWIND range(1, 3) AS a RETURN sum(a)"
    assert taxonomy.query(own).rows == ((6,),)
    with pytest.raises(InputError, match="--timeout"):
        taxonomy.query(own, 0)
