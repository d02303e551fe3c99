"""Why a term is not under some parent, as lines for a terminal."""

import textwrap

from graphkb.output.curation import decision_line
from graphkb.output.explanations import cited_lines, quote_lines
from graphkb.output.terminal import Lines, columns, counted
from graphkb.results import Company, WhyNot
from graphkb.temporal.periods import label

_WIDTH = 100
_SIGNALS = 8  # that differ most
_ABOVE = ("parent", "further parent", "ancestor")
_WEIGHED = ("below the threshold", "too general", "outranked", "starting taxonomy", "pinned")


def why_not_lines(why: WhyNot, most: int = 5) -> Lines:
    kind = why.reasons[0].kind
    yield f"Why is {why.term} not under {why.parent}?  (as of {why.as_of})"
    for reason in why.reasons:
        yield from textwrap.wrap(reason.text, _WIDTH, break_on_hyphens=False)
    yield from (f"Decision {decision_line(decision)}" for decision in why.decisions)
    for held in why.held:
        span = f"from {held.valid_from} to {held.valid_to}"
        yield f"It was under {held.parent} {span}: {held.reason}."
    if why.winner and kind not in _ABOVE and not any(why.winner in r.text for r in why.reasons):
        yield f"Its parent is {why.winner}."
    if kind in _WEIGHED and why.confidence is not None:
        yield ""
        yield from (f"  {line}" for line in columns(_comparison(why)))
    if not why.is_current and kind in (*_WEIGHED, "not recorded"):
        yield ""
        yield "A past revision keeps only its three best runners-up, without their signals."
    yield from _evidence(why, most)
    if why.company:
        yield ""
        yield from _company(why.company, most)
    if why.command and kind != "parent":
        yield ""
        yield f"To put it {'directly ' * (kind in _ABOVE)}there{' today' * (not why.is_current)}:"
        yield f"  {why.command}"


def _comparison(why: WhyNot) -> list[tuple[str, ...]]:
    def row(title: str, winner: float | None, other: float | None, form: str) -> tuple[str, ...]:
        values = (winner, other) if why.winner else (other,)
        return title, *("" if value is None else format(value, form) for value in values)

    rows = [("", *filter(None, (why.winner, why.parent)))]
    rows.append(row("chance that it is true", why.winner_confidence, why.confidence, " .2f"))
    if why.share is not None:
        rows.append(row("chance that it is direct", why.winner_share, why.share, " .2f"))
    widest = sorted(why.signals, key=lambda c: -abs(c.winner - c.other))[:_SIGNALS]
    shown = [c for c in why.signals if c in widest and abs(c.winner - c.other) >= 0.005]
    rows += [row(f"signal: {c.signal}", c.winner, c.other, "+.2f") for c in shown]
    if rest := [c for c in why.signals if c not in shown]:
        sums = sum(c.winner for c in rest), sum(c.other for c in rest)
        rows.append(row(counted(len(rest), "other signal"), *sums, "+.2f"))
    return rows


def _evidence(why: WhyNot, most: int) -> Lines:
    contested = why.reasons[0].kind in (*_WEIGHED, "denied", "lapsed", "paper")
    sides = [(why.parent, why.quotes, most)]
    sides += [(why.winner, why.winner_quotes, min(most, 2))] if contested and why.winner else []
    for parent, quotes, shown in sides:
        if quotes:
            yield ""
            yield f"Said about {parent} ({counted(len(quotes), 'statement')}, newest first):"
            yield from quote_lines(quotes, shown, "  ")
    denials = [quote for quote in why.quotes if quote.stance in ("negated", "denied", "former")]
    if why.reasons[0].kind == "denied" and most and denials and denials[0] not in why.quotes[:most]:
        yield "The last denial:"
        yield from quote_lines(denials, 1, "  ")


def _company(company: Company, most: int) -> Lines:
    if not company.documents:
        yield "No document mentions both."
        return
    among = f"the newest {company.examined}" if company.examined < company.documents else "those"
    shared = f"In {company.sharing:,} of {among}" if company.sharing else f"In none of {among} do"
    yield (
        f"Both are mentioned in {counted(company.documents, 'document')}. "
        f"{shared} they share a sentence{':' if company.sentences[:most] else '.'}"
    )
    for passage in company.sentences[:most]:
        yield from cited_lines(passage, label(passage.published, passage.precision), "", "  ")
