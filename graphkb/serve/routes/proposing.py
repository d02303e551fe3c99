"""Lists proposals, and takes the answers."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body

from graphkb.results import Proposal
from graphkb.serve.bench import Bench, Limit, Named, Offset, Page
from graphkb.serve.jobs import Job
from graphkb.serve.proposals import Answer, Trays

router = APIRouter(prefix="/taxonomies/{name}/proposals")


@dataclass(frozen=True)
class Proposed:
    proposal: Proposal
    answer: Answer | None


@dataclass(frozen=True)
class ProposalPage(Page[Proposed]):
    """`as_of` is None until some were looked for. They are `outdated` once documents change."""

    as_of: date | None
    outdated: bool


@router.post("", status_code=202)
def find_proposals(bench: Bench, taxonomy: Named) -> Job:
    """Start reading the documents for new terms, aliases, moves and quiet terms."""
    return bench.part(Trays).find(taxonomy)


@router.get("")
def proposals(
    bench: Bench, taxonomy: Named, offset: Offset = 0, limit: Limit = 100
) -> ProposalPage:
    """Those that were last found, the best first, with their answers."""
    tray = (trays := bench.part(Trays)).of(taxonomy)
    if not (found := tray.found):
        return ProposalPage(0, offset, [], None, False)
    answers, outdated = trays.answers(taxonomy), trays.documents(taxonomy) != tray.documents
    items = [Proposed(p, answers.get(p.id)) for p in found.proposals[offset : offset + limit]]
    return ProposalPage(len(found.proposals), offset, items, found.as_of, outdated)


@router.post("/answers")
def answer_proposal(
    bench: Bench,
    taxonomy: Named,
    proposal: Proposal,
    accepted: Annotated[bool, Body()],
    why: Annotated[str, Body(max_length=10_000)] = "",
) -> Answer:
    """Accept a proposal, maybe with another `parent`, or reject it. A repeat is harmless."""
    return bench.part(Trays).answer(taxonomy, proposal, accepted, why)


@router.delete("/answers/{id}", status_code=204)
def undo_answer(bench: Bench, taxonomy: Named, id: str) -> None:
    """Take back the answer to the proposal with this id."""
    bench.part(Trays).undo(taxonomy, id)
