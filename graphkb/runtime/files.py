"""Writes a file for the user whole, or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from graphkb.errors import InputError


def write_whole(path: Path, text: str) -> None:
    """As UTF-8, with the same line ends on any system."""
    with replacing(path) as stream:
        stream.write(text.encode())


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """An earlier file at `path` stays until the new one is whole and on the disk.

    A link is followed, and the earlier file's permissions are kept.
    """
    try:
        target = Path(os.path.realpath(path))
        is_stream = path.exists() and not target.is_file()  # a pipe or a device has nothing to keep
        with path.open("wb") if is_stream else _drafted(target) as stream:
            yield stream
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. Any earlier file there is kept. "
            "Free some space, or choose another place."
        ) from error


@contextmanager
def _drafted(target: Path) -> Iterator[IO[bytes]]:
    if target.exists() and not os.access(target, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".graphkb-{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as stream:
            with suppress(OSError):  # there is no earlier file, or the disk knows no permissions
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
