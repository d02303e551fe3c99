"""Makes graphkb processes take turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from graphkb.model.progress import Progress


@contextmanager
def locked(path: Path, progress: Progress) -> Iterator[None]:
    """Hold a lock that the operating system releases even if this process is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(path)
    try:
        lock.acquire(timeout=0.5)
    except Timeout:
        with progress.task("Waiting for a download or for another graphkb command"):
            lock.acquire()
    try:
        yield
    finally:
        lock.release()
