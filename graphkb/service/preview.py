"""Tells what a run would do, by doing it in a transaction that is never committed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from graphkb.corpus import describe_file
from graphkb.errors import InputError
from graphkb.model import UNDATED, Document, Refusal
from graphkb.model.prose import plain_text
from graphkb.results import FileKind, Glimpse, Preview
from graphkb.service.inputs import Inputs
from graphkb.service.intake import Intake
from graphkb.store.catalog import State
from graphkb.store.database import Database
from graphkb.store.history import consistently

# One transaction has to hold all that is tried, so a large input is tried on a sample.
MOST_DOCUMENTS = 1000
MOST_CHARACTERS = 5_000_000
_SHOWN = 120  # characters at each end of a text


def preview(database: Database, before: State, inputs: Inputs, intake: Intake) -> Preview:
    diff = consistently(database, before.name, lambda reader: reader.diff(before.revision, None))
    return Preview(
        files=tuple(_kinds(inputs)),
        first=min(intake.days, default=None),
        last=max(intake.days, default=None),
        undated=sum("date" in refusal.cause for refusal in intake.refusals),
        tried=intake.wanted,
        changes=diff.changes,
    )


def _kinds(inputs: Inputs) -> Iterator[FileKind]:
    kinds: dict[tuple[str, tuple[tuple[str, str], ...]], list[int]] = defaultdict(list)
    for n, (path, options, _) in enumerate(inputs.files):
        try:
            found = describe_file(path, options)
        except InputError:
            continue  # it is among the refusals
        kinds[found.format, tuple(found.columns.items())].append(n)
    for (name, columns), files in kinds.items():
        records = chain.from_iterable(map(inputs.records, files))
        yield FileKind(name, dict(columns), len(files), *_looked_over(records))


def _looked_over(records: Iterable[Document | Refusal]) -> tuple[int, int, tuple[Glimpse, ...]]:
    """A misreading shows soonest in the shortest text or in the longest."""
    documents, without_text, shown = 0, 0, list[Document]()
    for record in records:
        if isinstance(record, Document):
            documents += 1
            without_text += not record.text.strip()
            first, shortest, longest = shown or [record] * 3
            shown = [first, min(shortest, record, key=_length), max(longest, record, key=_length)]
    return documents, without_text, tuple(map(_glimpse, dict.fromkeys(shown)))


def _length(document: Document) -> int:
    return len(document.text)


def _glimpse(document: Document) -> Glimpse:
    text = plain_text(document.text)
    shown = " ¶ ".join(" ".join(line.split()) for line in text.split("\n") if line.strip())
    if len(shown) > 2 * _SHOWN:
        shown = f"{shown[:_SHOWN]} … {shown[-_SHOWN:]}"
    published = None if document.published == UNDATED else document.published
    title = plain_text(document.title)
    return Glimpse(document.file, document.line, published, title, len(text), shown)
