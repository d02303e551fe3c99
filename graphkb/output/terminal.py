"""Results as lines for a terminal."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from graphkb.model import Decision
from graphkb.results import (
    Change,
    Diff,
    Evaluation,
    Explanation,
    History,
    Info,
    Preview,
    Quote,
    Summary,
)
from graphkb.temporal.periods import label

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WIDTH = 100

Lines = Iterator[str]


def printable(text: str) -> str:
    """A document must not be able to send commands to the terminal."""
    return _CONTROL.sub(" ", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


def sparkline(values: Sequence[float]) -> str:
    """Bars against the greatest value, and a blank for none."""
    top = max(values, default=0)
    return "".join("▁▂▃▄▅▆▇█"[round(7 * value / top)] if value else " " for value in values)


def columns(rows: Iterable[Sequence[object]]) -> Lines:
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def summary_lines(summary: Summary) -> Lines:
    counts = {kind: getattr(summary, kind) for kind in ("new", "unchanged", "changed", "refused")}
    parts = ", ".join(f"{n:,} {kind}" for kind, n in counts.items() if n or kind == "new")
    background = f" ({summary.background:,} as background)" if summary.background else ""
    yield f"Read {counted(summary.read, 'document')}{background}: {parts}."
    if summary.corrected:
        more = ", …" if len(summary.corrected) > 10 else ""
        yield f"Corrected: {', '.join(summary.corrected[:10])}{more}"
    if summary.preview:
        yield from _preview_lines(summary, summary.preview)
        return
    if found := summary.search:
        yield (
            f"Searched {found.host}: {found.answered:,} of {len(found.queries):,} queries "
            f"answered in {counted(found.requests, 'request')}, "
            f"{counted(found.snippets, 'new snippet')}."
        )
    if summary.waiting:
        yield f"Waiting for a later date: {counted(summary.waiting, 'document')}."
    yield (
        f"{summary.name} is at {summary.as_of} after {counted(summary.revisions, 'new revision')}: "
        f"{counted(summary.placed, 'term')} placed, {summary.unplaced:,} unplaced."
    )


def _preview_lines(summary: Summary, preview: Preview, most: int = 20) -> Lines:
    for kind in preview.files:
        taken = ", ".join(f"{field} from {name!r}" for field, name in kind.columns.items())
        yield f"{kind.format}, {counted(kind.files, 'file')}" + (f": {taken}" if taken else "")
    if preview.first:
        yield f"Dates run from {preview.first} to {preview.last}."
    yield f"Without a usable date: {preview.undated:,}. Duplicates or known: {summary.unchanged:,}."
    sampled = preview.tried < summary.new + summary.changed
    basis = f"On a sample of {counted(preview.tried, 'document')}, there" if sampled else "There"
    yield f"{basis} would be {counted(len(preview.changes), 'change')} by {summary.as_of}."
    edges_first = sorted(preview.changes, key=lambda c: not (c.old_parent or c.new_parent))
    yield from columns((f"  {change.change}", describe(change)) for change in edges_first[:most])
    if found := summary.search:
        yield f"These terms would be sent to {found.host}: {', '.join(found.terms) or 'none'}."
        yield from (f"  {query}" for query in found.queries)
        if sampled:
            yield "All the documents may call for other queries. To be sure, load them first."
    yield f"This was a dry run. Nothing was {'sent or ' if summary.search else ''}stored."


def list_lines(infos: Sequence[Info]) -> Lines:
    if not infos:
        yield "There is no taxonomy yet. Try `graphkb demo` or `graphkb build`."
        return
    header = ("name", "root", "as of", "revisions", "documents", "placed", "unplaced", "state")
    rows = (
        (i.name, i.root, i.as_of, i.revisions, i.documents, i.placed, i.unplaced, i.state)
        for i in infos
    )
    yield from columns([header, *rows])


def why_lines(why: Explanation, most: int = 5) -> Lines:
    yield from _verdict(why)
    if why.rule:
        yield f"Rule: {why.rule}."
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
        yield from _quotes(why.quotes, most, "  ")
    if why.runners_up:
        yield ""
        yield "Runners-up:"
    for rival in why.runners_up:
        yield f"  {rival.parent}: confidence {rival.confidence:.2f}, {rival.outcome}"
        if rival.quotes != why.quotes:
            yield from _quotes(rival.quotes, 1, "    ")


def decision_line(decision: Decision) -> str:
    joint = {"merge": "into", "rename": "to", "add": "also", "undo": ""}.get(decision.action, "→")
    parts = (decision.action, decision.term, decision.other and joint, decision.other)
    record = ", ".join(filter(None, (decision.who, decision.when[:10])))
    line = f"{decision.id}  {' '.join(filter(None, parts))}" + (f"  ({record})" if record else "")
    return line + (f": {decision.why}" if decision.why else "")


def _verdict(why: Explanation) -> Lines:
    if why.status == "placed":
        yield f"{why.term} → {why.parent}  (as of {why.as_of}, since {why.since})"
        yield f"Confidence {why.confidence:.2f}, weight {number(why.weight)}, basis: {why.basis}."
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


def _quotes(quotes: Sequence[Quote], most: int, indent: str) -> Lines:
    distinct = {quote.text: quote for quote in reversed(quotes)}
    for quote in [q for q in quotes if distinct[q.text] is q][:most]:
        stance = "" if quote.stance == "asserted" else f"[{quote.stance}] "
        inner = indent + " " * 12
        outside = f"[outside: {quote.outside}] " if quote.outside else ""
        when = label(quote.date, quote.precision) if quote.date else "undated"
        yield from textwrap.wrap(
            f"{when:<10}  {outside}{stance}“{quote.text or '(purged)'}”",
            _WIDTH,
            initial_indent=indent,
            subsequent_indent=inner,
        )
        recalled = "" if quote.date_origin == "document" else f"published {quote.published}"
        fetched = f"retrieved {quote.published}" if quote.published and not quote.date else ""
        origin = (quote.source, quote.title, recalled, fetched, quote.url or f"id {quote.document}")
        yield f"{inner}— {' · '.join(filter(None, origin))}"


def history_lines(history: History) -> Lines:
    yield history.term
    if history.parents:
        rows = [(i.valid_from, i.valid_to or "now", i.parent, i.reason) for i in history.parents]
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


def diff_lines(diff: Diff) -> Lines:
    yield f"From {diff.start or 'the start'} to {diff.end}: {counted(len(diff.changes), 'change')}."
    order = ("new", "revived", "moved", "ended")
    changes = sorted(diff.changes, key=lambda change: order.index(change.change))
    yield from columns((change.change, describe(change)) for change in changes)


def describe(change: Change) -> str:
    if change.change == "moved":
        return f"{change.term}, from {change.old_parent} to {change.new_parent} ({change.reason})"
    if change.change == "ended":
        place = f"under {change.old_parent}" if change.old_parent else "unplaced"
        return f"{change.term}, was {place} ({change.reason})"
    return f"{change.term}, " + (f"under {change.new_parent}" if change.new_parent else "unplaced")


def evaluation_lines(found: Evaluation) -> Lines:
    yield (
        f"As of {found.as_of}: {counted(found.terms, 'term')}, at a mean depth of "
        f"{found.mean_depth} and a greatest of {found.greatest_depth}."
    )
    measures = {"edges": found.edges, "ancestors": found.ancestors, "top terms": found.top_terms}
    rows = ((name, *(f"{v:.3f}" for v in vars(m).values())) for name, m in measures.items() if m)
    yield from columns([("", "precision", "recall", "F1"), *rows])
    yield f"Edges to a gold parent or ancestor: {found.true_edges:.0%}."
    yield f"Edges that have become obsolete: {found.obsolete:.0%} of all that were made."
    if unknown := found.unknown_terms:
        names = ", ".join(unknown[:5]) + (", …" if len(unknown) > 5 else "")
        yield f"The taxonomy lacks {counted(len(unknown), 'gold term')}: {names}"
