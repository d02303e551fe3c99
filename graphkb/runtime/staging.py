"""Lets one process at a time fill a folder of the cache, out of sight of the others."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from graphkb.errors import SetupError
from graphkb.model.progress import Progress
from graphkb.runtime.locks import locked


@contextmanager
def staging(target: Path, progress: Progress) -> Iterator[Path]:
    """Lock ``target`` and yield an empty scratch folder beside it.

    The two share a file system, so a finished file moves into place in one step.
    """
    scratch = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with locked(target.with_name(f"{target.name}.lock"), progress):
            shutil.rmtree(scratch, ignore_errors=True)  # what a killed run left
            scratch.mkdir()
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise SetupError(
            f"Cannot write to {target.parent} ({error.strerror or error}). "
            "Make room there, or set GRAPHKB_CACHE to a folder that you can write to."
        ) from error


def replace_folder(source: Path, target: Path) -> None:
    """Move ``source`` to ``target``, over whatever a cache cleaner has left there."""
    shutil.rmtree(target, ignore_errors=True)
    source.rename(target)
