"""Tells what a run would do, by doing it in a transaction that is never committed."""

from collections import Counter

from graphkb.corpus import describe_file
from graphkb.errors import InputError
from graphkb.results import FileKind, Preview
from graphkb.service.inputs import Inputs
from graphkb.service.intake import Intake
from graphkb.store.catalog import State
from graphkb.store.database import Database
from graphkb.store.history import consistently

# One transaction has to hold all that is tried, so a large input is tried on a sample.
MOST_DOCUMENTS = 1000
MOST_CHARACTERS = 5_000_000


def preview(database: Database, before: State, inputs: Inputs, intake: Intake) -> Preview:
    kinds: Counter[tuple[str, tuple[tuple[str, str], ...]]] = Counter()
    for path, options in inputs.files:
        try:
            found = describe_file(path, options)
        except InputError:
            continue  # it is among the refusals
        kinds[found.format, tuple(found.columns.items())] += 1
    diff = consistently(database, before.name, lambda reader: reader.diff(before.revision, None))
    return Preview(
        files=tuple(FileKind(name, dict(columns), n) for (name, columns), n in kinds.items()),
        first=min(intake.days, default=None),
        last=max(intake.days, default=None),
        undated=sum("date" in refusal.cause for refusal in intake.refusals),
        tried=intake.wanted,
        changes=diff.changes,
    )
