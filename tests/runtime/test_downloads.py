"""Downloads and their faults, against a repository on loopback."""

import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from graphkb.errors import SetupError
from graphkb.model.progress import QUIET, Progress
from graphkb.runtime.manifest import Download, downloads
from graphkb.runtime.maven import fetch_jars
from graphkb.runtime.parser import fetch_pipeline

ONE, TWO = "/org/demo/one/1/one-1.jar", "/org/demo/two/2/two-2-linux.jar"
PACKAGE = "/noarch/model-1-0.conda"
FILES = {ONE: b"one" * 9000, TWO: b"two" * 9000}
FAULTS = [("cut", "was cut"), ("wrong", "SHA-256"), ("absent", "did not serve")]


def pinned(coordinate, content):
    return Download(coordinate, len(content), hashlib.sha256(content).hexdigest())


JARS = [pinned("org.demo:one:1", FILES[ONE]), pinned("org.demo:two:2:linux", FILES[TWO])]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        content, fault = self.server.files.get(self.path), self.server.faults.get(self.path)
        if content is None or fault == "absent":
            self.send_error(404)
            return
        is_busy = fault == "busy" and self.server.requests.count(self.path) <= 3
        self.send_response(429 if is_busy else 200)
        self.send_header("Retry-After", "1")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write({"cut": content[:50], "wrong": content[::-1]}.get(fault, content))

    def log_message(self, *arguments):
        """Keep the request log out of the test output."""


class Bars(Progress):
    def __init__(self):
        self.totals, self.steps = [], []

    @contextmanager
    def task(self, description, total=None):
        self.totals.append(total)
        yield self.steps.append


@pytest.fixture
def repository(monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.faults, server.requests = dict(FILES), {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def fetch(repository, tmp_path, progress=QUIET):
    paths = fetch_jars(JARS, tmp_path / "my jars", "jars", progress, repository.url)
    return [path.read_bytes() for path in paths]


def test_jars_are_fetched_once_with_a_bar_of_bytes(repository, tmp_path):
    bars = Bars()
    for _ in range(2):
        assert fetch(repository, tmp_path, bars) == [FILES[ONE], FILES[TWO]]
    assert sorted(repository.requests) == [ONE, TWO]
    assert bars.totals == [sum(bars.steps)] == [54000]


@pytest.mark.parametrize(("fault", "words"), FAULTS)
def test_a_bad_jar_is_one_line_and_the_next_run_keeps_the_good_one(
    repository, tmp_path, fault, words
):
    repository.faults[TWO] = fault
    with pytest.raises(SetupError, match=rf"\A.*org.demo:two.*{words}.*again\.\Z") as caught:
        fetch(repository, tmp_path)
    assert "127.0.0.1" not in str(caught.value)
    assert [path.read_bytes() for path in tmp_path.rglob("*.jar")] == [FILES[ONE]]

    repository.faults.clear()
    assert fetch(repository, tmp_path) == [FILES[ONE], FILES[TWO]]
    assert repository.requests.count(ONE) == 1


def test_a_busy_repository_is_waited_for(repository, tmp_path):
    repository.faults[TWO] = "busy"
    assert fetch(repository, tmp_path) == [FILES[ONE], FILES[TWO]]


def test_a_jar_damaged_in_the_cache_is_replaced(repository, tmp_path):
    fetch(repository, tmp_path)
    next(tmp_path.rglob("*one*.jar")).write_bytes(FILES[ONE][::-1])
    assert fetch(repository, tmp_path) == [FILES[ONE], FILES[TWO]]


def test_what_a_killed_download_left_is_cleared(repository, tmp_path):
    leftover = tmp_path / "my jars.partial" / "half.jar"
    leftover.parent.mkdir()
    leftover.write_bytes(b"on")
    assert fetch(repository, tmp_path) == [FILES[ONE], FILES[TWO]]
    assert not leftover.parent.exists()


def test_fetches_at_the_same_time_download_each_jar_once(repository, tmp_path):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: fetch(repository, tmp_path), range(3)))
    assert results == [[FILES[ONE], FILES[TWO]]] * 3
    assert repository.requests.count(ONE) == repository.requests.count(TWO) == 1


def test_a_cache_that_is_a_file_is_reported(repository, tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(SetupError, match="GRAPHKB_CACHE"):
        fetch(repository, tmp_path / "cache")


@pytest.mark.parametrize(("fault", "words"), FAULTS)
def test_a_bad_conda_package_is_one_line_and_is_not_unpacked(repository, tmp_path, fault, words):
    content = b"package" * 100
    repository.files[PACKAGE] = content
    repository.faults[PACKAGE] = fault
    with pytest.raises(SetupError, match=rf"\A.*{words}.*spacy download.*\Z"):
        fetch_pipeline(pinned("model-1-0", content), tmp_path, QUIET, repository.url)
    assert set(repository.requests) == {PACKAGE}
    assert not (tmp_path / "package").exists()


def test_the_manifest_pins_one_version_of_each_jar():
    coordinates = [jar.coordinate.split(":") for jar in downloads("neo4j")]
    names = [(group, artifact, *classifier) for group, artifact, _, *classifier in coordinates]
    assert len(set(names)) == len(names)
    assert {("org.neo4j", "neo4j"), ("org.neo4j.client", "neo4j-browser")} <= set(names)
