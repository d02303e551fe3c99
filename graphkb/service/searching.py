"""Asks the web about a finished revision's weakest edges, and stores the snippets."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import islice

from graphkb.corpus.searxng import SearchStopped, SearXNG
from graphkb.induction.queries import Query, Questioner
from graphkb.language.lexicon import load_lexicon
from graphkb.model import Document
from graphkb.model.progress import QUIET, Progress
from graphkb.model.settings import Search
from graphkb.results import Searched
from graphkb.service.intake import identify
from graphkb.service.staging import stage
from graphkb.service.tallies import Tallies
from graphkb.service.workers import Workers
from graphkb.store import catalog, documents, searches
from graphkb.store import ledger as ledgers
from graphkb.store.database import Database
from graphkb.store.history import Reader, consistently

_STORED_EVERY = 10  # queries, so that a killed run has little to ask again


class Searcher:
    def __init__(
        self, database: Database, name: str, search: Search, today: date, progress: Progress
    ) -> None:
        self._database, self._search, self._today = database, search, today
        self._progress = progress
        self._state, queries = consistently(database, name, lambda r: (r.state, self._unasked(r)))
        terms = {term for query in queries for term in query.terms}
        self.plan = Searched(search.host, tuple(sorted(terms)), tuple(q.text for q in queries))

    def _unasked(self, reader: Reader) -> list[Query]:
        """As many as the budget could pay for."""
        ledger, lexicon = ledgers.read(reader.tx, reader.state), load_lexicon(self._progress)
        scores = {pair: score.confidence for pair, score in ledger.scores.items()}
        questioner = Questioner(ledger, scores, reader.state.settings, lexicon.present_tense)
        known = {row["query"] for row in searches.answered(reader.tx)}

        def fresh() -> Iterator[Query]:
            for query in questioner.queries(reader.tree(None)):
                if query.text not in known:
                    known.add(query.text)
                    yield query

        return list(islice(fresh(), self._search.budget))

    def run(self) -> Searched:
        """What goes wrong out there is told in a note and in the result, and never raised."""
        if not (queries := self.plan.queries):
            return self.plan
        self._progress.note(
            f"These terms are about to be sent to {self.plan.host}, and from there to its search "
            f"engines: {', '.join(self.plan.terms)}."
        )
        engine, answered, snippets = SearXNG(self._search, self._today), 0, 0
        with self._progress.task("Searching the web", len(queries)) as advance:
            replies = _replies(engine, queries)
            while batch := dict(islice(replies, _STORED_EVERY)):
                answers = {query: found for query, found in batch.items() if found is not None}
                answered, snippets = answered + len(answers), snippets + self._store(answers)
                advance(len(batch))
        if fault := engine.fault:
            self._progress.note(
                f"The search at {self.plan.host} failed: {fault}. The taxonomy is whole, and the "
                "next search asks what was not answered."
            )
        return replace(
            self.plan, requests=engine.requests, answered=answered, snippets=snippets, fault=fault
        )

    def _store(self, answers: dict[str, list[Document]]) -> int:
        """A snippet that was found before keeps its date, and one that was retracted stays out."""
        database, state = self._database, self._state
        found = {(who := identify(d)).slot: (who, d) for each in answers.values() for d in each}
        look_up = partial(documents.look_up, identities=[who for who, _ in found.values()])
        stored = database.read(look_up, **state.scope)
        new = [pair for pair, known in zip(found.values(), stored, strict=True) if not any(known)]
        with Workers() as workers:
            stage(database, state, new, len(new), workers, QUIET, Tallies())
        counts = {query: len(each) for query, each in answers.items()}
        catalog.locked(database, state, lambda tx, _: searches.record(tx, counts, self._today))
        return len(new)


def _replies(
    engine: SearXNG, queries: Sequence[str]
) -> Iterator[tuple[str, list[Document] | None]]:
    with suppress(SearchStopped):
        for query in queries:
            yield query, engine.ask(query)
