"""Gives each sentence a date, and says where it came from (section 4.1)."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

from graphkb.language.sentences import Sentence, split_sentences
from graphkb.model import DateRule, Document, Precision
from graphkb.temporal.expressions import Expression, dates_within, find_dates
from graphkb.temporal.futurate import Dated
from graphkb.temporal.periods import Period, period_of
from graphkb.temporal.tense import Tense, settle


class SentenceDate(NamedTuple):
    """`date` is the day that the sentence's age counts from. A forecast's is after publication."""

    date: date
    precision: Precision
    origin: Literal["document", "sentence", "carried"]


class Timeline:
    """One text's date expressions and sentences. A caller who has the `sentences` may give them."""

    def __init__(
        self,
        text: str,
        document: Document,
        rule: DateRule = "default",
        sentences: Sequence[Sentence] = (),
    ) -> None:
        self._text, self.rule = text, rule
        self.own = SentenceDate(document.published, document.precision, "document")
        # All of a partial publication date is "now": nothing within it is a forecast.
        self._now = period_of(document.published, document.precision)
        self.sentences = sentences or list(split_sentences(text))
        self._searched: dict[int, list[Expression] | None] = {}  # by paragraph

    @cached_property
    def expressions(self) -> list[Expression]:
        return find_dates(self._text, self.own.date)

    def needs_tenses_of(self, index: int) -> list[int]:
        """The sentences whose tenses decide this one's date. Often there are none."""
        if self.rule != "default":
            return []
        run = list(self._back_to_a_date(index))
        return run if run and self._within(run[-1]) else []

    def settled(self, tenses: Mapping[int, Tense | Dated]) -> dict[int, Tense]:
        return {
            n: settle(tense, [e.period for e in self._within(n)], self._now)
            for n, tense in tenses.items()
        }

    def date_of(self, index: int, tenses: Mapping[int, Tense | Dated]) -> SentenceDate:
        if self.rule == "paper":
            return self._carried_forward(index)
        run = self.needs_tenses_of(index)
        if not run:
            return self.own
        named, tenses = self._within(run[-1]), self.settled({n: tenses[n] for n in run})
        ahead = [e.period for e in named if e.period.first > self._now.last]
        if len(run) == 1 and tenses[index] == "future" and ahead:
            return SentenceDate(ahead[0].first, ahead[0].precision, "sentence")
        behind = [e.period for e in named if e.period.first <= self._now.last]
        if not behind or any(e.since for e in named) or any(tenses[n] != "past" for n in run):
            return self.own
        return self._recalled(max(behind, key=lambda period: period.last), carried=len(run) > 1)

    def _recalled(self, period: Period, *, carried: bool) -> SentenceDate:
        """Age counts from the period's end: "in 2014", written that December, is not old."""
        day = min(period.last, self.own.date)
        return SentenceDate(day, period.precision, "carried" if carried else "sentence")

    def _carried_forward(self, index: int) -> SentenceDate:
        """As printed: a date holds until the next one, and stands for its period's first day."""
        for n in range(index, -1, -1):
            if named := self._within(n):
                first, _, precision = named[0].period
                first = min(first, self.own.date) if first <= self._now.last else first
                return SentenceDate(first, precision, "sentence" if n == index else "carried")
        return self.own

    def _back_to_a_date(self, index: int) -> Iterator[int]:
        for n in range(index, -1, -1):
            if self.sentences[n].paragraph != self.sentences[index].paragraph:
                return
            yield n
            if self._within(n):
                return

    def _within(self, index: int) -> list[Expression]:
        around = self._around(self.sentences[index].paragraph)
        start, end = (
            bisect_left(around, offset, key=lambda e: e.start)
            for offset in self.sentences[index][:2]
        )
        return around[start:end]

    def _around(self, paragraph: int) -> list[Expression]:
        """Few paragraphs hold evidence, so the whole text is searched only if it must be."""
        if paragraph not in self._searched and "expressions" not in vars(self):
            first, after = (
                bisect_left(self.sentences, n, key=lambda sentence: sentence.paragraph)
                for n in (paragraph, paragraph + 1)
            )
            span = self.sentences[first].start, self.sentences[after - 1].end
            self._searched[paragraph] = dates_within(self._text, self.own.date, *span)
        found = self._searched.get(paragraph)
        return self.expressions if found is None else found
