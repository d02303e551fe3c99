"""One workbench for all the tests of a process, on the tests' Neo4j."""

import pytest
import requests
from serving import serving


@pytest.fixture(scope="session")
def listener(kb):
    with serving(kb) as running:
        yield running


@pytest.fixture(scope="session")
def api(listener):
    """Calls the API with the token, checks the status, and gives the JSON."""
    with requests.Session() as session:
        session.trust_env = False
        session.headers["Authorization"] = f"Bearer {listener.token}"

        def call(path, method="GET", status=200, json=None, data=None, **query):
            address = f"{listener.origin}/api{path}"
            reply = session.request(method, address, params=query, json=json, data=data)
            assert reply.status_code == status, reply.text
            return reply.json() if reply.content else None

        yield call
