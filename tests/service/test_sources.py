"""An update with no path reads what is new in the places that were given before."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from samples import TERMS, Notes, doc

from graphkb import GraphKB
from graphkb.errors import InputError, NotFoundError


def write(path, *texts, day="2020-01-10", key="text"):
    rows = [{"id": text.split()[0], "date": day, key: text} for text in texts]
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def counts(summary):
    return summary.read, summary.new, summary.changed, summary.refused


@pytest.fixture
def noted(connection):
    """Runs an update with no path, and gives its summary and its notes."""

    def update(taxonomy):
        with GraphKB(connection, progress=(notes := Notes())) as kb:
            return kb.taxonomy(taxonomy.name).update(), " ".join(notes.said)

    return update


def test_only_new_and_changed_files_are_read_from_any_folder(build, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = write(tmp_path / "in" / "a.jsonl", "Grelt is a worm.", "Imbra is a worm.")
    page = tmp_path / "in" / "2020-02-01.txt"
    page.write_text("Korda is a worm.")
    taxonomy = build("in", terms=TERMS)
    monkeypatch.chdir("/")
    assert counts(taxonomy.update()) == (0, 0, 0, 0)
    write(tmp_path / "in" / "sub" / "b.jsonl", "Nuvo is a wiper.")
    assert counts(taxonomy.update([])) == (0, 0, 0, 0)
    assert counts(taxonomy.update(dry_run=True)) == counts(taxonomy.update()) == (1, 1, 0, 0)
    # The same size and the same date of change, as a copy that keeps dates can leave it.
    before = first.stat()
    write(first, "Grelt is a worm.", "Imbra is a WORM.")
    os.utime(first, ns=(before.st_atime_ns, before.st_mtime_ns))
    page.write_text("Korda is a trojan.")
    assert counts(taxonomy.update()) == (3, 0, 2, 0)
    assert taxonomy.tree().parents["Korda"] == "trojan"
    assert counts(taxonomy.update(tmp_path / "in")) == (4, 0, 0, 0)
    assert [(s.kind, s.files) for s in taxonomy.sources()] == [("folder", 3)]


def test_each_source_keeps_its_options_but_not_its_date(build, tmp_path, noted):
    write(tmp_path / "in" / "a.jsonl", "Grelt is a worm.")
    taxonomy = build(tmp_path / "in", terms=TERMS, source="vendor", date="2020-01-01")
    odd = write(tmp_path / "in" / "odd.jsonl", "Nuvo is a wiper.", key="zz")
    taxonomy.update(odd, columns={"text": "zz"}, source="other")
    write(odd, "Nuvo is a wiper.", "Imbra is a worm.", key="zz")
    (tmp_path / "in" / "undated.txt").write_text("Korda is a worm.")
    assert counts(taxonomy.update()) == (3, 1, 0, 1)
    assert taxonomy.why("Imbra").quotes[0].source == "other"
    summary, notes = noted(taxonomy)
    assert summary.read == 0 and "undated.txt" in notes
    assert counts(taxonomy.update(date="2020-01-05")) == (1, 1, 0, 0)
    assert taxonomy.why("Korda").quotes[0].source == "vendor"
    assert noted(taxonomy)[1] == ""


def test_background_stays_background(build, tmp_path):
    write(tmp_path / "book" / "a.jsonl", "A worm is a threat.")
    news = [doc("2020-02-01", "Grelt and Nuvo struck.")]
    taxonomy = build(news, terms=TERMS, background=tmp_path / "book")
    write(tmp_path / "book" / "b.jsonl", "Nuvo is a wiper.")
    assert taxonomy.update().background == 1


def test_sources_outlast_a_rebuild_a_backup_and_a_retraction(build, kb, new_name, tmp_path):
    write(tmp_path / "in" / "a.jsonl", "Grelt is a worm.", "Imbra is a worm.")
    taxonomy = build(tmp_path / "in", terms=TERMS)
    taxonomy.rebuild()
    taxonomy.backup(tmp_path / "backup")
    copy = kb.taxonomy(kb.restore(tmp_path / "backup", name=new_name()).name)
    write(tmp_path / "in" / "b.jsonl", "Nuvo is a wiper.")
    assert counts(taxonomy.update()) == counts(copy.update()) == (1, 1, 0, 0)
    taxonomy.retract("Grelt")
    taxonomy.retract("Grelt", undo=True)
    taxonomy.update()
    assert taxonomy.tree().parents["Grelt"] == "worm" and taxonomy.check().ok


def test_a_missing_source_is_noted_until_it_is_forgotten(build, tmp_path, noted, cli):
    files = [write(tmp_path / f"{n}.jsonl", f"{n} is a worm.") for n in ("Grelt", "Nuvo")]
    taxonomy = build(files, terms=TERMS)
    files[0].unlink()
    summary, notes = noted(taxonomy)
    assert not summary.refusals and "Grelt.jsonl" in notes
    with pytest.raises(NotFoundError, match="none was forgotten"):
        taxonomy.forget([files[1], tmp_path])
    left = json.loads(cli("sources", taxonomy.name, "--forget-missing", "--json").stdout)
    assert [source["location"] for source in left] == [str(files[1])]
    assert len(taxonomy.forget(tmp_path / "x" / ".." / "Nuvo.jsonl")) == 1
    assert taxonomy.sources() == [] and len(taxonomy.query("documents", term="Grelt").rows) == 1


def rss(*texts):
    item = "<item><guid>{0}</guid><pubDate>2020-01-10</pubDate><title>{0}</title></item>"
    return 200, f"<rss><channel>{''.join(map(item.format, texts))}</channel></rss>", {}


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    state = SimpleNamespace(pages={}, asked=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.asked.append(self.path)
            status, body, headers = state.pages.get(self.path, (404, "", {}))
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        state.port, state.url = server.server_port, f"http://127.0.0.1:{server.server_port}"
        yield state
        server.shutdown()


def test_feeds_are_fetched_again_and_one_that_fails_stops_no_other(build, site, cli):
    item = {"id": "1", "date_published": "2020-01-11", "content_text": "Nuvo is a wiper."}
    feed = {"version": "https://jsonfeed.org/version/1.1", "items": [item]}
    site.pages = {
        "/old": (301, "", {"Location": "/rss"}),
        "/rss": rss("Grelt is a worm."),
        "/json": (200, json.dumps(feed), {}),
    }
    taxonomy = build([f"{site.url}/old"], terms=TERMS)
    cli("update", taxonomy.name, f"{site.url}/json", no_proxy="127.0.0.1")
    site.pages |= {"/rss": rss("Imbra is a worm.", "Grelt is a worm."), "/json": (503, "", {})}
    summary = taxonomy.update()
    assert counts(summary) == (3, 1, 0, 1)
    assert str(summary.refusals[0]).startswith(f"{site.url}/json: it answered with the status 503")
    assert {"Grelt", "Imbra", "Nuvo"} <= taxonomy.tree().parents.keys()
    assert [source.kind for source in taxonomy.sources()] == ["feed", "feed"]


def test_an_address_that_gives_no_feed_is_explained_and_not_remembered(build, site):
    taxonomy = build([doc("2020-01-10", "Grelt is a worm.")], terms=TERMS)
    site.pages = {
        "/page": (200, "<!doctype html><html></html>", {"Content-Type": "text/html"}),
        "/away": (302, "", {"Location": f"http://localhost:{site.port}/elsewhere"}),
        "/loop": (302, "", {"Location": "/loop"}),
    }
    refusals = taxonomy.update([site.url + path for path in site.pages]).refusals
    for refusal, cause in zip(refusals, ["a web page", "redirects to", "302"], strict=True):
        assert cause in refusal.cause
    with pytest.raises(InputError, match="netrc") as raised:
        taxonomy.update(site.url.replace("//", "//me:secret@"))
    assert "secret" not in str(raised.value)
    assert "/elsewhere" not in site.asked and taxonomy.sources() == []


def test_a_folder_whose_name_is_not_unicode(build, tmp_path):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    write(folder / "a.jsonl", "Grelt is a worm.")
    taxonomy = build(folder, terms=TERMS)
    write(folder / "b.jsonl", "Nuvo is a wiper.")
    assert counts(taxonomy.update()) == (1, 1, 0, 0)
