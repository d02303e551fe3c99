"""The documents that a build or an update is given, and how they are to be read."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Literal, TypedDict

from graphkb.corpus import ReadOptions, find_files, read_file
from graphkb.model import Document
from graphkb.pipeline.intake import Batch
from graphkb.progress import Progress

Input = str | os.PathLike[str] | Document


class Reading(TypedDict, total=False):
    """The keyword arguments that say how files are read. docs/input.md explains them."""

    source: str | None
    date_order: Literal["dmy", "mdy"] | None
    date: str | None
    columns: Mapping[str, str]
    corrections: bool


class Inputs:
    def __init__(
        self, given: Iterable[Input] | Input, reading: Reading, progress: Progress
    ) -> None:
        if unknown := reading.keys() - Reading.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        items = [given] if isinstance(given, str | os.PathLike | Document) else list(given)
        self.any_given = bool(items)
        self.corrections = reading.get("corrections", False)
        self.options = ReadOptions(
            reading.get("source"),
            reading.get("date_order"),
            reading.get("date"),
            reading.get("columns", {}),
        )
        self.files = find_files([Path(i) for i in items if not isinstance(i, Document)], progress)
        self._documents = [item for item in items if isinstance(item, Document)]

    def batches(self) -> list[Batch]:
        files: list[Batch] = [partial(read_file, path, self.options) for path in self.files]
        return [*files, lambda: self._documents]

    @property
    def size(self) -> int:
        """Roughly how much text there is, before any is read."""
        on_disk = sum(path.stat().st_size for path in self.files if path.is_file())
        return on_disk + sum(len(document.text) for document in self._documents)
