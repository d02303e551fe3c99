"""Finds the files that some paths stand for."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from graphkb.corpus.content import format_suffix
from graphkb.corpus.formats import READERS
from graphkb.corpus.options import ReadOptions
from graphkb.errors import InputError
from graphkb.model.progress import QUIET, Progress

_NAMED_IN_NOTE = 3


def find_files(
    paths: Iterable[Path],
    options: ReadOptions,
    progress: Progress = QUIET,
    keep: Callable[[Path, Path], bool] = lambda path, file: True,
) -> list[tuple[Path, ReadOptions]]:
    """Files as given and the readable files under folders, in sorted order, each once.

    Each comes with the way to read it. `keep` is asked about each file of each path. Raises
    `InputError` for a path that does not exist or a folder that cannot be listed.
    """
    found: dict[str, tuple[Path, ReadOptions]] = {}
    skipped: dict[str, tuple[Path, ReadOptions]] = {}
    for path in paths:
        within = replace(options, folder=path)
        for file, wanted in _expand(path):
            if keep(path, file):
                reading = options if file == path else within
                (found if wanted else skipped).setdefault(os.path.realpath(file), (file, reading))
    if others := [file for real, (file, _) in skipped.items() if real not in found]:
        progress.note(_skipped_note(others))
    return list(found.values())


def _expand(path: Path) -> Iterator[tuple[Path, bool]]:
    """Each file that a path stands for, and whether to read it."""
    try:
        if path.is_dir():
            for file in _walk(path, set()):
                # A pipe would block for ever; a broken link is kept, to be refused by name.
                regular = file.is_file() or not file.exists()
                yield file, regular and format_suffix(file) in READERS
        elif path.exists():
            yield path, True
        else:
            raise InputError(f"{path}: no such file or folder; check the path")
    except OSError as error:
        cause = f"cannot be read ({error.strerror}); check the path and its permissions"
        raise InputError(f"{error.filename or path}: {cause}") from error


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
    visited.add(folder.resolve())
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith((".", "~$")):  # Office marks an open file with a ~$ twin
            continue
        if not entry.is_dir():
            yield entry
        elif entry.resolve() not in visited:
            yield from _walk(entry, visited)


def _skipped_note(files: list[Path]) -> str:
    names = ", ".join(map(str, files[:_NAMED_IN_NOTE]))
    more = ", ..." if len(files) > _NAMED_IN_NOTE else ""
    count = "1 file" if len(files) == 1 else f"{len(files):,} files"
    return f"Skipped {count} of a type that graphkb does not read: {names}{more}"
