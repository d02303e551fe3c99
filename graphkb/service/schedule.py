"""The revisions of one run. Each is recorded as soon as all its documents are stored."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from itertools import accumulate

from graphkb.induction.tree import FADES_AFTER
from graphkb.model.progress import Progress
from graphkb.model.settings import Span
from graphkb.service.steps import revision_dates, useful_step
from graphkb.store import documents
from graphkb.store.catalog import State
from graphkb.store.database import Database


@dataclass(frozen=True)
class Planner:
    """A `dry` run has only the last revision."""

    database: Database
    progress: Progress
    today: date
    as_of: date | None
    dry: bool

    def days(self, state: State, step: Span | None, coming: Sequence[date] = ()) -> list[date]:
        """For the documents that wait or are `coming`. One from the future waits for its day."""
        until = self.as_of or self.today + timedelta(1)
        pending = self.database.read(partial(documents.pending, until=until), **state.scope)
        known = list(filter(None, (pending.first, pending.last, *coming)))
        newest = max((day for day in known if day <= until), default=None)
        last = self.as_of or max(filter(None, (newest, state.as_of)), default=self.today)
        self._warn_of_silence(state, newest, last)
        first = min(filter(None, (*known, state.first_published, last)))
        start = state.as_of + timedelta(1) if state.as_of else first
        return [last] if self.dry else revision_dates(start, last, step or useful_step(first, last))

    def _warn_of_silence(self, state: State, arriving: date | None, as_of: date) -> None:
        newest = max(filter(None, (arriving, state.last_published)), default=as_of)
        half_life = state.settings.half_life_days
        if half_life and (silence := (as_of - newest).days / half_life) >= FADES_AFTER - 1:
            self.progress.note(
                f"No document is newer than {newest}, which is {silence:.1f} half-lives before "
                f"{as_of}. After {FADES_AFTER}, every term has faded: check the feed. If the "
                "date is wrong, `graphkb rebuild --as-of DATE` goes back."
            )


class Schedule:
    """`coming` are the dates of the documents that are yet to be stored, in that order."""

    def __init__(
        self, days: Sequence[date], revise: Callable[[date], bool], coming: Sequence[date] = ()
    ) -> None:
        self._days, self._revise = deque(days), revise
        self._oldest_left = [*accumulate(reversed(coming), min)][::-1]
        self.last, self.recorded = days[-1], 0

    def go_on(self, stored: int) -> None:
        """Record the revisions before the oldest document that is still to come, but the last."""
        oldest = min(self._oldest_left[stored : stored + 1], default=date.min)
        while len(self._days) > 1 and self._days[0] < oldest:
            self.recorded += self._revise(self._days.popleft())

    def finish(self, progress: Progress) -> None:
        with progress.task("Recording revisions", len(self._days)) as advance:
            while self._days:
                self.recorded += self._revise(self._days.popleft())
                advance(1)
