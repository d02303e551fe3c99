import os
import signal
import subprocess
import sys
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


def test_a_worker_imports_only_what_reading_needs():
    tasks = "graphkb.service.extracting, graphkb.vocabulary.discovery.counting"
    code = f"import sys, graphkb.service.workers, {tasks}; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "numpy" in loaded and loaded.isdisjoint({"neo4j", "scipy", "pandas", "networkx"})


INTERRUPTED = """
import os, signal, sys, time
from graphkb.service import workers
workers.processes = lambda: 2
try:
    with workers.Workers() as pool:
        pool.expect(10**9)
        signal.signal(signal.SIGINT, lambda *_: None)
        ready = pool._start(os.getpid)
        while not ready.done():  # at every stage of a worker's start
            os.killpg(0, signal.SIGINT)
            time.sleep(0.02)
        ready.result()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with workers.interrupts.held():
            os.killpg(0, signal.SIGINT)
            print("held")
except KeyboardInterrupt:
    sys.exit(130)
"""


def test_ctrl_c_reaches_only_the_parent_of_starting_processes():
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTED], capture_output=True, text=True, start_new_session=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (130, "held\n", "")
