"""Web search against Debian's searx on loopback. Its only engine reads a table of made-up texts."""

import os
import shutil
import socket
import sqlite3
import subprocess
import time
from contextlib import closing
from datetime import date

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
    "ui": {
        "static_path": "/usr/share/python3-searx/static",
        "templates_path": "/usr/share/python3-searx/templates",
        "default_theme": "oscar",
        "default_locale": "",
    },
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
NEWS = [
    doc("2020-01-10", "Grelt steals passwords. Nuvo is a wiper."),
    doc("2020-03-10", "Nuvo is an old wiper."),
]


@pytest.fixture(scope="module")
def searx(tmp_path_factory):
    assert shutil.which("searx-run"), "These tests need Debian's package searx."
    folder, port = tmp_path_factory.mktemp("searx"), free_ports(Ports()).http
    with closing(sqlite3.connect(folder / "pages.db")) as pages, pages:
        pages.execute("CREATE TABLE pages (url, title, content)")
        rows = [(f"https://wiki.example/{n}", f"Page {n}", text) for n, text in enumerate(PAGES)]
        pages.executemany("INSERT INTO pages VALUES (?, ?, ?)", rows)
    settings = SETTINGS | {"server": SETTINGS["server"] | {"port": port}}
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
    variables = {"PATH": os.defpath, "SEARX_SETTINGS_PATH": str(folder / "settings.yml")}
    with (
        (folder / "log").open("wb") as log,
        subprocess.Popen(
            [shutil.which("searx-run")], env=variables, stdout=log, stderr=log
        ) as server,
    ):
        try:
            _await(server, port, folder / "log")
            yield f"http://127.0.0.1:{port}"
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
