"""Reads incoming documents and stores them in batches, ahead of the revisions that count them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from graphkb.errors import BusyError
from graphkb.model import Document, Lead
from graphkb.model.progress import Progress
from graphkb.runtime.parser import parser_path
from graphkb.service.workers import Work, Workers
from graphkb.store import catalog, documents, terms
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction
from graphkb.vocabulary.discovery.leads import find_leads
from graphkb.vocabulary.extraction import Extractor


def stage(
    database: Database,
    state: State,
    incoming: Iterable[tuple[documents.Identity, Document]],
    total: int,
    workers: Workers,
    progress: Progress,
) -> None:
    if not total:
        return
    work: Work[documents.Read] = (
        lead_finder(progress)
        if state.settings.discover
        else extractor_of(database, state, progress)
    )
    with progress.task("Extracting evidence", total) as advance:
        for batch in workers.read_all(work, incoming):
            catalog.locked(database, state, partial(_store, state, batch))
            advance(len(batch))


def _store(
    read_with: State,
    batch: Sequence[tuple[documents.Identity, Document, documents.Read]],
    tx: Transaction,
    now: State,
) -> None:
    if not now.settings.discover:  # leads do not depend on the terms
        _require_same_terms(read_with, now)
    documents.stage(tx, batch)
    corpus = any(not document.outside for _, document, _ in batch)
    catalog.change(
        tx,
        intakes=now.intakes + 1,
        undiscovered=now.undiscovered or (now.settings.discover and corpus),
        unread=now.unread or bool(now.settings.discover and now.found),
    )


def lead_finder(progress: Progress) -> Work[list[Lead]]:
    parser_path(progress)  # fetched here, since a worker cannot show a download
    return find_leads


def extractor_of(database: Database, state: State, progress: Progress) -> Extractor:
    parser_path(progress)  # as above
    return Extractor(database.read(terms.entries, **state.scope), state.settings)


def with_these_terms(
    database: Database, state: State, write: Callable[[Transaction], None]
) -> None:
    def checked(tx: Transaction, now: State) -> None:
        _require_same_terms(state, now)
        write(tx)

    catalog.locked(database, state, checked)


def _require_same_terms(read_with: State, now: State) -> None:
    """What was read with one vocabulary must not be stored under another."""
    if now.vocabulary != read_with.vocabulary:
        raise BusyError("Another run changed this taxonomy's terms. Run this again.")
