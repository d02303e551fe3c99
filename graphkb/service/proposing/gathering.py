"""Gathers the proposals of all kinds. Nothing is written."""

from graphkb.errors import InputError
from graphkb.model.progress import Progress
from graphkb.results import Proposals
from graphkb.service.proposing.additions import Additions
from graphkb.service.proposing.kept import Kept
from graphkb.service.proposing.moves import moves
from graphkb.service.proposing.quiet import gone_quiet
from graphkb.service.proposing.quoting import quoted
from graphkb.service.workers import Workers
from graphkb.store import ledger as ledgers
from graphkb.store import turnover
from graphkb.store.history import Reader


def propose(reader: Reader, progress: Progress) -> Proposals:
    tx, state, revision = reader.tx, reader.state, reader.revision(None)
    kept = Kept(tx, state)
    if state.settings.discover and not kept.listed[1:]:
        raise InputError(
            f"{state.name!r} takes all its terms from the documents, so it has nothing to propose. "
            "`graphkb review` lists what needs a look. To keep a taxonomy of your own, build "
            "one with --from or --terms."
        )
    filed, ledger = [d for d in turnover.counted(tx) if not d.outside], ledgers.read(tx, state)
    if not filed:
        raise InputError(f"{state.name!r} has no documents yet. Add some with `graphkb update`.")
    drafts, quiet = list(moves(kept, ledger, filed)), list(gone_quiet(kept, ledger, filed))
    with Workers() as workers:
        additions = Additions(kept, filed, workers, progress)
        drafts += [*additions.aliases(), *additions.terms(ledger, revision.as_of)]
    # A term that is to get a child or another name may not be quiet at all.
    busy = {name for d in drafts for name in (d.proposal.term, d.proposal.parent)}
    drafts += [draft for draft in quiet if draft.proposal.term not in busy]
    with progress.task("Choosing quotes"):
        found = quoted(tx, drafts)
    found.sort(key=lambda p: (-p.score, -p.documents, p.term, p.id))
    return Proposals(state.name, revision.as_of, revision.number, tuple(found))
