"""What a term's page shows."""

from graphkb.model.progress import Progress
from graphkb.results import (
    MOST_LEADERS,
    MOST_QUOTES,
    Grounds,
    Leader,
    Leaders,
    Moment,
    Quote,
    Rival,
    TermPage,
)
from graphkb.store.history import Reader


def term_page(reader: Reader, spelling: str, moment: Moment) -> TermPage:
    term, revision = reader.page_of(spelling), reader.revision(moment)
    now = reader.standing(term, revision) or {}
    return TermPage(
        revision.number,
        revision.as_of,
        term,
        tuple(sorted(set(reader.named(term)[0]["aliases"]) - {term})),
        now.get("status", "absent"),
        tuple(reader.tx.rows("read/path_at", term=term, revision=revision.number)),
        now.get("weight", 0.0),
        now.get("confidence"),
        now.get("basis"),
        tuple(Rival(**rival) for rival in now.get("runners_up") or ()),
        reader.decisions(term),
        reader.history_of(term),
    )


def grounds(reader: Reader, term: str, parent: str, moment: Moment, progress: Progress) -> Grounds:
    term, parent, revision = reader.page_of(term), reader.page_of(parent), reader.revision(moment)
    quotes, distinct = reader.quotes(term, parent, revision), dict[str, Quote]()
    for quote in quotes:  # bulletins repeat themselves
        distinct.setdefault(quote.text, quote)
    said = revision.number, revision.as_of, len(quotes), tuple(distinct.values())[:MOST_QUOTES]
    if any(quote.asserts for quote in quotes):
        return Grounds(*said)
    if (why := reader.explain(term, revision)).parent != parent:
        return Grounds(*said)
    from graphkb.service.explaining import with_related

    why = with_related(reader, why, revision.number, progress)
    return Grounds(*said, why.rule, why.wordnet, why.related)


def leaders(reader: Reader, spelling: str) -> Leaders:
    term, last, stops = reader.page_of(spelling), reader.revision(None), reader.stops()

    def read() -> tuple[Leader, ...]:
        rows = reader.tx.rows(
            "read/leaders",
            term=term,
            stops=[[stop.number, stop.as_of] for stop in stops],
            half_life=reader.state.settings.half_life_days,
            most=MOST_LEADERS,
        )
        numbers = [stop.number for stop in stops]
        return tuple(Leader(name, tuple(map(dict(ranks).get, numbers))) for name, ranks in rows)

    return Leaders(last.number, last.as_of, reader.kept(("leaders", term), read, size=0))
