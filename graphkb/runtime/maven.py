"""Fetches jars from Maven Central and checks each against the manifest."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path

from graphkb.errors import SetupError
from graphkb.model.progress import QUIET, Progress
from graphkb.runtime.manifest import Download
from graphkb.runtime.staging import staging

_THREADS = 6


def fetch_jars(
    jars: Sequence[Download],
    folder: Path,
    title: str,
    progress: Progress = QUIET,
    repository: str | None = None,
) -> list[Path]:
    """Make sure that ``folder`` holds ``jars``, and return their paths.

    Only missing or damaged jars are fetched, from ``repository`` or else Maven Central.
    """
    paths = {jar: folder / (jar.coordinate.replace(":", "-") + ".jar") for jar in jars}
    if not all(jar.matches(path) for jar, path in paths.items()):
        with staging(folder, progress) as scratch:
            folder.mkdir(exist_ok=True)
            # Another process may have fetched them while this one waited for the lock.
            missing = {jar: path for jar, path in paths.items() if not jar.matches(path)}
            if missing:
                total = sum(jar.size for jar in missing)
                with progress.task(f"Downloading {title}", total) as advance:
                    _fetch_all(missing, scratch, repository, advance)
    return list(paths.values())


def _fetch_all(
    targets: dict[Download, Path],
    scratch: Path,
    repository: str | None,
    advance: Callable[[int], None],
) -> None:
    from jgo.constants import MAVEN_CENTRAL_URL

    from graphkb.runtime.receiving import Receiver

    def report(size: int) -> None:
        with reporting:  # a Progress need not be thread-safe
            advance(size)

    def fetch(jar: Download) -> None:
        address = f"{repository or MAVEN_CENTRAL_URL}/{_place(jar.coordinate)}"
        try:
            receiver.receive(address, jar, scratch / targets[jar].name).replace(targets[jar])
        except SetupError as fault:
            raise SetupError(
                f"Could not download {jar.coordinate}: {fault}. "
                "Check your network and proxy, then run the command again."
            ) from fault

    reporting, pool = threading.Lock(), ThreadPoolExecutor(_THREADS)
    with closing(Receiver(report)) as receiver:
        try:
            largest_first = sorted(targets, key=lambda jar: -jar.size)
            for future in as_completed([pool.submit(fetch, jar) for jar in largest_first]):
                future.result()
        finally:
            pool.shutdown(cancel_futures=True)


def _place(coordinate: str) -> str:
    """In a repository of Maven's default layout."""
    group, artifact, version, *classifier = coordinate.split(":")
    name = "-".join([artifact, version, *classifier])
    return f"{group.replace('.', '/')}/{artifact}/{version}/{name}.jar"
