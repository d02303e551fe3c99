"""Finds the date expressions in running text, and resolves them against the publication date."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from graphkb.temporal.anchoring import Context
from graphkb.temporal.grammar import TRIGGERS, Found, Resolver, looks_back, rules_near
from graphkb.temporal.periods import Period

_TRIGGER = re.compile(rf"\b(?:{'|'.join(f'(?P<{k}>{v})' for k, v in TRIGGERS.items())})\b")
_SINCE = re.compile(r"\b(?:since|as of|as from) (?:\w+[ -]){0,3}$")
_AROUND = 36  # characters that an expression may reach to each side of its trigger
_MARGIN = 250  # and in which the words around it may have a say
# Lower case for ASCII alone, and every kind of space as a plain one, so that offsets stay true.
_PLAIN = bytes.maketrans(f"{ascii_uppercase}\n\t".encode(), f"{ascii_lowercase}  ".encode())


class Expression(NamedTuple):
    """`since` marks a period that is only the start of something that still holds."""

    start: int
    end: int
    period: Period
    since: bool


def find_dates(text: str, published: date) -> list[Expression]:
    return _resolved(text, published, _candidates(text, 0, len(text)))


def dates_within(text: str, published: date, start: int, end: int) -> list[Expression] | None:
    """Those of a part of the text, and a few beside it. None if one counts from an earlier date."""
    skipped = max(0, start - _MARGIN)
    part = text[skipped : end + _MARGIN]
    found = list(_candidates(part, max(0, start - skipped - _AROUND), end - skipped + _AROUND))
    if any(looks_back(*candidate) for candidate in found):
        return None
    return [
        e._replace(start=e.start + skipped, end=e.end + skipped)
        for e in _resolved(part, published, found)
    ]


def _resolved(
    text: str, published: date, candidates: Iterable[tuple[Found, Resolver]]
) -> list[Expression]:
    """Where rules overlap, the one that starts first wins, and then the longest."""
    expressions: list[Expression] = []
    for found, resolve in sorted(candidates, key=lambda c: (c[0].start(), -c[0].end())):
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


def _candidates(text: str, start: int, end: int) -> Iterator[tuple[Found, Resolver]]:
    """Those with a trigger between two offsets."""
    plain = text.encode(errors="surrogatepass").translate(_PLAIN).decode(errors="surrogatepass")
    plain = plain.replace("\xa0", " ").replace("\u202f", " ")
    for trigger in _TRIGGER.finditer(plain, start, end):
        at = trigger.start()
        for pattern, resolve in rules_near(trigger.lastgroup or ""):
            for found in pattern.finditer(plain, max(0, at - _AROUND), trigger.end() + _AROUND):
                if found.start() <= at < found.end():
                    yield found, resolve
