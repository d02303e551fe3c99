"""A timeline as the compact JSON that `history.js` reads. Rows refer to others by index."""

import re
from collections.abc import Iterator, Sequence

from graphkb.language import spelling
from graphkb.model import Outside
from graphkb.model.bases import RULES
from graphkb.results import MOST_LEADERS, MOST_QUOTES, MOST_RELATED, Passage
from graphkb.store.timeline import Aside, Level, Remark, Timeline

_WEB = re.compile(r"https?://", re.IGNORECASE)

Row = tuple[object, ...]


def payload(timeline: Timeline) -> dict[str, object]:
    places = {term.id: place for place, term in enumerate(timeline.terms)}
    stops, quotes = timeline.stops, _Quotes()
    terms = []
    for term in timeline.terms:
        evidence, asides = {}, {}
        for span in sorted((*term.spans, *term.also), key=lambda span: span.start):
            if places[span.parent] not in evidence:
                remarks = timeline.remarks.get((term.id, span.parent), ())
                since = [stop for stop in stops if stop >= span.start]
                evidence[places[span.parent]] = list(quotes.through(remarks, since))
                if aside := timeline.asides.get((term.id, span.parent)):
                    asides[places[span.parent]] = quotes.beside(aside)
        spans, also = (
            [(places[span.parent], *span[1:]) for span in some] for some in (term.spans, term.also)
        )
        levels = list(map(_level, term.levels))
        decided = [(d.action, d.term, d.other, d.when[:10], d.why) for d in term.decisions]
        terms.append((term.name, term.aliases, levels, spans, evidence, asides, also, decided))
    return {
        "halfLife": timeline.half_life_days,
        "name": timeline.name,
        "spelling": spelling.tables(),
        "retired": [place for place, term in enumerate(timeline.terms) if term.retired],
        "mostLeaders": MOST_LEADERS,
        "mostRelated": MOST_RELATED,
        "rules": RULES,
        "revisions": [
            (r.number, str(r.as_of), r.documents, r.placed, r.unplaced) for r in timeline.revisions
        ],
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
        """Each revision at which an edge's evidence differs.

        With it go its size, the newest quotes, and whether any asserts the edge.
        """
        before: list[Remark] = []
        for stop in stops:
            known = [r for r in remarks if r.counts_at(stop)]
            if known != before:
                newest = [self._number(remark) for remark in _newest(known)]
                yield stop, len(known), newest, int(any(remark.asserts for remark in known))
            before = known

    def beside(self, aside: Aside) -> Row:
        """What WordNet says, and each related sentence with the revision from which it counts."""
        rows = [
            (
                start,
                passage.precision,
                passage.bearing,
                passage.names,
                passage.text,
                self._cite(passage, str(passage.published), None),
            )
            for start, passage in aside.passages
        ]
        return aside.wordnet, rows

    def _cite(self, said: Remark | Passage, published: str | None, outside: Outside | None) -> int:
        url = said.url if _WEB.match(said.url) else ""
        document = said.title or said.document, said.source, published, url, outside
        return self.documents.setdefault(document, len(self.documents))

    def _number(self, remark: Remark) -> int:
        cited = self._cite(remark, remark.published, remark.outside)
        quote = remark.date, remark.precision, remark.stance, remark.text, cited
        return self.quotes.setdefault(quote, len(self.quotes))


def _newest(remarks: Sequence[Remark]) -> list[Remark]:
    """Bulletins repeat themselves, so each wording is quoted once."""
    distinct: dict[str, Remark] = {}
    for remark in remarks:
        distinct.setdefault(remark.text, remark)
        if len(distinct) == MOST_QUOTES:
            break
    return list(distinct.values())
