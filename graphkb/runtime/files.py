"""Writes a file for the user whole, or not at all."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from graphkb.errors import InputError
from graphkb.model import digest


def write_whole(path: Path, text: str) -> None:
    """As UTF-8, with the same line ends on any system."""
    with replacing(path) as stream:
        stream.write(text.encode())


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[IO[bytes]]:
    """An earlier file at `path` stays until the new one is whole and on the disk.

    A link is followed, and the earlier file's permissions are kept. A `private` file is for its
    owner alone, and is never a pipe or a device.
    """
    try:
        target = Path(os.path.realpath(path))
        is_stream = path.exists() and not target.is_file()  # a pipe or a device has nothing to keep
        if is_stream and private:
            raise InputError(f"{path} is not a regular file. Give the name of a file to write.")
        with path.open("wb") if is_stream else _drafted(target, private) as stream:
            yield stream
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. Any earlier file there is kept. "
            "Free some space, or choose another place."
        ) from error


@contextmanager
def _drafted(target: Path, private: bool) -> Iterator[IO[bytes]]:
    if target.exists() and not os.access(target, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    prefix = f".graphkb-{digest(target.name)}-"
    for abandoned in target.parent.glob(f"{prefix}*.part"):  # what a killed run left
        with suppress(OSError):
            _remove_unless_held(abandoned)
    draft = target.with_name(f"{prefix}{secrets.token_hex(8)}.part")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as stream:
            with suppress(OSError):  # the disk knows no locks
                _hold(stream)
            if not private:
                with suppress(OSError):  # there is no earlier file, or the disk has no permissions
                    shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _remove_unless_held(draft: Path) -> None:
    with draft.open("r+b") as stream:
        _hold(stream)
    draft.unlink()


def _hold(stream: IO[bytes]) -> None:
    """Until it is closed or its process dies. Windows removes no open file anyway."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
