"""Lists doubts, and records decisions."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, FastAPI, Query, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from graphkb import Taxonomy
from graphkb.errors import GraphKBError
from graphkb.model import Decision
from graphkb.output.curation import decision_line
from graphkb.results import Backlog, Case, Doubt, Logged, Overtaken, Taken
from graphkb.serve.bench import Bench, Limit, Named, Offset, Page, Workbench
from graphkb.service.desk import Desk

_WAIT = "The most seconds to wait for the effect on the tree."
_Text = Annotated[str, Field(max_length=10_000)]


class Wanted(BaseModel):
    """A decision, as a row of `graphkb decisions` has it."""

    model_config = ConfigDict(extra="forbid")

    action: Literal["pin", "reject", "merge", "rename", "add", "undo", "dismiss"]
    term: _Text = ""
    other: _Text = Field(
        "", description="The parent, the term to merge into, the new name, or the id to undo."
    )
    why: _Text = ""
    id: str | None = Field(
        None, pattern=r"^d[0-9a-f]{14,32}$", description="A random id makes a repeat harmless."
    )
    seen: int | None = Field(
        None,
        ge=0,
        description="How many decisions you knew. A later one about the same term gives a 409.",
    )
    known: list[str] = Field([], description="The ids of later decisions that you know too.")
    wait: float = Field(10, ge=0, le=60, description=_WAIT)


class Conflict(BaseModel):
    detail: str
    theirs: list[Decision]


class _Desks:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self._open, self._lock = bench, dict[str, Desk](), threading.Lock()

    def of(self, taxonomy: Taxonomy) -> Desk:
        with self._lock:
            if taxonomy.name not in self._open:
                self._open[taxonomy.name] = self._bench.closing.enter_context(taxonomy.desk())
            return self._open[taxonomy.name]

    def resume(self) -> None:
        """Decisions may have been pending when the last server stopped."""
        with suppress(GraphKBError):
            for name in self._bench.kb.behind():
                self.of(self._bench.kb.taxonomy(name)).backlog()


@asynccontextmanager
async def _resuming(app: FastAPI) -> AsyncIterator[None]:
    app.state.bench.part(_Desks).resume()
    yield


def _desk(bench: Bench, taxonomy: Named) -> Desk:
    return bench.part(_Desks).of(taxonomy)


Open = Annotated[Desk, Depends(_desk)]
router = APIRouter(prefix="/taxonomies/{name}", lifespan=_resuming)
_ANSWERS: dict[int | str, dict[str, Any]] = {
    202: {"model": Taken, "description": "It is stored, and has yet to take effect."},
    409: {"model": Conflict, "description": "Later decisions bear on it, so it was not stored."},
}


@router.get("/review")
def review(
    desk: Open,
    everything: Annotated[bool, Query(description="Go on with all other open edges.")] = False,
    offset: Offset = 0,
    limit: Limit = 100,
) -> Page[Doubt]:
    """What most needs a person, first. A term leaves the list once it is pinned."""
    doubts = desk.queue(everything=everything)
    return Page(len(doubts), offset, doubts[offset : offset + limit])


@router.get("/review/case")
def case(desk: Open, term: str) -> Case:
    """One term's place, with its quotes and rivals."""
    return desk.case(term)


@router.get("/decisions")
def decisions(desk: Open, offset: Offset = 0, limit: Limit = 100) -> Page[Logged]:
    """What people decided, the latest first."""
    log = desk.log()
    return Page(len(log), offset, log[offset : offset + limit])


@router.post("/decisions", response_model=Taken, responses=_ANSWERS)
def decide(bench: Bench, desk: Open, wanted: Wanted, response: Response) -> Taken | Response:
    """Store a decision, and wait for its effect on the tree."""
    taken = desk.decide(**wanted.model_dump(), who=bench.who, when=datetime.now(UTC))
    if isinstance(taken, Overtaken):
        theirs = "; ".join(map(decision_line, taken.theirs))
        detail = f"This was decided meanwhile: {theirs}. To go ahead, give those ids as known."
        return JSONResponse({"detail": detail, **asdict(taken)}, 409)
    response.status_code = 200 if taken.diff else 202
    return taken


@router.get("/decisions/{id}")
def effect(
    desk: Open, id: str, wait: Annotated[float, Query(ge=0, le=60, description=_WAIT)] = 0
) -> Taken:
    """One decision, with what it changed in the tree."""
    return desk.effect(id, wait=wait)


@router.get("/state")
def state(desk: Open) -> Backlog:
    """The last revision, and the decisions that have yet to take effect."""
    return desk.backlog()
