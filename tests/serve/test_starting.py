"""Uploads, and the jobs that build from them."""

import json
from contextlib import ExitStack
from datetime import date
from functools import partial
from types import SimpleNamespace

import psutil
import pytest
from serving import serving

from graphkb import Document
from graphkb.errors import InputError
from graphkb.model.sources import Sent
from graphkb.serve import uploads, work
from graphkb.serve.jobs import Jobs
from graphkb.serve.uploads import Uploads
from graphkb.serve.wording import plainly

SAID = b"Threats such as worms and wipers spread."


@pytest.fixture
def upload(api, listener):
    id = api("/uploads", "POST", 201)["id"]
    kept = listener.bench.part(Uploads).get(id)

    def put(name, data=SAID, role="documents", status=204):
        return api(f"/uploads/{id}/{role}", "PUT", status, data=data, name=name)

    yield SimpleNamespace(id=id, folder=kept.folder, put=put)
    listener.bench.part(Uploads).delete(kept)


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def ended(api, job):
    while job["state"] in ("running", "cancelling"):
        job = api(f"/jobs/{job['id']}", wait=30)
    return job


def test_a_name_never_leaves_the_uploads_folder(upload, tmp_path):
    outside = [str(tmp_path / "a.txt"), "../a.txt", "a/../../../a.txt", "..\\a.txt", "C:/a.txt"]
    for name in [*outside, "", "a//b.txt", "a\0.txt", ".. /a.txt", "a/" * 40 + "b.txt"]:
        for role in ("documents", "terms"):
            upload.put(name, role=role, status=400)
    upload.put("C:a.txt")
    upload.put("2024/nul.txt")
    assert files_in(upload.folder.parent) == [
        f"{upload.id}/documents/{name}" for name in ("2024/_nul.txt", "C꞉a.txt")
    ]
    assert not files_in(tmp_path)


def test_a_file_that_cannot_be_kept_is_refused_and_replaces_nothing(api, upload):
    upload.put("a.txt")
    upload.put("a.txt")
    causes = {
        "a.txt": "Another file has this name",
        "a.png": "type of file",
        ".git/a.txt": "Hidden",
        "a.txt/b.txt": "could not be kept",
        "x" * 300 + ".txt": "could not be kept",
    }
    for name, cause in causes.items():
        detail = upload.put(name, b"Other words.", status=400)["detail"]
        assert cause in detail and upload.id not in detail
    assert (upload.folder / "documents/a.txt").read_bytes() == SAID
    assert files_in(upload.folder) == ["documents/a.txt"]
    assert api(f"/uploads/{upload.id}")["bytes"] == len(SAID)


