import os
import signal
from datetime import date

import pytest

from graphkb import Document
from graphkb.errors import SetupError
from graphkb.model import Text
from graphkb.service import workers


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(workers, "_BATCH_DOCUMENTS", 2)
    monkeypatch.setattr(workers, "processes", lambda: 2)
    with workers.Workers() as started:
        yield started


def test_results_come_in_order_while_few_documents_are_held(pool):
    taken = []
    texts = ((n, taken.append(n) or Text(Document(date.min, str(n)))) for n in range(200))
    done = []
    for keys, (said, pid) in pool.run(lambda part: ([t[0].text for t in part], os.getpid()), texts):
        assert list(map(str, keys)) == said and pid != os.getpid()
        done += keys
        assert len(taken) - len(done) <= 14
    assert done == list(range(200))


def test_a_killed_process_is_a_plain_error(pool):
    documents = ((n, Text(Document(date.min, ""))) for n in range(40))
    with pytest.raises(SetupError, match="want of memory"):
        list(pool.run(lambda _: os.kill(os.getpid(), signal.SIGKILL), documents))
