"""A whole document's dates, as `graphkb dates` shows them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from graphkb.corpus import ReadOptions, find_files, read_file
from graphkb.model import DateRule, Document, Precision, Refusal
from graphkb.model.progress import QUIET, Progress
from graphkb.model.prose import aligned_text
from graphkb.temporal.dating import Timeline
from graphkb.temporal.tense import Tense, tenses_of


@dataclass(frozen=True)
class FoundDate:
    """Offsets index the document's text. `date` is the first day of the period named."""

    start: int
    end: int
    text: str
    value: str
    last: date
    date: date
    precision: Precision


@dataclass(frozen=True)
class DatedSentence:
    """`tense` is given where it had a say in the date."""

    start: int
    end: int
    text: str
    date: date
    precision: Precision
    origin: str
    tense: Tense | None
    forecast: bool


@dataclass(frozen=True)
class DatedDocument:
    id: str
    published: date
    dates: tuple[FoundDate, ...]
    sentences: tuple[DatedSentence, ...]


def date_documents(
    paths: Iterable[Path],
    rule: DateRule = "default",
    options: ReadOptions | None = None,
    progress: Progress = QUIET,
) -> Iterator[DatedDocument | Refusal]:
    for path, reading in find_files(paths, options or ReadOptions(), progress):
        for record in read_file(path, reading):
            yield record if isinstance(record, Refusal) else date_document(record, rule, progress)


def date_document(
    document: Document, rule: DateRule = "default", progress: Progress = QUIET
) -> DatedDocument:
    text, timeline = document.text, Timeline(aligned_text(document.text), document, rule)
    texts = [text[start:end] for start, end, _ in timeline.sentences]
    needed = sorted({k for n in range(len(texts)) for k in timeline.needs_tenses_of(n)})
    found = tenses_of([texts[n] for n in needed], progress)
    tenses = timeline.settled(dict(zip(needed, found, strict=True)))
    sentences = []
    for n, (start, end, _) in enumerate(timeline.sentences):
        when = timeline.date_of(n, tenses)
        forecast = when.date > document.published
        sentences.append(DatedSentence(start, end, texts[n], *when, tenses.get(n), forecast))
    dates = (
        FoundDate(start, end, text[start:end], str(p), p.last, p.first, p.precision)
        for start, end, p, _ in timeline.expressions
    )
    return DatedDocument(document.label, document.published, tuple(dates), tuple(sentences))
