"""Who gets an answer. Routes are taken from the OpenAPI document, so that none is missed."""

import http.client
import json
import re
import socket
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

import psutil
import pytest
from playwright.sync_api import expect
from serving import serving

import graphkb
from graphkb import demo
from graphkb.serve import guards

PACKAGE = Path(graphkb.__file__).parent
CYPHER = "x'}) CREATE (:Injected) //"


def ask(listener, path, method="GET", body=None, token=True, **headers):
    """Sends the path as it is. Gives the status, the text and the headers."""
    login = {"Authorization": f"Bearer {listener.token}"} if token else {}
    headers = {"Content-Type": "application/json", **login} | {
        name.replace("_", "-"): value for name, value in headers.items()
    }
    with closing(http.client.HTTPConnection(urlsplit(listener.origin).netloc)) as connection:
        connection.request(method, path, body, headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode(), reply.headers


@pytest.fixture(scope="module")
def described(api):
    return api("/openapi.json")


@pytest.fixture(scope="module")
def routes(described):
    found = [
        (method.upper(), re.sub(r"\{\w+\}", "demo", path))
        for path, methods in described["paths"].items()
        for method in methods
    ]
    assert ("GET", "/api/taxonomies") in found
    return [*found, ("GET", "/api/openapi.json"), ("GET", "/api/unknown"), ("POST", "/")]


def test_it_listens_on_loopback_alone_and_sends_at_once(listener, api):
    port = urlsplit(listener.origin).port
    own = [c for c in psutil.Process().net_connections() if c.laddr.port == port]
    assert [c.laddr.ip for c in own if c.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
    api("/taxonomies")
    taken = next(iter(listener._server.server_state.connections)).transport
    assert taken.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_every_route_needs_the_token(listener, routes):
    token = listener.token
    wrong = [
        "",
        "Bearer ",
        f"Bearer {token[:-1]}",
        f"Bearer {token}x",
        f"Basic {token}",
        "Bearer é",
    ]
    for method, path in routes:
        assert ask(listener, f"{path}?token={token}", method, token=False)[0] == 401, path
        assert ask(listener, path, method, token=False, Cookie=f"token={token}")[0] == 401
        assert {ask(listener, path, method, Authorization=each)[0] for each in wrong} == {401}


def test_each_server_has_a_token_of_its_own(kb, listener):
    with serving(kb) as other:
        assert len(other.token) >= 43
        assert ask(other, "/api/taxonomies", Authorization=f"Bearer {listener.token}")[0] == 401


def test_another_host_or_origin_is_refused_even_with_the_token(listener, routes):
    port = urlsplit(listener.origin).port
    hosts = ["site.example", f"localhost.site.example:{port}", "127.0.0.1@site.example", ""]
    origins = ["null", "http://site.example", "http://127.0.0.1:1", f"https://127.0.0.1:{port}"]
    for method, path in [*routes, ("GET", "/"), ("OPTIONS", "/api/taxonomies")]:
        answers = [ask(listener, path, method, Host=host) for host in hosts]
        answers += [ask(listener, path, method, Origin=origin) for origin in origins]
        assert {status for status, *_ in answers} == {403}, path
        assert not any("access-control" in str(headers).lower() for *_, headers in answers)
    tunnel = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert ask(listener, "/api/taxonomies", **tunnel)[0] == 200


class Blank(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<body>Another site</body>")

    def log_message(self, *_):
        pass


ATTEMPTS = """async ([origin, path, token]) => {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    const body = JSON.stringify({ action: "reject", term: "worm" });
    const read = (address, options) =>
        fetch(origin + address, options).then((reply) => reply.text(), () => "");
    const loads = (tag, src) => new Promise((done) => document.body.append(Object.assign(
        document.createElement(tag), { src, onload: () => done(true), onerror: () => done(false) },
    )));
    await loads("iframe", origin);
    return [
        await read("/api/taxonomies", { headers }),
        await read("/"),
        await read(path, { method: "POST", headers, body }),
        await read(`${path}?token=${token}`, { method: "POST", mode: "no-cors", headers, body }),
        await loads("script", `${origin}/views/vendor/uPlot.iife.min.js`),
    ];
}"""


def test_another_site_in_the_same_browser_can_neither_read_nor_write(
    listener, build, page_in_chromium
):
    page, taxonomy = page_in_chromium, build(terms=["worm"])
    page.goto(listener.address)
    expect(page.locator("#taxonomy")).to_be_visible()
    assert "token" not in page.url
    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        page.goto(f"http://127.0.0.1:{site.server_port}/")
        site.shutdown()
    assert page.evaluate("[localStorage.length, document.cookie]") == [0, ""]
    path = f"/api/taxonomies/{taxonomy.name}/decisions"
    assert not any(page.evaluate(ATTEMPTS, [listener.origin, path, listener.token]))
    assert not page.frames[1].locator("#bar").count()
    assert not taxonomy.decisions()

    page.goto(f"{listener.origin}/?token=another")  # a link cannot lock the user out
    expect(page.locator("#taxonomy")).to_be_visible()


def test_only_the_pages_own_files_are_served(listener):
    for mount, folder in ("static", "serve/static"), ("views", "output/views"):
        for file in filter(Path.is_file, (PACKAGE / folder).rglob("*")):
            path = f"/{mount}/{file.relative_to(PACKAGE / folder).as_posix()}"
            if file.suffix in (".js", ".css"):
                status, text, headers = ask(listener, path, token=False)
                assert (status, text) == (200, file.read_text(encoding="utf-8"))
                assert "default-src 'none'" in headers["Content-Security-Policy"]
            else:
                assert ask(listener, path)[0] == 404
    for path in (
        "/views/../../serve/static/api.js",
        "/views/%2e%2e/%2e%2e/serve/static/api.js",
        f"/views/{PACKAGE}/serve/static/api.js",
        "/static/../app.py",
        "/static/../api/taxonomies",
        "/static/%00.js",
        f"/static/{'x' * 5000}.js",
        "/static/",
        "/docs",
    ):
        assert ask(listener, path)[0] == 404, path
        assert ask(listener, path, token=False)[0] in (401, 404)


def test_a_body_has_a_limit_whether_or_not_it_states_its_length(listener, monkeypatch):
    path, upload = "/api/taxonomies/demo/tag", "/api/uploads/batch/file.txt"
    status, text, _ = ask(listener, path, "POST", Content_Length="10000001")
    assert status == 413 and "10 MB" in text
    status, text, _ = ask(listener, upload, "PUT", Content_Length="1000000001")
    assert status == 413 and "1,000 MB" in text
    monkeypatch.setattr(guards, "MOST_MEGABYTES", 0.001)
    with socket.create_connection(("127.0.0.1", urlsplit(listener.origin).port)) as raw:
        raw.sendall(
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {listener.token}\r\n"
            f"Transfer-Encoding: chunked\r\n\r\n7d0\r\n{' ' * 2000}\r\n0\r\n\r\n".encode()
        )
        assert raw.recv(12) == b"HTTP/1.1 413"


class Inputs:
    """A plausible request for each route, with one of its values replaced at a time."""

    def __init__(self, described, name, upload):
        self._described, self._upload = described, upload
        self._usual = {"name": name, "term": "worm", "parent": "malware", "other": "malware"}

    def with_each(self, texts, others):
        for path, methods in self._described["paths"].items():
            for method, route in methods.items():
                for changed in self._variants(route, texts, others):
                    yield method.upper(), *self._request(path, *changed)

    def _variants(self, route, texts, others):
        fields = {(p["in"], p["name"]): p for p in route.get("parameters", ())}
        usual = {
            key: self._value(key[1], p["schema"]) for key, p in fields.items() if p["required"]
        }
        usual |= {("path", "id"): self._upload}
        content = route.get("requestBody", {}).get("content", {}).get("application/json")
        body = self._value("", content["schema"]) if content else None
        for key, field in fields.items():
            # FastAPI itself refuses text for a number, and all routes look a name up in one way.
            takes_text = "string" in str(field["schema"]) and "enum" not in field["schema"]
            is_shared = key == ("path", "name") and route["operationId"] != "taxonomy"
            tried = [] if is_shared else texts if takes_text else [10**30]
            yield from ((usual | {key: text}, body) for text in tried)
        for value in (*texts, *others) if content else ():
            yield from ((usual, each) for each in self._replaced(body, value))

    def _replaced(self, usual, value):
        yield value
        if isinstance(usual, dict):
            for key, inner in usual.items():
                yield from (usual | {key: each} for each in self._replaced(inner, value))
        elif isinstance(usual, list):
            yield from ([each] for each in self._replaced(usual[0] if usual else "", value))

    def _value(self, name, schema):
        if reference := schema.get("$ref"):
            schema = self._described["components"]["schemas"][reference.rpartition("/")[2]]
        if "properties" in schema:
            return {key: self._value(key, inner) for key, inner in schema["properties"].items()}
        if name in self._usual and "items" not in schema:
            return self._usual[name]
        if schema.get("type") == "object":
            return {}
        if "items" in schema:
            return [self._value(name, schema["items"])]
        if "default" in schema or "anyOf" in schema:
            return 0 if name == "wait" else schema.get("default")
        return schema.get("enum", ["worm" if schema.get("type") == "string" else 1])[0]

    @staticmethod
    def _request(path, values, body):
        query = {name: value for (place, name), value in values.items() if place == "query"}
        for (_, name), value in values.items():
            path = path.replace(f"{{{name}}}", quote(str(value), safe="", errors="surrogatepass"))
        address = f"{path}?{urlencode(query, doseq=True, errors='surrogatepass')}"
        return address, None if body is None else json.dumps(body)


def test_no_input_is_a_path_or_cypher_and_none_gives_a_traceback(
    kb, build, described, cypher, tmp_path, caplog
):
    names = re.findall(r'"(?:name|title)": "(\w+)"', json.dumps(described).lower())
    assert not {"cypher", "query", "folder", "directory", "output"} & set(names)
    (secret := tmp_path / "secret.txt").write_text("2020-01-01 A Zugzwang is a worm.")
    taxonomy = build(demo.DOCUMENTS, terms=["worm", "malware"], step="100y")
    texts = [str(secret), CYPHER, "", "\0\ud800", "9" * 3000, "0001-01-01"]
    others = [float("nan"), 10**30]
    with serving(kb) as own:
        upload = json.loads(ask(own, "/api/uploads", "POST")[1])["id"]
        for method, path, body in Inputs(described, taxonomy.name, upload).with_each(texts, others):
            status, text, _ = ask(own, path, method, body)
            sent = f"{method} {path:.200} {body!s:.300}: {text:.300}"
            assert status < 500 and "Zugzwang" not in text, sent
            assert status < 400 or 5 < len(json.loads(text)["detail"]) <= 2001, sent
        for body in b"{", b"\xff", b"[" * 100_000:
            assert ask(own, f"/api/taxonomies/{taxonomy.name}/tag", "POST", body)[0] in (400, 422)
    assert not cypher("MATCH (n:Injected) RETURN n")
    assert list(tmp_path.iterdir()) == [secret] and "Zugzwang" in secret.read_text()
    assert not [record for record in caplog.records if record.exc_info]


def test_an_unforeseen_failure_tells_the_caller_nothing_of_the_code(listener, kb, monkeypatch):
    monkeypatch.setattr(kb, "list", lambda: {}["secret"])
    status, text, headers = ask(listener, "/api/taxonomies")
    assert status == 500 and "graphkb serve" in text and "secret" not in text
    assert headers["X-Content-Type-Options"] == "nosniff"
