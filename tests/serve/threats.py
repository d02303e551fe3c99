"""A small taxonomy with a doubt of each kind."""

import uuid
from contextlib import contextmanager
from datetime import date

import neo4j
import pytest

from graphkb import Document
from graphkb.model.statements import statement

TERMS = ["ransomware", "botnet", "worm", "Quillon", "Vexmor", "Grelt", "Tarnis", "Zorbix",
         "Night Owl", "NightOwl"]  # fmt: skip
_TEXTS = [
    "Threats such as ransomware, botnets and worms spread. Ransomware is a threat.",
    "Quillon is a ransomware. Ransomware such as Quillon and Vexmor hit banks.",
    "Vexmor is a botnet. Botnets such as Tarnis and Night Owl grew. Worms such as Grelt spread.",
    "Grelt is not a worm. Grelt is a worm <img src=x onerror=alert(1)> they said.",
    "Worms such as Grelt came back. Grelt is a worm. Nobody has seen Zorbix.",
    "Botnets such as NightOwl and Tarnis sent spam.",
]
DOCUMENTS = [Document(date(2024, 1, day), text) for day, text in enumerate(_TEXTS, 1)]


@pytest.fixture(scope="module")
def threats_file(kb, tmp_path_factory):
    name, file = f"test-{uuid.uuid4().hex[:8]}", tmp_path_factory.mktemp("threats") / "backup"
    kb.build(name, DOCUMENTS, root="threat", terms=TERMS)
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
