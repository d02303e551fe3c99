"""Each route of the workbench. A job is timed to its end."""

import os
import sys
from collections.abc import Mapping

from serving import Caller, served

from graphkb import GraphKB
from ways.common import FEW_TERMS, Cell, Cells, Subject, Watch, fresh

_ONE = "/taxonomies/{name}"


def _row(method: str, path: str) -> str:
    return f"`{method.upper()} {path.replace(_ONE, '/taxonomies/NAME').replace('{id}', 'ID')}`"


def _described(caller: Caller) -> dict[str, dict[str, dict]]:
    paths = caller.ask("/openapi.json").json()["paths"]
    return {path.removeprefix("/api"): ways for path, ways in paths.items()}


def wanted() -> set[str]:
    with served(os.environ, "--no-browser") as caller:
        return {_row(way, path) for path, ways in _described(caller).items() for way in ways}


class _Requests(Watch):
    """`places` fill in the paths."""

    def __init__(self, caller: Caller, **places: str) -> None:
        super().__init__(caller.process.pid)
        self._caller, self.places = caller, places

    def __call__(self, method: str, path: str, **options: object) -> tuple[str, Cell]:
        measured = self.usual if method == "GET" else self.once
        return _row(method, path), measured(self.send, method, path, **options)

    def job(self, path: str, body: Mapping[str, object] | None = None) -> tuple[str, Cell]:
        def to_its_end() -> object:
            job = self.send("POST", path, json=body)
            while job["state"] == "running":
                job = self.send("GET", f"/jobs/{job['id']}", params={"wait": 30})
            if job["state"] != "done":
                sys.exit(f"{path}: {job}")
            return job

        return _row("POST", path), self.once(to_its_end)

    def send(self, method: str, path: str, **options: object) -> dict:
        answer = self._caller.send(method, path.format_map(self.places), **options)
        if not answer.ok:
            sys.exit(f"{method} {path}: {answer.text}")
        is_json = answer.content and "json" in answer.headers["Content-Type"]
        return answer.json() if is_json else {}

    def upload(self, **files: bytes) -> dict[str, str]:
        self.places["id"] = self.send("POST", "/uploads")["id"]
        for role, data in files.items():
            name = "a.jsonl" if role == "documents" else "a.txt"
            self.send("PUT", f"/uploads/{{id}}/{role}", params={"name": name}, data=data)
        return {"upload": self.places["id"]}


def cells(kb: GraphKB, s: Subject) -> Cells:
    taxonomy, known = kb.taxonomy(s.name), s.arguments | {"since": "r1"}
    with served(os.environ, "--no-browser") as caller:
        ask = _Requests(caller, name=s.name)
        for path, ways in _described(caller).items():
            if "get" in ways and "{id}" not in path:
                taken = (p["name"] for p in ways["get"].get("parameters", ()) if p["required"])
                yield ask("GET", path, params={key: known[key] for key in taken if key != "name"})
        yield ask("POST", f"{_ONE}/tag", json={"texts": [s.term]})
        pin = {"action": "pin", "term": s.term, "other": s.root, "wait": 60}
        yield ask("POST", f"{_ONE}/decisions", json=pin)
        ask.places["id"] = ask.last["decision"]["id"]
        yield ask("GET", f"{_ONE}/decisions/{{id}}")
        ask.send("POST", f"{_ONE}/decisions", json={"action": "undo", "other": ask.places["id"]})
        news = s.news(taxonomy.tree().as_of)
        yield ask.job(f"{_ONE}/updates", ask.upload(documents=news.read_bytes()))
        taxonomy.retract(source=news.stem)
        if s.is_demo:  # on the others, the commands do just the same
            yield from _uploads(ask, s)
            yield from _building(ask, s)
            kb.drop(ask.places["name"])


def _uploads(ask: _Requests, s: Subject) -> Cells:
    yield ask("POST", "/uploads")
    ask.places |= {"id": ask.last["id"], "role": "documents"}
    how, file = {"upload": ask.last["id"]}, "/uploads/{id}/{role}"
    yield ask("PUT", file, params={"name": "a.jsonl"}, data=s.documents.read_bytes())
    yield ask("GET", "/uploads/{id}")
    yield ask.job("/roots", how)
    yield ask("DELETE", file)
    yield ask("DELETE", "/uploads/{id}")
    yield ask.job("/demo")
    ask.places["id"] = ask.send("POST", "/roots", json=ask.upload(documents=b"{}"))["id"]
    yield ask("POST", "/jobs/{id}/cancel")
    yield ask("GET", "/jobs/{id}")


def _building(ask: _Requests, s: Subject) -> Cells:
    ask.places["name"] = fresh()
    how = ask.upload(documents=s.documents.read_bytes(), terms="\n".join(FEW_TERMS).encode())
    yield ask.job("/taxonomies", how | {"name": ask.places["name"], "root": s.root})
    yield ask.job(path := f"{_ONE}/proposals")
    proposal = ask.send("GET", path)["items"][0]["proposal"]
    yield ask("POST", f"{path}/answers", json={"proposal": proposal, "accepted": True})
    ask.places["id"] = proposal["id"]
    yield ask("DELETE", f"{path}/answers/{{id}}")
