"""Takes documents back, and erases them if asked to."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from graphkb.errors import InputError, NotFoundError
from graphkb.model.progress import Progress
from graphkb.results import Retraction
from graphkb.runtime.server import managed_server
from graphkb.service.deciding import ready, refresh
from graphkb.store import catalog, documents, purging, sources, succession
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction
from graphkb.store.history import consistently


def retract(
    database: Database, name: str, ids: Sequence[str], source: str | None, progress: Progress,
    *, purge: bool, undo: bool,
) -> Retraction:  # fmt: skip
    if not ids and source is None:
        raise InputError("Name the documents to retract, by their ids or with --source.")
    if purge and undo:
        raise InputError("--purge erases documents, and --undo lets them back. Give one of them.")
    state = ready(database, name)

    def mark(tx: Transaction, now: State) -> list[str]:
        slots = _slots(tx, ids, source)
        documents.mark_retracted(tx, slots, not undo)
        if undo:
            sources.unsee(tx)
        catalog.change(tx, intakes=now.intakes + 1)
        if purge and now.settings.discover:  # count anew, so that no phrase of theirs is left
            catalog.change(tx, extractor_version=0, revised_with=-1)
        return slots

    slots = catalog.locked(database, state, mark)
    diff = refresh(database, state, progress)
    if not purge:
        return Retraction(len(slots), diff)
    with progress.task("Erasing the documents"):  # only now: taking one out needs its findings
        purging.purge(database, state, slots)
        succession.drop_leftovers(database, name)
    diff = consistently(database, name, lambda reader: reader.diff(state.revision, None))
    return Retraction(len(slots), diff, _scrub(database, progress))


def _scrub(database: Database, progress: Progress) -> bool:
    server = managed_server(database.connection)
    if server:
        server.scrub(partial(purging.fill_the_log, database), progress)
        database.write(lambda tx: tx.run("update/await_indexes"))
    beyond = "" if server else "this server's transaction logs, indexes and freed space, "
    progress.note(
        f"A purge does not reach {beyond}your input files, earlier backups, exports and reports, "
        "decisions that name a term, other taxonomies, or freed space on the disk."
    )
    return server is not None


def _slots(tx: Transaction, ids: Sequence[str], source: str | None) -> list[str]:
    found = documents.named(tx, ids, source)
    owners = defaultdict(set)
    for document, its_source, _ in found:
        owners[document].add(its_source)
    missing = [f"has the id {wanted!r}" for wanted in ids if wanted not in owners]
    if missing or not found:
        what = missing[0] if missing else f"is from {source!r}"
        raise NotFoundError(
            f"No document {what}, so nothing was done. `why --json` shows ids and sources."
        )
    for document in (wanted for wanted in ids if len(owners[wanted]) > 1):
        names = " and ".join(map(repr, sorted(owners[document])))
        raise InputError(f"The sources {names} each have a document {document!r}. Add --source.")
    return sorted({slot for _, _, slot in found})