def test_an_upload_has_limits_and_a_refusal_takes_no_room(upload, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_FILES", 2)
    monkeypatch.setattr(uploads, "MOST_MEGABYTES", 1)
    upload.put("a.txt", b"a" * 600_000)
    assert "up to 1 MB" in upload.put("b.txt", b"b" * 400_001, status=400)["detail"]
    upload.put("b.txt", b"b" * 399_000)
    assert "up to 2 files" in upload.put("c.txt", status=400)["detail"]
    assert files_in(upload.folder) == ["documents/a.txt", "documents/b.txt"]


def test_what_a_killed_server_left_is_swept_and_a_living_ones_is_not(upload):
    upload.put("a.txt")
    (left := upload.folder.parents[1] / "server-killed").mkdir()
    left.with_suffix(".lock").touch()
    with ExitStack() as closing:
        other = Uploads(SimpleNamespace(closing=closing)).new()
        assert other.folder.exists() and not left.exists()
    assert not other.folder.parent.exists()
    assert files_in(upload.folder) == ["documents/a.txt"]


def test_sent_files_are_known_by_their_names_and_are_no_source(build, tmp_path, cypher):
    def sent(place, text):
        (file := tmp_path / place / "2024/03/a.txt").parent.mkdir(parents=True)
        file.write_bytes(text)
        return Sent(tmp_path / place)

    taxonomy = build(sent("one", SAID), terms=["worm", "wiper"])
    assert taxonomy.update(sent("two", SAID)).unchanged == 1
    edited = taxonomy.update(sent("three", SAID + b" Fast."))
    assert (edited.new, edited.corrected) == (0, ("upload://2024/03/a.txt",))
    assert [str(hit.published) for hit in taxonomy.documents("worm").documents] == ["2024-03-01"]
    assert taxonomy.sources() == []
    stored = cypher("MATCH (n {taxonomy: $name}) RETURN properties(n)", name=taxonomy.name)
    assert str(tmp_path) not in str(stored)


def test_bad_choices_are_refused_in_the_pages_words(api, upload, kb):
    kb.demo()
    how = {"upload": upload.id, "root": "threat", "name": "test-never"}
    for wrong, said in [
        ({"name": "demo"}, "exists"),
        ({"name": "a/b"}, "cannot name"),
        ({"date": "soon"}, "The date for undated files: "),
    ]:
        assert said in api("/taxonomies", "POST", 400, json=how | wrong)["detail"]
    api("/taxonomies", "POST", 404, json=how | {"upload": ".."})
    assert "no documents" in api("/roots", "POST", 400, json={"upload": upload.id})["detail"]

    upload.put("mine.ttl", b"not turtle", "taxonomy")
    job = ended(api, api("/taxonomies", "POST", 202, json=how))
    assert job["state"] == "failed" and job["error"].startswith("mine.ttl: this is not valid")
    assert str(upload.folder) not in json.dumps(job)


def test_no_refusal_speaks_of_the_command_line(build, tmp_path):
    files = {
        "undated.txt": "Worms spread.",
        "headers.csv": "a,b\n1,2\n",
        "order.csv": "date,text\n03/04/2024,Worms spread.\n",
        "cells.csv": "id,date,text\n1,,Worms.\n2,2024-01-01,\n3,2024-01-01,A.\n3,2024-01-01,B.\n",
        "nested.jsonl": '{"date": "2024-01-01", "text": {"a": "b", "c": "d"}}\n',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    refusals = build(terms=["worm"]).update(Sent(tmp_path), dry_run=True).refusals
    assert sum("--" in refusal.cause for refusal in refusals) == 7
    assert [said for each in refusals if "--" in (said := plainly(str(each)))] == []


def test_the_advice_for_a_wrong_root_names_others(build):
    texts = ["Worms such as Grelt, Imbra and Harvix spread.", "Grelt is a worm. Imbra is a worm."]
    with pytest.raises(InputError) as refused:
        build([Document(date(2024, 1, 1), text) for text in texts], root="vegetable")
    assert plainly(str(refused.value)).endswith("give a term list. Or try another root: worm.")


def test_a_cancelled_build_leaves_only_its_files(api, upload, kb, new_name, cypher):
    """It has many revisions to record, so it is still at work when it is cancelled."""
    for year in (1900, 2024):
        upload.put(f"{year}-01-01.txt")
    upload.put("terms.txt", b"worm\nwiper", "terms")
    how = {"upload": upload.id, "root": "threat", "name": (name := new_name())}
    job = api("/taxonomies", "POST", 202, json=how)
    upload.put("late.txt", status=423)
    api("/taxonomies", "POST", 423, json=how)
    while name not in [info.name for info in kb.list()]:
        assert api(f"/jobs/{job['id']}", wait=0.02)["state"] == "running"

    assert ended(api, api(f"/jobs/{job['id']}/cancel", "POST", 202))["state"] == "cancelled"
    assert cypher("MATCH (n {taxonomy: $name}) RETURN count(n)", name=name) == [(0,)]
    assert api(f"/uploads/{upload.id}")["files"] == 2


def test_jobs_and_uploads_end_with_the_server(kb):
    with serving(kb) as listener:
        jobs, upload = listener.bench.part(Jobs), listener.bench.part(Uploads).new()
        with upload.receiving("documents", "2024-01-01.txt") as arrival:
            arrival.write(SAID)
        before = set(psutil.Process().children())
        task = partial(work.roots, [Sent(upload.path("documents"))], {})
        job = jobs.start("roots", task, upload=upload)
        (process,) = set(psutil.Process().children()) - before
        process.suspend()  # so that it cannot finish first
        listener.bench.closing.callback(process.resume)
    assert jobs.get(job.id).state == "cancelled" and not process.is_running()
    assert not upload.folder.exists()
