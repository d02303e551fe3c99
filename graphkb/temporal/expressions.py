"""Finds the date expressions in running text, and resolves them against the publication date."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from graphkb.temporal.anchoring import Context
from graphkb.temporal.grammar import TRIGGERS, Found, Resolver, rules_near
from graphkb.temporal.periods import Period

_TRIGGER = re.compile(rf"\b(?:{'|'.join(f'(?P<{k}>{v})' for k, v in TRIGGERS.items())})\b")
_SINCE = re.compile(r"\b(?:since|as of|as from) (?:\w+[ -]){0,3}$")
_AROUND = 36  # characters that an expression may reach to each side of its trigger
# Lower case for ASCII alone, and every kind of space as a plain one, so that offsets stay true.
_PLAIN = {**{c: c + 32 for c in range(65, 91)}, **dict.fromkeys(map(ord, "\n\t\xa0\u202f"), 32)}


class Expression(NamedTuple):
    """`since` marks a period that is only the start of something that still holds."""

    start: int
    end: int
    period: Period
    since: bool


def find_dates(text: str, published: date) -> list[Expression]:
    """Where rules overlap, the one that starts first wins, and then the longest."""
    expressions: list[Expression] = []
    for found, resolve in sorted(_candidates(text), key=lambda c: (c[0].start(), -c[0].end())):
        if expressions and found.start() < expressions[-1].end:
            continue
        named = [expression.period for expression in expressions[:-9:-1]]
        context = Context(text, *found.span(), published, named)
        try:
            period = resolve(found, context)
        except (ValueError, OverflowError):  # 30 February, or 900 centuries ago
            continue
        if period:
            expressions.append(
                Expression(*found.span(), period, bool(_SINCE.search(context.before)))
            )
    return expressions


def may_have_dates(text: str) -> bool:
    return any(_candidates(text))


def _candidates(text: str) -> Iterator[tuple[Found, Resolver]]:
    plain = text.translate(_PLAIN)
    for trigger in _TRIGGER.finditer(plain):
        at = trigger.start()
        for pattern, resolve in rules_near(trigger.lastgroup or ""):
            for found in pattern.finditer(plain, max(0, at - _AROUND), trigger.end() + _AROUND):
                if found.start() <= at < found.end():
                    yield found, resolve
