"""What all tools share: their arguments, and the way to a taxonomy."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import Field

from graphkb import GraphKB, Taxonomy
from graphkb.errors import InputError, NotFoundError
from graphkb.model.periods import days_of
from graphkb.results import Info, Moment

Name = Annotated[
    str | None, Field(max_length=200, description="Its name. Leave it out if there is only one.")
]
Term = Annotated[str, Field(min_length=1, max_length=500, description="A name or an alias.")]
Date = Annotated[
    str | None, Field(max_length=20, description="Like 2024-03-31, 2024-03, 2024-Q1 or 2024.")
]
AsOf = Annotated[
    str | None,
    Field(max_length=20, description="Read the tree of this date, like 2024-03-31 or 2024."),
]
Limit = Annotated[int, Field(ge=1, le=50)]
Offset = Annotated[int, Field(ge=0, le=10**8, description="How many to skip.")]


class Tools:
    def __init__(self, connect: Callable[[], GraphKB]) -> None:
        self._connect = connect

    @contextmanager
    def _opened(self, name: str | None) -> Iterator[Taxonomy]:
        with self._connect() as kb:
            yield kb.taxonomy(name or _only(usable(kb)))


def usable(kb: GraphKB) -> list[Info]:
    found = [i for i in kb.list() if i.revisions and i.state != "dropping" and "~" not in i.name]
    if not found:
        raise NotFoundError(
            "There is no taxonomy yet. The user can run `graphkb build` or `graphkb demo`."
        )
    return found


def moment(text: str | None) -> Moment:
    return days_of(text)[1] if text else None


def _only(infos: list[Info]) -> str:
    if len(infos) > 1:
        raise InputError(f"Give `taxonomy`, one of: {', '.join(info.name for info in infos)}.")
    return infos[0].name
