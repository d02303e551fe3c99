"""Found documents, trends and counts, for a terminal and as tables."""

from graphkb.output.tables import to_csv
from graphkb.output.terminal import Lines, columns, counted, sparkline
from graphkb.results import Counts, Direction, Hit, Hits, Shift, Shifts

TRENDS: tuple[Direction, ...] = ("rising", "new", "falling", "gone")
_BAR = 40  # characters
_DIGITS = {"year": 4, "month": 7}  # of an ISO date that are known


def hit_lines(hits: Hits) -> Lines:
    shown, total = len(hits.documents), counted(hits.total, "document")
    if not shown:
        yield f"{total}{', and none on this page' * bool(hits.total and hits.offset)}."
    elif shown == hits.total:
        yield f"{total}, newest first."
    else:
        yield f"{hits.offset + 1:,} to {hits.offset + shown:,} of {total}, newest first."
    for hit in hits.documents:
        heading = hit.title or hit.file
        yield from ("", f"{published(hit):10}  {_one_line(heading or hit.id)}")
        if hit.sentence and hit.sentence != _one_line(hit.title):
            yield f"{'':12}“{hit.sentence}”"
        cited = ", ".join(hit.terms), hit.source, heading and f"id {hit.id}", hit.url
        yield " " * 12 + _one_line(" · ".join(filter(None, cited)))


def published(hit: Hit) -> str:
    if hit.published is None or hit.precision == "undated":
        return "undated"
    return str(hit.published)[: _DIGITS.get(hit.precision)]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def hits_csv(hits: Hits) -> str:
    return to_csv(
        ("published", "source", "id", "title", "url", "terms", "sentence", "file"),
        (
            (h.published, h.source, h.id, h.title, h.url, "|".join(h.terms), h.sentence, h.file)
            for h in hits.documents
        ),
    )


def shift_lines(shifts: Shifts) -> Lines:
    yield f"From {shifts.start} to {shifts.end}: {grounds(shifts)}"
    rows = [
        (trend, s.term, f"{s.documents:,}", f"{s.expected:,.1f}", sparkline(s.course), s.parent)
        for trend in TRENDS
        for s in shifts.of(trend)
    ]
    if rows:
        yield from ("", *columns([("", "term", "documents", "expected", "course", "under"), *rows]))
    yield from (line for remark in remarks(shifts) for line in ("", remark))


def grounds(shifts: Shifts) -> str:
    own = counted(shifts.documents, "document")
    if not shifts.past_documents:
        return f"{own}, and none in the time before to compare them with."
    return f"{own}, against {shifts.past_documents:,} earlier ones since {shifts.past_start}."


def remarks(shifts: Shifts) -> Lines:
    if more := ", ".join(f"{count:,} {trend}" for trend, count in shifts.left_out.items()):
        yield f"Weaker ones are left out: {more}."
    elif not (shifts.new or shifts.rising or shifts.falling):
        yield "Nothing is new, and nothing rose or fell by more than chance."
    if shifts.tree_as_of is None:
        yield "No tree had been recorded by then, so only listed terms count, each alone."
    elif shifts.tree_as_of < shifts.start:
        yield f"The tree is that of {shifts.tree_as_of}, the last that had been recorded by then."


def amount(shift: Shift) -> str:
    place = f"under {shift.parent}: " if shift.parent else ""
    own = counted(shift.documents, "document") if shift.documents else "no document"
    if shift.trend == "new":
        return f"{place}first mentioned, in {own}"
    if not any(shift.course[:-1]):
        return f"{place}back with {own}, after none in {len(shift.course) - 1} periods"
    expected = f"{shift.expected:,.{int(shift.expected < 10)}f}"
    return f"{place}{own}, against {expected} expected"


def shifts_csv(shifts: Shifts) -> str:
    return to_csv(
        ("from", "to", "trend", "term", "parent", "documents", "expected", "strength"),
        (
            (shifts.start, shifts.end, trend, s.term, s.parent, s.documents, s.expected, s.strength)
            for trend in TRENDS
            for s in shifts.of(trend)
        ),
    )


def count_lines(counts: Counts) -> Lines:
    yield count_summary(counts)
    if not counts.periods:
        return
    top = max(period.documents for period in counts.periods) or 1
    header, *rows = count_table(counts)
    bars = ("█" * -(-_BAR * period.documents // top) for period in counts.periods)
    yield ""
    yield from columns([(*header, ""), *((*r, bar) for r, bar in zip(rows, bars, strict=True))])
    if members := member_courses(counts):
        yield ""
        yield from columns((name, f"{sum(c):,}", sparkline(c)) for name, c in members.items())


def count_summary(counts: Counts) -> str:
    total = counted(sum(period.documents for period in counts.periods), "document")
    return f"{counts.term} or anything below it: {total}, in steps of {counts.step}."


def count_table(counts: Counts) -> list[tuple[str, ...]]:
    """With its header."""
    rows = (
        (
            str(p.start),
            f"{p.documents:,}",
            f"{p.itself:,}",
            f"{p.documents / p.all_documents:.0%}" if p.all_documents else "",
        )
        for p in counts.periods
    )
    return [("from", "documents", "itself", "of all"), *rows]


def member_courses(counts: Counts) -> dict[str, list[int]]:
    names = counts.periods[0].members if counts.periods else {}
    return {name: [period.members[name] for period in counts.periods] for name in names}


def counts_csv(counts: Counts) -> str:
    return to_csv(
        ("from", "to", "documents", "itself", "all_documents", *member_courses(counts)),
        (
            (p.start, p.end, p.documents, p.itself, p.all_documents, *p.members.values())
            for p in counts.periods
        ),
    )
