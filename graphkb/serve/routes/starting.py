"""Takes files, suggests roots and builds."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from graphkb import demo
from graphkb.corpus import ReadOptions
from graphkb.corpus.formats import READERS
from graphkb.errors import BusyError, InputError
from graphkb.model.settings import DEFAULT_HALF_LIFE
from graphkb.model.sources import Sent
from graphkb.results import Summary
from graphkb.serve import work
from graphkb.serve.bench import Bench, Named, Workbench
from graphkb.serve.guards import MOST_UPLOAD_MEGABYTES
from graphkb.serve.jobs import After, Job, Jobs, Outcome
from graphkb.serve.uploads import MOST_FILES, MOST_MEGABYTES, Contents, Role, Upload, Uploads
from graphkb.serve.wording import plainly
from graphkb.store.catalog import check_name

router = APIRouter()

_BYTES = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


@dataclass(frozen=True)
class UploadLimits:
    """Documents have one of the `suffixes`, which .gz may follow."""

    megabytes_per_file: int
    megabytes: int
    files: int
    suffixes: list[str]


@dataclass(frozen=True, kw_only=True)
class HowToRead:
    """`date` is for undated documents, and `columns` gives a field such as "text" its header."""

    upload: str
    date: str | None = None
    date_order: Literal["dmy", "mdy"] | None = None
    columns: dict[str, str] = field(default_factory=dict)
    source: str | None = None
    corrections: bool = False


@dataclass(frozen=True, kw_only=True)
class HowToBuild(HowToRead):
    """With `discover`, terms are found in the documents beside those that were uploaded."""

    name: str
    root: str
    half_life: str = DEFAULT_HALF_LIFE
    discover: bool = False


def _upload(bench: Bench, id: str) -> Upload:
    return bench.part(Uploads).get(id)


def _to_change(bench: Bench, id: str) -> Upload:
    bench.part(Jobs).stop_suggesting(upload := _upload(bench, id))
    upload.require_idle()
    return upload


Changed = Annotated[Upload, Depends(_to_change)]


@router.get("/uploads/limits")
def upload_limits() -> UploadLimits:
    """How much one upload takes, and which types of file."""
    return UploadLimits(MOST_UPLOAD_MEGABYTES, MOST_MEGABYTES, MOST_FILES, list(READERS))


@router.post("/uploads", status_code=201)
def new_upload(bench: Bench) -> Contents:
    """An empty upload. It is deleted once a build has taken all of it, or the server stops."""
    return bench.part(Uploads).new().contents


@router.get("/uploads/{id}")
def upload(bench: Bench, id: str) -> Contents:
    """What an upload holds."""
    return _upload(bench, id).contents


@router.put("/uploads/{id}/{role}", status_code=204, openapi_extra=_BYTES)
async def put_file(
    request: Request,
    upload: Changed,
    role: Role,
    name: Annotated[str, Query(description="With its folders, such as 2024/03/report.pdf.")],
) -> None:
    """Add a document's file, or set the term list or the starting taxonomy."""
    with suppress(ClientDisconnect), upload.receiving(role, name) as arrival:
        async for chunk in request.stream():
            await run_in_threadpool(arrival.write, chunk)


@router.delete("/uploads/{id}/{role}")
def remove_files(upload: Changed, role: Role) -> Contents:
    """Remove the documents, the term list or the starting taxonomy."""
    upload.clear(role)
    return upload.contents


@router.delete("/uploads/{id}", status_code=204)
def delete_upload(bench: Bench, upload: Changed) -> None:
    """Delete an upload's files."""
    bench.part(Uploads).delete(upload)


@router.post("/roots", status_code=202)
def suggest_roots(bench: Bench, how: HowToRead) -> Job:
    """Start looking for what the documents could be a taxonomy of. Changing them cancels it."""
    upload, options = _to_change(bench, how.upload), _options(how)
    task = partial(work.roots, _documents(upload, required=True), options)
    return bench.part(Jobs).start("roots", task, upload=upload)


@router.post("/demo", status_code=202)
def build_demo(bench: Bench) -> Job:
    """Start building the made-up demo, unless it is there."""
    after = _tidying(bench, None, None if _state(bench, demo.NAME) else demo.NAME)
    task = partial(work.demo, bench.kb.connection)
    return bench.part(Jobs).start("demo", task, demo.NAME, after=after)


@router.post("/taxonomies", status_code=202)
def build(bench: Bench, how: HowToBuild) -> Job:
    """Start building a taxonomy from an upload. If that is cancelled or fails, nothing is left."""
    check_name(how.name)
    if (state := _state(bench, how.name)) not in (None, "building"):
        raise InputError(f"A taxonomy named {how.name!r} exists. Add to it, or give another name.")
    options, upload = _options(how), _to_change(bench, how.upload)
    options |= {"root": how.root, "half_life": how.half_life, "discover": how.discover}
    options |= {"terms": upload.path("terms"), "start_from": upload.path("taxonomy")}
    task = partial(work.build, bench.kb.connection, how.name, _documents(upload), options)
    after = _tidying(bench, upload, None if state else how.name)
    return bench.part(Jobs).start("build", task, how.name, upload, after)


@router.post("/taxonomies/{name}/updates", status_code=202)
def update(bench: Bench, taxonomy: Named, how: HowToRead) -> Job:
    """Start adding the documents of an upload."""
    options, upload = _options(how), _to_change(bench, how.upload)
    files = _documents(upload, required=True)
    task = partial(work.update, bench.kb.connection, taxonomy.name, files, options)
    return bench.part(Jobs).start("update", task, taxonomy.name, upload, _tidying(bench, upload))


@router.get("/jobs")
def jobs(bench: Bench) -> list[Job]:
    """The work that is going on, and the last that ended, oldest first."""
    return bench.part(Jobs).all()


@router.get("/jobs/{id}")
def job(
    bench: Bench,
    id: str,
    wait: Annotated[float, Query(ge=0, le=30, description="Seconds to wait for its end.")] = 0,
) -> Job:
    """A job's progress, or how it ended."""
    return bench.part(Jobs).get(id, wait)


@router.post("/jobs/{id}/cancel", status_code=202)
def cancel_job(bench: Bench, id: str) -> Job:
    """Stop a job. An update keeps the whole revisions that it has recorded."""
    return bench.part(Jobs).cancel(id)


def _options(how: HowToRead) -> dict[str, Any]:
    try:
        ReadOptions(how.source, how.date_order, how.date, how.columns)
    except InputError as error:
        raise InputError(plainly(str(error))) from None
    return {key: getattr(how, key) for key in HowToRead.__annotations__ if key != "upload"}


def _documents(upload: Upload, *, required: bool = False) -> list[Sent]:
    if not (folder := upload.path("documents")) and required:
        raise InputError("There are no documents yet. Add some files.")
    return [Sent(folder)] if folder else []


def _state(bench: Workbench, name: str) -> str | None:
    return next((info.state for info in bench.kb.list() if info.name == name), None)


def _tidying(bench: Workbench, upload: Upload | None, new: str | None = None) -> After:
    """Files stay for another try, if some were refused or the tree is thin."""

    def tidy(outcome: Outcome, result: object) -> None:
        if upload and isinstance(result, Summary) and not (result.refusals or result.advice):
            with suppress(BusyError):
                bench.part(Uploads).delete(upload)
        if new and outcome in ("failed", "cancelled") and _state(bench, new) == "building":
            bench.kb.drop(new)

    return tidy
