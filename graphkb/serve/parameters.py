"""Parameters that several routes take. They are written as on the command line."""

from datetime import date
from typing import Annotated

from fastapi import Query

from graphkb.model.periods import Day, typed_moment, typed_period
from graphkb.results import Moment

TermName = Annotated[str, Query(description="A term's name or alias.")]
When = Annotated[
    str | None,
    Query(description="A date, for the last revision on or before it, or a revision such as r12."),
]
Period = Annotated[str | None, Query(description="Such as 2024-03-31, 2024-03, 2024-Q1 or 2024.")]


def moment(text: str | None) -> Moment:
    return typed_moment(text, date.today())


def period(text: str | None) -> Day:
    return typed_period(text, date.today())
