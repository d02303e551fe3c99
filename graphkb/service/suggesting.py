"""Says what some documents could be a taxonomy of. It needs no server, and stores nothing."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Unpack

from graphkb.errors import InputError, UnfitCorpusError
from graphkb.model import Document, Refusal, Text, digest
from graphkb.model.progress import QUIET, Progress
from graphkb.results import Suggestion

if TYPE_CHECKING:
    from graphkb.service.inputs import Input, Options
    from graphkb.service.intake import Batch

_SAMPLE = 25_000_000  # characters


def roots(
    inputs: "Iterable[Input] | Input",
    *,
    limit: int = 10,
    progress: Progress = QUIET,
    refused: Callable[[Sequence[Refusal]], None] | None = None,
    **options: "Unpack[Options]",
) -> list[Suggestion]:
    """The classes with most members, the best first. Of a large corpus it reads a sample.

    `refused` is given the records that were not read, in place of a note about them.
    """
    from graphkb.service.extracting import tally_unread
    from graphkb.service.inputs import Inputs
    from graphkb.service.staging import fetch_models
    from graphkb.service.workers import Workers
    from graphkb.vocabulary.counts import summed
    from graphkb.vocabulary.discovery.classes import suggestions
    from graphkb.vocabulary.discovery.counting import require_english
    from graphkb.vocabulary.discovery.survey import Survey

    given = Inputs(inputs, options, progress)
    with closing(given.sources), Workers() as workers:
        sample, parts = _sample(given.batches(workers), progress, refused), []
        fetch_models(progress)
        with progress.task("Looking for classes", len(sample)) as advance:
            for keys, tables in workers.run(tally_unread, ((0, Text(d)) for d in sample)):
                parts.append(tables)
                advance(len(keys))
    require_english(tables := summed(parts))
    if found := suggestions(Survey(tables), limit):
        return found
    raise UnfitCorpusError(
        f"In {len(sample):,} documents, no sentence names a kind of anything. Add documents, or "
        "build with --root and --terms."
    )


def _sample(
    batches: Iterable["Batch"],
    progress: Progress,
    refused: Callable[[Sequence[Refusal]], None] | None,
) -> Sequence[Document]:
    """Those with the highest hashes, so that neither order nor copies matter."""
    kept, hashes, size, refusals = dict[str, Document](), list[str](), 0, list[Refusal]()
    for record in (record for batch in batches for record in batch()):
        if isinstance(record, Refusal):
            refusals.append(record)
        elif not record.outside and (key := digest(record.full_text)) not in kept:
            kept[key], size = record, size + len(record.text)
            heapq.heappush(hashes, key)
            while size - len(kept[hashes[0]].text) >= _SAMPLE:
                size -= len(kept.pop(heapq.heappop(hashes)).text)
    if refused:
        refused(refusals)
    if not kept:
        raise InputError(
            f"No document could be read: {refusals[0] if refusals else 'no file holds one'}"
        )
    if refusals and not refused:
        progress.note(f"{len(refusals):,} records were not read, such as {refusals[0]}")
    return list(kept.values())
