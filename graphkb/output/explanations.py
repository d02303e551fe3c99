"""One term's evidence and history, as lines for a terminal."""

import textwrap
from collections.abc import Sequence

from graphkb.output.curation import decision_line
from graphkb.output.terminal import Lines, columns, counted, number, sparkline
from graphkb.results import (
    Explanation,
    History,
    Passage,
    Quote,
)
from graphkb.temporal.periods import label

_WIDTH = 100
_BEARINGS = {
    "parent": "named with {}",
    "cue": "with the word “{}”",
    "sibling": "listed with {}",
    "member": "about its member {}",
    "mention": "only names it",
}


def why_lines(why: Explanation, most: int = 5) -> Lines:
    yield from _verdict(why)
    if why.rule:
        yield f"Rule: {why.rule}."
    if why.wordnet:
        yield from textwrap.wrap(f"WordNet: {why.wordnet}.", _WIDTH, subsequent_indent="  ")
    yield from (f"Decision {decision_line(decision)}" for decision in why.decisions)
    if why.contributions:
        ranked = sorted(why.contributions.items(), key=lambda item: -item[1])
        parts = ", ".join(f"{name} {value:+.2f}".replace(" ", "\xa0") for name, value in ranked)
        wrapped = textwrap.wrap(
            f"Signals: {parts}", _WIDTH, subsequent_indent="  ", break_on_hyphens=False
        )
        yield from (line.replace("\xa0", " ") for line in wrapped)
    if why.quotes:
        yield ""
        yield f"Evidence ({counted(len(why.quotes), 'statement')}, newest first):"
        yield from quote_lines(why.quotes, most, "  ")
    if passages := why.related[:most]:
        yield ""
        yield "Related sentences (they bear on the edge, but do not count as stating it):"
        yield from (line for passage in passages for line in _passage(passage))
    if why.also:
        yield ""
        yield "Further parents:"
    for other in why.also:
        said = f", {counted(len(other.quotes), 'statement')}" if other.quotes else ""
        yield f"  {other.parent}: since {other.since}, basis: {other.basis}{said}"
        yield from quote_lines(other.quotes, min(most, 2), "    ")
    rivals = [r for r in why.runners_up if all(r.parent != other.parent for other in why.also)]
    if rivals:
        yield ""
        yield "Runners-up:"
    for rival in rivals:
        yield f"  {rival.parent}: confidence {rival.confidence:.2f}, {rival.outcome}"
        if rival.quotes != why.quotes:
            yield from quote_lines(rival.quotes, 1, "    ")


def _verdict(why: Explanation) -> Lines:
    if why.status == "placed":
        yield f"{why.term} → {why.parent}  (as of {why.as_of}, since {why.since})"
        yield f"Confidence {why.confidence:.2f}, weight {number(why.weight)}, basis: {why.basis}."
        if why.also:
            yield f"Also under {', '.join(other.parent for other in why.also)}."
    else:
        state = {
            "root": "is the root",
            "unplaced": "is unplaced: it has no believable parent",
            "absent": "is not in the tree",
        }[why.status]
        yield f"As of {why.as_of}, {why.term} {state}."
    if ended := why.ended:
        span = f"from {ended.valid_from} to {ended.valid_to}"
        yield f"It was under {ended.parent} {span}: {ended.reason}."
    if why.last_mentioned and why.status != "root":
        fading = f" Without a new mention it fades on {why.fades_on}." if why.fades_on else ""
        yield f"It or a term below it was last mentioned on {why.last_mentioned}.{fading}"


def quote_lines(quotes: Sequence[Quote], most: int, indent: str) -> Lines:
    distinct = {quote.text: quote for quote in reversed(quotes)}
    for quote in [q for q in quotes if distinct[q.text] is q][:most]:
        stance = "" if quote.stance == "asserted" else f"[{quote.stance}] "
        outside = f"[outside: {quote.outside}] " if quote.outside else ""
        when = label(quote.date, quote.precision) if quote.date else "undated"
        recalled = "" if quote.date_origin == "document" else f"published {quote.published}"
        fetched = f"retrieved {quote.published}" if quote.published and not quote.date else ""
        yield from cited_lines(quote, when, outside + stance, indent, recalled, fetched)


def bearing_words(passage: Passage) -> str:
    return _BEARINGS[passage.bearing].format(", ".join(passage.names))


def _passage(passage: Passage) -> Lines:
    when = label(passage.published, passage.precision)
    return cited_lines(passage, when, f"[{bearing_words(passage)}] ", "  ")


def cited_lines(said: Quote | Passage, when: str, marks: str, indent: str, *dates: str) -> Lines:
    inner = indent + " " * 12
    yield from textwrap.wrap(
        f"{when:<10}  {marks}“{said.text or '(purged)'}”",
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=inner,
    )
    origin = (said.source, said.title or said.file, *dates, said.url or f"id {said.document}")
    yield f"{inner}— {' · '.join(filter(None, origin))}"


def history_lines(history: History) -> Lines:
    yield history.term
    if history.parents:
        rows = [
            (i.valid_from, i.valid_to or "now", mark + i.parent, i.reason)
            for mark, intervals in (("", history.parents), ("also ", history.also))
            for i in intervals
        ]
        yield from columns([("from", "to", "parent", "ended as"), *rows])
    else:
        yield "It has never had a parent."
    readings = [reading for reading in history.readings if reading.status != "absent"]
    if readings:
        yield from _course(history)
        peak, last = max(readings, key=lambda reading: reading.weight), history.readings[-1]
        yield (
            f"Its weight peaked at {number(peak.weight)} on {peak.as_of}, "
            f"and is {number(last.weight)} on {last.as_of}."
        )


def _course(history: History, width: int = 72) -> Lines:
    """The weight through time, over a mark wherever an edge began, moved or ended."""
    size = -(-len(history.readings) // width)
    spans = [history.readings[at : at + size] for at in range(0, len(history.readings), size)]
    events = {i.to_revision: "×" for i in history.parents if i.to_revision}
    events |= {i.from_revision: "→" if i.from_revision in events else "+" for i in history.parents}
    latest = {(revision - 1) // size: mark for revision, mark in sorted(events.items())}
    marks = "".join(latest.get(n, " ") for n in range(len(spans)))
    bars = sparkline([max(reading.weight for reading in span) for span in spans])
    yield ""
    yield f"{history.readings[0].as_of} {bars} {history.readings[-1].as_of}"
    if history.parents:
        yield f"{'':10} {marks} (+ placed, → moved, × ended)"
