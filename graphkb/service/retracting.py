"""Takes documents back, and erases them if asked to."""

from collections import defaultdict
from collections.abc import Sequence

from graphkb.errors import InputError, NotFoundError
from graphkb.model.progress import Progress
from graphkb.results import Retraction
from graphkb.service.deciding import ready, refresh
from graphkb.store import catalog, documents, succession
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction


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
        catalog.change(tx, intakes=now.intakes + 1)
        return slots

    slots = catalog.locked(database, state, mark)
    diff = refresh(database, state, progress)
    if purge:  # only now, since taking a document out needs its findings
        catalog.locked(database, state, lambda tx, _: documents.purge(tx, slots))
        succession.drop_leftovers(database, name)
    return Retraction(len(slots), diff)


def _slots(tx: Transaction, ids: Sequence[str], source: str | None) -> list[str]:
    found = documents.named(tx, ids, source)
    sources = defaultdict(set)
    for document, its_source, _ in found:
        sources[document].add(its_source)
    missing = [f"has the id {wanted!r}" for wanted in ids if wanted not in sources]
    if missing or not found:
        what = missing[0] if missing else f"is from {source!r}"
        raise NotFoundError(
            f"No document {what}, so nothing was done. `why --json` shows ids and sources."
        )
    for document in (wanted for wanted in ids if len(sources[wanted]) > 1):
        names = " and ".join(map(repr, sorted(sources[document])))
        raise InputError(f"The sources {names} each have a document {document!r}. Add --source.")
    return sorted({slot for _, _, slot in found})
