"""A timeline as the compact JSON that `scripts/model.js` reads. Rows refer to others by index."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from graphkb.store.timeline import Level, Remark, Timeline
from graphkb.temporal.periods import label

MOST_QUOTES = 5

_WEB = re.compile(r"https?://", re.IGNORECASE)

Row = tuple[object, ...]


def payload(timeline: Timeline) -> dict[str, object]:
    places = {term.id: place for place, term in enumerate(timeline.terms)}
    stops = sorted({revision.as_of: revision.number for revision in timeline.revisions}.values())
    quotes = _Quotes()
    terms = []
    for term in timeline.terms:
        evidence = {}
        for span in term.spans:
            if places[span.parent] not in evidence:
                remarks = timeline.remarks.get((term.id, span.parent), ())
                since = [stop for stop in stops if stop >= span.start]
                evidence[places[span.parent]] = list(quotes.through(remarks, since))
        spans = [(places[span.parent], *span[1:]) for span in term.spans]
        terms.append((term.name, term.aliases, list(map(_level, term.levels)), spans, evidence))
    return {
        "halfLife": timeline.half_life_days,
        "mostQuotes": MOST_QUOTES,
        "revisions": [(r.number, str(r.as_of), r.documents) for r in timeline.revisions],
        "terms": terms,
        "quotes": list(quotes.quotes),
        "documents": list(quotes.documents),
    }


def _level(level: Level) -> Row:
    confidence = None if level.confidence is None else round(level.confidence, 3)
    return level.revision, level.status, float(f"{level.weight:.6g}"), confidence, level.basis


class _Quotes:
    """Numbers the quotes that some date shows, and their documents. The rest are left out."""

    def __init__(self) -> None:
        self.quotes: dict[Row, int] = {}
        self.documents: dict[Row, int] = {}

    def through(self, remarks: Sequence[Remark], stops: Sequence[int]) -> Iterator[Row]:
        """Each revision at which an edge's evidence differs, its size, and the newest quotes."""
        before: list[Remark] = []
        for stop in stops:
            known = [r for r in remarks if r.start <= stop and (r.end is None or stop < r.end)]
            if known != before:
                yield stop, len(known), [self._number(remark) for remark in _newest(known)]
            before = known

    def _number(self, remark: Remark) -> int:
        url = remark.url if _WEB.match(remark.url) else ""
        document = (
            remark.title or remark.document,
            remark.source,
            remark.published,
            url,
            remark.outside,
        )
        cited = self.documents.setdefault(document, len(self.documents))
        when = (
            label(date.fromisoformat(remark.date), remark.precision) if remark.date else "undated"
        )
        return self.quotes.setdefault((when, remark.stance, remark.text, cited), len(self.quotes))


def _newest(remarks: Sequence[Remark]) -> list[Remark]:
    """Bulletins repeat themselves, so each wording is quoted once."""
    distinct: dict[str, Remark] = {}
    for remark in remarks:
        distinct.setdefault(remark.text, remark)
        if len(distinct) == MOST_QUOTES:
            break
    return list(distinct.values())
