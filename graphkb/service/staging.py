"""Reads documents and stores them in batches, ahead of the revisions that count them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice

from graphkb.induction.weights import needs_contexts
from graphkb.model import Document, Text
from graphkb.model.progress import Progress
from graphkb.reading.annotation import EXTRACTOR_VERSION
from graphkb.runtime.parser import parser_path
from graphkb.runtime.wordnet import wordnet_path
from graphkb.service.ahead import ahead
from graphkb.service.extracting import Reading
from graphkb.service.tallies import Tallies
from graphkb.service.workers import Workers
from graphkb.store import catalog, documents, terms
from graphkb.store.catalog import State
from graphkb.store.database import Database, Row, Transaction
from graphkb.store.documents import TEXTS_AT_ONCE
from graphkb.vocabulary.findings import Finder
from graphkb.vocabulary.preparation import fingerprint

_AT_ONCE = 4  # batches. Each commit starts a piece of the index of words, which is merged later
_AHEAD = 16  # batches that may wait to be stored


def stage(
    database: Database,
    state: State,
    incoming: Iterable[tuple[documents.Identity, Document]],
    total: int,
    workers: Workers,
    progress: Progress,
    tallies: Tallies,
    stored: Callable[[int], None] = lambda _: None,
) -> None:
    """After each commit, `stored` is told how many are in. The workers read on meanwhile."""
    if not total:
        return
    fetch_models(progress)
    reading, settings = Reading(whole=True, ends=tallies.ends), state.settings
    if not settings.discover:
        entries = database.read(terms.read, **state.scope).current
        finder = Finder(entries, settings, needs_contexts(settings, state.weights))
        reading = Reading(False, finder, fingerprint(entries))
    texts, done = (((who, document), Text(document)) for who, document in incoming), 0
    with (
        progress.task("Extracting evidence", total) as advance,
        ahead(workers.run_between(reading, texts), _AHEAD) as results,
    ):
        while some := list(islice(results, _AT_ONCE)):
            batch = []
            for keys, read in some:
                batch += [(*key, row) for key, row in zip(keys, read.rows, strict=True)]
                own = {who.version: d.published for who, d in keys if not d.outside}
                tallies.add(own, read.tallies)
            catalog.locked(database, state, partial(_store, batch))
            advance(len(batch))
            stored(done := done + len(batch))


def _store(
    batch: Sequence[tuple[documents.Identity, Document, Row]], tx: Transaction, now: State
) -> None:
    documents.stage(tx, batch)
    catalog.change(tx, intakes=now.intakes + 1)


def catch_up(database: Database, state: State, workers: Workers, progress: Progress) -> None:
    """Read the stored documents that this extractor has not: after an upgrade, or for a rebuild."""
    if state.extractor_version == EXTRACTOR_VERSION and state.revision:
        return
    unread = partial(
        documents.versions, statuses=["waiting", "counted"], not_read_with=EXTRACTOR_VERSION
    )
    versions = database.read(unread, **state.scope)
    if versions and state.revision:
        progress.note(
            f"This graphkb reads text better than the one that built {state.name!r}, so it reads "
            "the stored documents once more. Recorded revisions stay as they are."
        )
    fetch_models(progress)
    pages = (versions[at : at + TEXTS_AT_ONCE] for at in range(0, len(versions), TEXTS_AT_ONCE))
    texts = (
        pair
        for page in pages
        for pair in database.read(partial(documents.texts, versions=page), **state.scope).items()
    )
    with progress.task("Reading the stored documents", len(versions)) as advance:
        for keys, (rows, _) in workers.run(Reading(state.settings.discover), texts):
            read = {key: {"leads": None} | row for key, row in zip(keys, rows, strict=True)}
            catalog.locked(database, state, partial(_store_again, read))
            advance(len(keys))


def _store_again(read: dict[str, Row], tx: Transaction, _: State) -> None:
    """A document that was withdrawn meanwhile must not get its words back."""
    current = documents.current_among(tx, list(read))
    documents.change(tx, {version: read[version] for version in current})


def fetch_models(progress: Progress) -> None:
    """Here, since a worker cannot show a download."""
    parser_path(progress)
    wordnet_path(progress)
