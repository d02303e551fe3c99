"""The documents that mention some terms, as a page and as counts through time."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from typing import NamedTuple

from graphkb.model.progress import Progress
from graphkb.model.settings import Span
from graphkb.results import Count, Counts, Hits
from graphkb.service.steps import revision_dates, useful_step
from graphkb.store import finding
from graphkb.store.finding import Filter
from graphkb.store.history import Reader
from graphkb.store.kinship import Kinship


class Search(NamedTuple):
    """Terms are as the user typed them."""

    terms: Sequence[str]
    any_of: bool
    without: Sequence[str]
    below: bool
    faded: bool
    since: date
    until: date


def documents(reader: Reader, search: Search, offset: int, limit: int, progress: Progress) -> Hits:
    kin = Kinship(reader, reader.state.revision, faded=search.faded)

    def meant(spelling: str) -> set[str]:
        return kin.below([kin.id(spelling)]) if search.below else {kin.id(spelling)}

    named = list(map(meant, search.terms))
    groups = [set().union(*named)] if search.any_of else named
    excluded = sorted(set().union(*map(meant, search.without)))
    wanted = Filter(list(map(sorted, groups)), excluded, search.since, search.until)
    with ThreadPoolExecutor(1) as beside:
        coming = beside.submit(finding.page, kin, wanted, offset, limit)
        from graphkb.service.citing import Citer  # while the server searches

        total, versions = coming.result()
    if not versions:
        return Hits(total, offset, ())
    citer = Citer(reader, versions, progress)
    return Hits(total, offset, tuple(citer.hit(version, named) for version in versions))


def counts(
    reader: Reader, spelling: str, days: tuple[date, date], step: Span | None, members: bool,
    faded: bool,
) -> Counts:  # fmt: skip
    state = reader.state
    kin = Kinship(reader, state.revision, faded=faded)
    term = kin.id(spelling)
    first, last = max(days[0], state.first_published or date.max), reader.revision(None).as_of
    last = min(days[1], last)
    step = step or useful_step(first, last)
    ends = revision_dates(first, last, step) if first <= last else []
    starts = [first, *(end + timedelta(1) for end in ends[:-1])]

    def by_period(terms: Collection[str] | None) -> list[int]:
        sums = [0] * len(ends)
        for day, count in finding.daily(reader.tx, terms, first, last).items():
            sums[bisect_left(ends, day)] += count
        return sums

    children = {kin.names[c]: by_period(kin.below([c])) for c in kin.children[term] if members}
    names = sorted(children, key=lambda name: (-sum(children[name]), name))
    columns = by_period(kin.below([term])), by_period([term]), by_period(None)
    periods = (
        Count(starts[n], ends[n], whole, own, volume, {name: children[name][n] for name in names})
        for n, (whole, own, volume) in enumerate(zip(*columns, strict=True))
    )
    return Counts(kin.names[term], str(step), tuple(periods))
