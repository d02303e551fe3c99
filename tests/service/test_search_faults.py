"""Web search against a mock on loopback, which can fail in every way."""

import json
import threading
import time
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
from samples import TERMS, Notes, doc

from graphkb import GraphKB
from graphkb.corpus import searxng
from graphkb.corpus.searxng import SearchStopped, SearXNG
from graphkb.errors import InputError
from graphkb.induction.queries import _query
from graphkb.model.settings import Search

TODAY = date(2024, 5, 6)
NEWS = [
    doc("2020-01-10", "Grelt steals passwords. Nuvo is a wiper."),
    doc("2020-03-10", "Nuvo is an old wiper."),
]


def results(*found, **more):
    return 200, json.dumps({"results": list(found), **more}).encode(), {}


def hit(n, text="Grelt is a worm.", **fields):
    return {"url": f"https://site.example/{n}", "title": "A page", "content": text, **fields}


@pytest.fixture
def mock(monkeypatch):
    """`reply` is given the query and the page, and returns the status, body and headers."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    state = SimpleNamespace(asked=[], reply=lambda query, page: results())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            fields = {key: values[0] for key, values in parse_qs(url.query).items()}
            assert url.path.endswith("/search") and fields["format"] == "json"
            state.asked.append((fields["q"], int(fields["pageno"])))
            status, body, headers = state.reply(*state.asked[-1])
            if status:
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                for chunk in [body] if isinstance(body, bytes) else body:
                    self.wfile.write(chunk)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # the client hangs up on slow replies
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        state.address = f"http://127.0.0.1:{server.server_port}"
        yield state
        server.shutdown()


@pytest.fixture
def waits(monkeypatch):
    """The seconds that the client waits, on a clock that only waiting moves."""
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept))
    monkeypatch.setattr(searxng, "time", clock)
    return slept


def engine(mock, **limits):
    return SearXNG(Search(mock.address, **limits), TODAY)


def test_paging_goes_on_while_pages_are_full_and_new(mock, waits):
    pages = {
        "long": lambda p: range(10 * p, 10 * p + 10),
        "same": lambda p: range(10),
        "few": lambda p: [1],
    }
    mock.reply = lambda query, page: results(*map(hit, pages[query](page)))
    asker = engine(mock)
    assert [len(asker.ask(query)) for query in pages] == [30, 10, 1]
    assert [page for _, page in mock.asked] == [1, 2, 3, 1, 2, 1]


def test_the_budget_and_the_rate_cover_every_request(mock, waits):
    mock.reply = lambda query, page: results(*(hit(f"{query}{page}{n}") for n in range(10)))
    asker = engine(mock, budget=4, rate=30)
    assert (len(asker.ask("a")), len(asker.ask("b"))) == (30, 10)
    with pytest.raises(SearchStopped):
        asker.ask("c")
    assert (len(mock.asked), waits, asker.fault) == (4, [0, 2, 2, 2], None)


@pytest.mark.parametrize(
    ("fields", "day", "precision"),
    [
        ({"publishedDate": "2019-02-03T23:30:00"}, date(2019, 2, 3), "day"),
        (
            {"publishedDate": "3 hour(s) ago", "pubdate": "2024-05-05 10:00:00"},
            date(2024, 5, 5),
            "day",
        ),
        ({"publishedDate": "Feb 3, 2019"}, date(2019, 2, 3), "day"),
        *(
            ({"publishedDate": v}, TODAY, "undated")
            for v in (None, "", "2 days ago", "03/04/2019", 7, [])
        ),
        ({}, TODAY, "undated"),
    ],
)
def test_a_snippet_has_its_date_or_that_of_its_retrieval(mock, fields, day, precision):
    mock.reply = lambda *_: results(
        hit(1, **fields), None, {"url": 3}, hit(2, ""), {"content": "x"}
    )
    (snippet,) = engine(mock).ask("q")
    assert (snippet.published, snippet.precision, snippet.source) == (
        day,
        precision,
        "site.example",
    )


@pytest.mark.parametrize(("headers", "wait"), [({"Retry-After": "40"}, 40), ({}, 5)])
def test_a_429_is_waited_out(mock, waits, headers, wait):
    mock.reply = lambda *_: (429, b"", headers) if len(mock.asked) == 1 else results(hit(1))
    asker = engine(mock)
    assert (len(asker.ask("q")), waits, asker.fault) == (1, [0, wait], None)


def drip():
    while True:
        time.sleep(0.02)
        yield b" "


FAULTS = {
    "JSON switched off": (1, lambda: (403, b"Forbidden", {})),
    "limits the rate": (1, lambda: (429, b"", {"Retry-After": "3600"})),
    "redirects": (1, lambda: (302, b"", {"Location": "/elsewhere/search"})),
    "(429)": (3, lambda: (429, b"", {})),
    "status 500": (3, lambda: (500, b"", {})),
    "not SearXNG's JSON": (3, lambda: (200, b"<html>Log in</html>", {})),
    "reply is not": (3, lambda: (200, b'{"results": 3}', {})),
    "too large": (3, lambda: (200, b" " * 6_000_000, {})),
    "connection failed": (3, lambda: (None, b"", {})),
    "took too long": (3, lambda: time.sleep(0.6) or results(hit(1))),
    "too long": (3, lambda: (200, drip(), {})),
    "engines did not answer": (3, lambda: results(unresponsive_engines=[["one", "timeout"]])),
}


@pytest.fixture(scope="module")
def searched(connection):
    notes = Notes()
    with GraphKB(connection, progress=notes) as kb:
        kb.build("test-faults", NEWS, root="threat", terms=TERMS, step="50y")
        yield kb.taxonomy("test-faults"), notes
        kb.drop("test-faults")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_search_leaves_the_update_whole(mock, searched, monkeypatch, fault):
    (taxonomy, notes), (requests, reply) = searched, FAULTS[fault]
    monkeypatch.setattr(searxng, "_TIMEOUT_SECONDS", 0.2 if "long" in fault else 20)
    monkeypatch.setattr(searxng, "_BACK_OFF_SECONDS", 0)
    mock.reply = lambda *_: reply()
    summary = taxonomy.update(
        [doc("2020-03-10", f"Grelt met {fault}.")], search=mock.address, search_rate=1e6
    )
    assert (summary.new, summary.revisions, summary.search.answered) == (1, 1, 0)
    assert fault in summary.search.fault and summary.search.fault in notes.said[-1]
    assert len(mock.asked) == summary.search.requests == requests
    assert taxonomy.update(search=mock.address, dry_run=True).search.queries[0] == mock.asked[0][0]


def test_a_suspended_engine_does_not_stall_the_others(mock, build):
    down = {"unresponsive_engines": [["one", "Suspended: CAPTCHA"]]}
    mock.reply = lambda query, _: results(*[hit(1)] * (query == "dictionary"), **down)
    taxonomy = build(NEWS, terms=TERMS)
    search = taxonomy.update(search=mock.address, search_rate=1e6).search
    assert (search.answered, search.snippets, search.fault) == (len(search.queries), 0, None)
    assert search.requests == len(search.queries) + 2
    later = taxonomy.update(search=mock.address, dry_run=True).search
    assert not set(later.queries) & set(search.queries)


def test_nothing_found_is_no_answer_once_the_other_engines_are_down_too(mock, waits):
    asker = engine(mock)
    mock.reply = lambda *_: results(hit(1), unresponsive_engines=[["one", "timeout"]])
    assert len(asker.ask("a")) == 1
    mock.reply = lambda *_: results(unresponsive_engines=[["one", "timeout"], ["two", "timeout"]])
    assert (asker.ask("b"), asker.fault) == (None, "its engines did not answer")


def test_a_search_that_fails_midway_keeps_what_it_found(mock, build):
    mock.reply = lambda *_: (
        results(hit(1, publishedDate="2019-01-01")) if len(mock.asked) < 3 else (403, b"", {})
    )
    taxonomy = build(NEWS, terms=TERMS, search=mock.address, search_rate=1e6)
    assert taxonomy.tree().parents["Grelt"] == "worm" and taxonomy.check().ok
    answered, mock.reply = [query for query, _ in mock.asked[:2]], lambda *_: results()
    assert not set(answered) & set(
        taxonomy.update(search=mock.address, search_rate=1e6).search.queries
    )


def test_a_snippet_is_not_visible_before_its_date(mock, build):
    mock.reply = lambda *_: results(
        hit(1, publishedDate="2021-06-01"), hit(2, "Grelt is an old worm.")
    )
    taxonomy = build(NEWS, terms=TERMS, search=mock.address, search_rate=1e6, half_life=None)
    assert taxonomy.tree().as_of == date(2020, 3, 10) and not taxonomy.why("Grelt").quotes
    today = taxonomy.query("RETURN toString(date())").rows[0][0]
    taxonomy.update(as_of=date.fromisoformat(today), step="1y")
    for _ in range(2):
        assert [
            len(taxonomy.why("Grelt", as_of=date(y, 12, 31)).quotes) for y in (2020, 2021, 2022)
        ] == [0, 1, 1]
        dates = [(str(q.date), str(q.published)) for q in taxonomy.why("Grelt").quotes]
        assert dates == [("2021-06-01", "2021-06-01"), ("None", today)]
        taxonomy.rebuild(step="1y")


def test_a_dry_run_sends_nothing_and_lists_what_a_run_sends(mock, build, cli):
    taxonomy, address = build(NEWS, terms=TERMS), mock.address.replace("//", "//ann:secret@")
    options = ["update", taxonomy.name, "--search", address, "--search-rate", "1e6"]
    listed = cli(*options, "--dry-run")
    assert not mock.asked
    done = cli(*options)
    queries = [line.strip() for line in listed.stdout.splitlines() if line.startswith('  "')]
    assert queries == [query for query, _ in mock.asked]
    assert {'"Grelt is a"', '"Grelt steals"'} <= set(queries) and "Nuvo" not in "".join(queries)
    for told in (listed.stdout, done.stderr):
        line = next(line for line in told.splitlines() if line.startswith("These terms"))
        assert set(line.rpartition(": ")[2][:-1].split(", ")) == {
            t for t in [*TERMS, "threat"] if t in str(queries)
        }
    assert "secret" not in listed.stdout + done.stdout + done.stderr


def test_a_term_is_never_a_command_to_the_engine():
    assert _query("{} is a", 'a !!g :fr <3 ?x "!b {0}').text == '"a g fr 3 x b {0} is a"'


@pytest.mark.parametrize(
    "options", [{"search": "localhost:8888"}, {"search_budget": 0}, {"search_rate": 0}]
)
def test_a_wrong_option_is_refused_before_anything_is_stored(mock, kb, new_name, options):
    with pytest.raises(InputError, match="--search"):
        kb.build(name := new_name(), NEWS, root="threat", **{"search": mock.address} | options)
    assert name not in [info.name for info in kb.list()]
