"""Web search over made-up texts, against a stand-in for searx on loopback.

With GRAPHKB_TEST_SEARX=1 it is against Debian's searx, whose only engine reads the same texts.
"""

import json
import os
import socket
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, contextmanager
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import debian
import pytest
import yaml
from samples import TERMS, doc

from graphkb.runtime.ports import Ports, free_ports

SETTINGS = {
    "general": {"debug": False, "instance_name": "tests"},
    "brand": {},
    "search": {
        "safe_search": 0,
        "autocomplete": "",
        "default_lang": "",
        "ban_time_on_fail": 0,
        "max_ban_time_on_fail": 0,
    },
    "server": {
        "bind_address": "127.0.0.1",
        "secret_key": "for tests",
        "base_url": False,
        "image_proxy": False,
        "http_protocol_version": "1.0",
    },
    "ui": {"default_theme": "oscar", "default_locale": ""},
    "outgoing": {"request_timeout": 10.0},
    "locales": {"en": "English"},
    "doi_resolvers": {"none": ""},
    "default_doi_resolver": "none",
}
PAGES = [
    *(f"Grelt is a bother to {n} schools." for n in range(12)),
    "Grelt is a worm that spreads by mail. Korda is a botnet.",  # on the second page
    "Grelt is a small worm.",
    "Grelt steals cookies at night.",
    "Nothing that is asked for.",
]
ROWS = [
    {"url": f"https://wiki.example/{n}", "title": f"Page {n}", "content": text}
    for n, text in enumerate(PAGES)
]
NEWS = [
    doc("2020-01-10", "Grelt steals passwords. Nuvo is a wiper."),
    doc("2020-03-10", "Nuvo is an old wiper."),
]


@pytest.fixture(scope="module")
def searx(tmp_path_factory):
    real = os.environ.get("GRAPHKB_TEST_SEARX") == "1"
    with _real(tmp_path_factory.mktemp("searx")) if real else _stand_in() as port:
        yield f"http://127.0.0.1:{port}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        fields = dict(parse_qsl(url.query))
        assert (url.path, fields["format"]) == ("/search", "json")
        found = [row for row in ROWS if fields["q"].strip('"') in row["content"]]
        start = 10 * (int(fields["pageno"]) - 1)
        results = found[start : start + 10]
        answer = {"query": fields["q"], "results": results, "unresponsive_engines": []}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@contextmanager
def _stand_in():
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


@contextmanager
def _real(folder):
    usr, port = debian.unpacked("python3-searx") / "usr", free_ports(Ports()).http
    with closing(sqlite3.connect(folder / "pages.db")) as pages, pages:
        pages.execute("CREATE TABLE pages (url, title, content)")
        pages.executemany("INSERT INTO pages VALUES (:url, :title, :content)", ROWS)
    settings = SETTINGS | {"server": SETTINGS["server"] | {"port": port}}
    settings["ui"] = SETTINGS["ui"] | {
        f"{part}_path": str(usr / "share/python3-searx" / part) for part in ("static", "templates")
    }
    settings["engines"] = [
        {
            "name": "pages",
            "engine": "sqlite",
            "shortcut": "p",
            "categories": "general",
            "database": str(folder / "pages.db"),
            "query_str": "SELECT * FROM pages WHERE instr(content, trim(:query, '\"'))",
        }
    ]
    (folder / "settings.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    variables = {
        "PATH": os.defpath,
        "PYTHONPATH": str(usr / "lib/python3/dist-packages"),
        "SEARX_SETTINGS_PATH": str(folder / "settings.yml"),
    }
    command = ["/usr/bin/python3", "-m", "searx.webapp"]
    with (
        (folder / "log").open("wb") as log,
        subprocess.Popen(command, env=variables, stdout=log, stderr=log) as server,
    ):
        try:
            _await(server, port, folder / "log")
            yield port
        finally:
            server.kill()


def _await(server, port, log):
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        assert server.poll() is None, log.read_text()
        time.sleep(0.1)
    pytest.fail("searx did not start")


@pytest.mark.parametrize("method", ["default", "paper"])
def test_snippets_place_a_term_and_are_never_asked_for_again(
    searx, build, kb, cli, new_name, tmp_path, monkeypatch, method
):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    taxonomy = build(NEWS, terms=TERMS, method=method, half_life="100y")
    assert taxonomy.tree().parents.get("Grelt") != "worm"
    today = date.fromisoformat(taxonomy.query("RETURN toString(date())").rows[0][0])
    options = {"search": searx, "search_rate": 1e6}
    found = taxonomy.update(as_of=today, step="50y", **options).search
    assert (found.fault, found.answered, found.snippets) == (None, len(found.queries), 15)
    assert found.requests == found.answered + 1
    why = taxonomy.why("Grelt")
    assert why.parent == "worm" and why.last_mentioned in (None, date(2020, 1, 10))
    cited = {(quote.url, quote.published, quote.outside) for quote in why.quotes}
    assert cited == {(f"https://wiki.example/{n}", today, "search") for n in (12, 13)}
    shown = cli("why", taxonomy.name, "Grelt").stdout
    assert "[outside: search]" in shown and f"retrieved {today} · https://wiki.example/12" in shown
    assert taxonomy.why("Korda").status == "absent"

    taxonomy.backup(tmp_path / "backup")
    restored = kb.taxonomy(kb.restore(tmp_path / "backup", name=new_name()).name)
    restored.rebuild(step="50y")
    assert restored.why("Grelt").quotes == why.quotes and restored.check().ok
    assert not set(restored.update(**options).search.queries) & set(found.queries)
