"""The documents that a build or an update is given, and how they are to be read."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Literal, TypedDict

from graphkb.corpus import ReadOptions, find_files, read_file
from graphkb.corpus.content import storable
from graphkb.model import UNDATED, Document, Refusal
from graphkb.model.progress import Progress
from graphkb.service.intake import Batch
from graphkb.service.parsing import parsed_ahead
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
    """`files` holds each file with the way to read it."""

    def __init__(
        self, given: Iterable[Input] | Input, options: Options, progress: Progress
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
        self.files = [
            file
            for items, reading in ((corpus, usual), (background, other))
            for file in find_files(
                [Path(i) for i in items if not isinstance(i, Document)], reading, progress
            )
        ]
        self._documents = [item for item in corpus if isinstance(item, Document)]
        self._documents += [_as_background(i) for i in background if isinstance(i, Document)]
        self._batches: list[Batch] = [partial(_read, *file) for file in self.files]

    def batches(self, workers: Workers) -> Iterator[Batch]:
        """One for each file, and one of the documents that were given as such."""
        files = [(path, partial(_read, path, options)) for path, options in self.files]
        for n, batch in enumerate(parsed_ahead(files, workers)):
            self._batches[n] = batch
            yield batch
        yield lambda: self._documents

    def records(self, file: int) -> Iterable[Document | Refusal]:
        """Those of one of the files, by its place among them."""
        return self._batches[file]()

    @property
    def size(self) -> int:
        """Roughly how much text there is, before any is read."""
        on_disk = sum(path.stat().st_size for path, _ in self.files if path.is_file())
        return on_disk + sum(len(document.text) for document in self._documents)


def _listed(given: Iterable[Input] | Input) -> list[Input]:
    return [given] if isinstance(given, str | os.PathLike | Document) else list(given)


def _read(path: Path, options: ReadOptions) -> Iterator[Document | Refusal]:
    for record in read_file(path, options):
        if options.background and isinstance(record, Document):
            record = _as_background(record, storable(path.name))
        yield record


def _as_background(document: Document, source: str = "") -> Document:
    precision = "undated" if document.published == UNDATED else document.precision
    return replace(
        document, source=document.source or source, precision=precision, outside="background"
    )
