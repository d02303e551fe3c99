"""What a digest says, in any format. All of it is plain text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from graphkb.output import watching
from graphkb.output.changes import ORDER, whereabouts
from graphkb.output.terminal import counted
from graphkb.results import Counts, Diff, Hit, QuotedDiff, Shifts


class Item(NamedTuple):
    term: str
    remark: str
    quote: Hit | None = None
    course: Sequence[int] = ()


class Outline(NamedTuple):
    """The `table` has a header, and a value in `bars` for each other row."""

    title: str
    paragraphs: Sequence[str]
    sections: dict[str, list[Item]]
    table: Sequence[Sequence[str]] = ()
    bars: Sequence[int] = ()

    @property
    def headed(self) -> Iterator[tuple[str, list[Item]]]:
        for name, items in self.sections.items():
            if items:
                yield f"{name.capitalize()} ({len(items):,})", items


def of_diff(name: str, diff: Diff) -> Outline:
    quotes = diff.quotes if isinstance(diff, QuotedDiff) else {}
    span = f"from {diff.start or 'the start'} to {diff.end}"
    sections = {
        kind: [
            Item(c.term, whereabouts(c), quotes.get(c.term))
            for c in diff.changes
            if c.change == kind
        ]
        for kind in ORDER
    }
    return Outline(f"{name}: {counted(len(diff.changes), 'change')} {span}", (), sections)


def of_shifts(name: str, shifts: Shifts) -> Outline:
    return Outline(
        f"{name}: trends from {shifts.start} to {shifts.end}",
        [watching.grounds(shifts), *watching.remarks(shifts)],
        {
            trend: [Item(s.term, watching.amount(s), s.quote, s.course) for s in shifts.of(trend)]
            for trend in watching.TRENDS
        },
    )


def of_counts(name: str, counts: Counts) -> Outline:
    members = [
        Item(member, counted(sum(course), "document"), course=course)
        for member, course in watching.member_courses(counts).items()
    ]
    return Outline(
        f"{name}: {counts.term} through time",
        [watching.count_summary(counts)],
        {"members": members},
        watching.count_table(counts) if counts.periods else (),
        [period.documents for period in counts.periods],
    )


def pieces(hit: Hit) -> Iterator[tuple[str, bool]]:
    """Its sentence, and for each part whether it names a term."""
    done = 0
    for mark in hit.spans:
        yield hit.sentence[done : mark.start], False
        yield hit.sentence[mark.start : mark.end], True
        done = mark.end
    yield hit.sentence[done:], False


def byline(hit: Hit) -> str:
    return " · ".join(filter(None, (watching.published(hit), hit.source)))


def link(hit: Hit) -> str | None:
    """Only to the web, and with no character that could end it."""
    try:
        address = urlsplit(url := quote(hit.url.strip(), safe="%/:?#@!$&+,;=", errors="replace"))
    except ValueError:
        return None
    return url if address.scheme in ("http", "https") and address.netloc else None
