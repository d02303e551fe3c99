"""Lists taxonomies, and answers what the reading commands answer."""

from fastapi import APIRouter

from graphkb.results import Info
from graphkb.serve.bench import Bench

router = APIRouter()


@router.get("/taxonomies")
def taxonomies(bench: Bench) -> list[Info]:
    """The stored taxonomies."""
    return bench.kb.list()
