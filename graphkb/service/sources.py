"""Finds the files of a run: all of those that were named, or what is new in remembered places."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from graphkb.corpus import ReadOptions, find_files
from graphkb.model import Refusal, digest
from graphkb.model.progress import Progress
from graphkb.model.sources import SENT, Origin, Sent, is_address
from graphkb.output.terminal import counted, first_few


class File(NamedTuple):
    """`name` is what documents and refusals call it: its path, or where it came from."""

    path: Path
    options: ReadOptions
    name: str


class Sources:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self.files: list[File] = []
        self.failures: list[Refusal] = []
        self._origins: dict[Path | str, Origin] = {}
        self._stamps: dict[Path | str, dict[str, str]] = {}  # of each place's files, by name
        self._skipped: dict[str, bool] = {}  # by stamp: whether the file was taken whole
        self._claimed: set[tuple[bool, str]] = set()

    def add_named(self, given: Iterable[str | os.PathLike[str]], options: ReadOptions) -> None:
        places: list[Path | str] = []
        for each in given:
            if isinstance(each, Sent):
                self._add_sent(each.folder, options)
            else:
                places.append(str(each) if is_address(each) else Path(each))
        for place in places:
            location = place if isinstance(place, str) else str(place.absolute())
            kept = options.source, options.date_order, options.columns, options.background
            self._origins[place] = Origin(location, *kept)
        self._add(places, options, {})

    def add_remembered(self, origins: Sequence[Origin], given: ReadOptions) -> None:
        """`given` options hold for this run, in which files with refusals get another try."""
        retry = bool(given.date or given.date_order or given.columns)
        seen = {s: whole for o in origins for s, whole in o.seen.items() if whole or not retry}
        if missing := [origin.location for origin in origins if origin.kind == "missing"]:
            self._progress.note(
                f"No longer there: {first_few(missing)}. `graphkb sources NAME --forget-missing` "
                "stops looking for them."
            )
        # A file is read with the options of the nearest source that holds it.
        present = [origin for origin in origins if origin.kind != "missing"]
        present.sort(key=lambda origin: -len(origin.location))
        for options, group in groupby(present, partial(_options, given)):
            found = {o.location if is_address(o.location) else Path(o.location): o for o in group}
            self._origins |= found
            self._add(list(found), options, seen, once=True)
        names = (item for stamps in self._stamps.values() for item in stamps.items())
        if faulty := [name for name, stamp in names if self._skipped.get(stamp) is False]:
            self._progress.note(
                f"{counted(len(faulty), 'unchanged file')} had records that were refused: "
                f"{first_few(faulty)}. Name a file to read it again."
            )

    def as_read(self, refusals: Iterable[Refusal]) -> Iterator[Origin]:
        """The sources to remember, where that differs from what is stored."""
        faulty = {refusal.file for refusal in refusals}
        for place, origin in self._origins.items():
            stamps = self._stamps.get(place, {})
            seen = {s: self._skipped.get(s, name not in faulty) for name, s in stamps.items()}
            if _lasts(origin) and (seen != origin.seen or not seen):
                yield replace(origin, seen=seen)

    def _add(
        self,
        places: Sequence[Path | str],
        options: ReadOptions,
        seen: dict[str, bool],
        *,
        once: bool = False,
    ) -> None:
        def is_new(place: Path, file: Path) -> bool:
            if once:
                if (claim := (options.background, str(file))) in self._claimed:
                    return False
                self._claimed.add(claim)
            stamp = self._stamps.setdefault(place, {})[str(file)] = _stamp(file)
            if stamp in seen:
                self._skipped[stamp] = seen[stamp]
            return stamp not in seen

        paths = [place for place in places if isinstance(place, Path)]
        found = find_files(paths, options, self._progress, is_new)
        self.files += [File(path, reading, str(path)) for path, reading in found]
        if addresses := [place for place in places if isinstance(place, str)]:
            self._fetch(list(dict.fromkeys(addresses)), options)

    def _add_sent(self, folder: Path, options: ReadOptions) -> None:
        """It is no source to remember, and the next copies will be in another folder."""
        for path, reading in find_files([folder], options, self._progress):
            self.files.append(File(path, reading, SENT + path.relative_to(folder).as_posix()))

    def _fetch(self, addresses: Sequence[str], options: ReadOptions) -> None:
        from graphkb.corpus.fetching import FetchError, check_address, fetch_feed

        for address in addresses:
            check_address(address)
        with self._progress.task("Fetching feeds", len(addresses)) as advance:
            for address in addresses:
                stem = Path(tempfile.mkdtemp(dir=self._downloads.name)) / "feed"
                try:
                    self.files.append(File(fetch_feed(address, stem), options, address))
                except FetchError as error:
                    self.failures.append(Refusal(address, None, str(error)))
                    del self._origins[address]  # a mistyped address is not to be remembered
                advance(1)

    @cached_property
    def _downloads(self) -> "tempfile.TemporaryDirectory[str]":
        return tempfile.TemporaryDirectory(prefix="graphkb-feeds-")

    def close(self) -> None:
        if "_downloads" in vars(self):
            self._downloads.cleanup()


def _options(given: ReadOptions, origin: Origin) -> ReadOptions:
    if origin.background:
        given = ReadOptions()
    order, columns = given.date_order or origin.date_order, {**origin.columns, **given.columns}
    return ReadOptions(origin.source, order, given.date, columns, origin.background)


def _lasts(origin: Origin) -> bool:
    """Standard input and pipes are something else on the next run."""
    is_stream = origin.location.startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return not is_stream and origin.kind != "missing"


def _stamp(file: Path) -> str:
    """The time of the last change of status shows a copy that kept its original's date."""
    try:
        found = file.stat()
    except OSError:
        return digest(str(file.absolute()))
    return digest(str(file.absolute()), f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}")
