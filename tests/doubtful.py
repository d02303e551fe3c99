"""A small taxonomy with a doubt of each kind."""

import uuid
from contextlib import contextmanager
from datetime import date

import neo4j
import pytest

from graphkb import Document
from graphkb.model.statements import statement

# The edges are given, so that the doubts stay the same when the weights are fitted again.
_CHILDREN = {
    "threat": ["ransomware", "botnet", "worm"],
    "ransomware": ["Quillon"],
    "botnet": ["Vexmor", "Tarnis", "Night Owl", "NightOwl"],
    "worm": ["Grelt"],
}
_TEXTS = [
    "Quillon is a ransomware. Ransomware such as Quillon and Vexmor hit banks.",
    "Vexmor is a ransomware. Botnets such as Tarnis and NightOwl grew.",
    "Grelt is not a worm. Vexmor and other ransomware spread.",
    "Grelt is a worm. Nobody has seen Zorbix.",
    "Grelt came back.",
    "Grelt was seen again.",
    "Grelt is gone.",
]
DOCUMENTS = [Document(date(2024, 1, day), text) for day, text in enumerate(_TEXTS, 1)]


@pytest.fixture(scope="session")
def threats_file(kb, tmp_path_factory):
    name, file = f"test-{uuid.uuid4().hex[:8]}", tmp_path_factory.mktemp("threats") / "backup"
    edges = (f"{child},{parent}\n" for parent, some in _CHILDREN.items() for child in some)
    (start := file.with_name("start.csv")).write_text("child,parent\n" + "".join(edges))
    kb.build(name, DOCUMENTS, root="threat", terms=["Zorbix"], start_from=start, threshold=0.9)
    kb.taxonomy(name).backup(file)
    kb.drop(name)
    return file


@pytest.fixture
def threats(kb, threats_file, new_name):
    return kb.taxonomy(kb.restore(threats_file, name=new_name()).name)


@contextmanager
def held(connection, taxonomy):
    """As an update holds it while it records a revision."""
    auth = connection.username, connection.password
    with (
        neo4j.GraphDatabase.driver(connection.uri, auth=auth, telemetry_disabled=True) as driver,
        driver.session(database=connection.database) as session,
        session.begin_transaction() as holder,
    ):
        holder.run(statement("update/lock"), taxonomy=taxonomy.name).consume()
        yield


def said(taxonomy):
    return [(d.action, d.term, d.other) for d in taxonomy.decisions()]
