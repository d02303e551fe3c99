"""The documents that a build or an update is given, and how they are to be read."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Literal, TypedDict

from graphkb.corpus import ReadOptions, read_file
from graphkb.corpus.content import storable
from graphkb.corpus.records import host, within_limit
from graphkb.model import UNDATED, Document, Refusal
from graphkb.model.progress import Progress
from graphkb.model.sources import Origin, is_address
from graphkb.service.intake import Batch
from graphkb.service.parsing import parsed_ahead
from graphkb.service.sources import File, Sources
from graphkb.service.workers import Workers

Input = str | os.PathLike[str] | Document
Day = date  # the key of that name hides the type


class Options(TypedDict, total=False):
    """The keyword arguments that a build and an update share. docs/commands.md explains them."""

    background: Iterable[Input] | Input
    as_of: Day | None
    source: str | None
    date_order: Literal["dmy", "mdy"] | None
    date: str | None
    columns: Mapping[str, str]
    corrections: bool
    search: str | None
    search_budget: int
    search_rate: float
    scheduler: str | None
    dry_run: bool


class Inputs:
    """With `remembered` sources, what is new in them is read in place of anything `given`."""

    def __init__(
        self,
        given: Iterable[Input] | Input,
        options: Options,
        progress: Progress,
        remembered: Sequence[Origin] = (),
    ) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        corpus, background = _listed(given), _listed(options.get("background", ()))
        self.has_corpus, self.corrections = bool(corpus), options.get("corrections", False)
        order = options.get("date_order")
        usual = ReadOptions(
            options.get("source"), order, options.get("date"), options.get("columns", {})
        )
        # A source, a date or a column that is named for the corpus is not the glossary's.
        other = replace(ReadOptions(date_order=order) if corpus else usual, background=True)
        self.sources = Sources(progress)
        for items, reading in ((corpus, usual), (background, other)):
            self.sources.add_named((i for i in items if not isinstance(i, Document)), reading)
        self.sources.add_remembered(remembered, usual)
        self.files = self.sources.files
        self._documents = [item for item in corpus if isinstance(item, Document)]
        self._documents += [_as_background(i) for i in background if isinstance(i, Document)]
        self._batches: list[Batch] = [partial(_read, file) for file in self.files]

    def batches(self, workers: Workers) -> Iterator[Batch]:
        """One for each file, one of the feeds that failed, and one of the documents given."""
        files = [(file.path, partial(_read, file)) for file in self.files]
        for n, batch in enumerate(parsed_ahead(files, workers)):
            self._batches[n] = batch
            yield batch
        yield lambda: self.sources.failures
        yield lambda: map(within_limit, self._documents)

    def records(self, file: int) -> Iterable[Document | Refusal]:
        """Those of one of the files, by its place among them."""
        return self._batches[file]()

    @property
    def size(self) -> int:
        """Roughly how much text there is, before any is read."""
        on_disk = sum(path.stat().st_size for path, *_ in self.files if path.is_file())
        return on_disk + sum(len(document.text) for document in self._documents)


def _listed(given: Iterable[Input] | Input) -> list[Input]:
    return [given] if isinstance(given, str | os.PathLike | Document) else list(given)


def _read(file: File) -> Iterator[Document | Refusal]:
    source = host(file.name) if is_address(file.name) else storable(file.path.name)
    for record in read_file(file.path, file.options):
        if file.name != str(file.path):
            record = replace(record, file=file.name)
        if file.options.background and isinstance(record, Document):
            record = _as_background(record, source)
        yield record


def _as_background(document: Document, source: str = "") -> Document:
    precision = "undated" if document.published == UNDATED else document.precision
    return replace(
        document, source=document.source or source, precision=precision, outside="background"
    )
