"""Fetches jars from Maven Central and checks each against the manifest."""

import logging
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import nullcontext
from pathlib import Path

from graphkb.errors import SetupError
from graphkb.model.progress import QUIET, Progress
from graphkb.runtime.manifest import Download
from graphkb.runtime.staging import staging

_THREADS = 6
_ATTEMPTS = 3
_TIMEOUT_SECONDS = 30

# Without a handler, Python would print jgo's own checksum warnings beside our error.
logging.getLogger("jgo").addHandler(logging.NullHandler())


def fetch_jars(
    jars: Sequence[Download],
    folder: Path,
    title: str,
    progress: Progress = QUIET,
    repository: str | None = None,
) -> list[Path]:
    """Make sure that ``folder`` holds ``jars``, and return their paths.

    Only missing or damaged jars are fetched, from ``repository`` or else jgo's default.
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
                    _Fetcher(scratch, repository, advance).fetch_all(missing)
    return list(paths.values())


class _Fetcher:
    """Downloads jars side by side, and reports the bytes received."""

    def __init__(self, scratch: Path, repository: str | None, advance: Callable[[int], None]):
        self._scratch = scratch
        self._remotes = {"chosen": repository} if repository else None
        self._advance = advance
        self._reporting = threading.Lock()

    def fetch_all(self, targets: dict[Download, Path]) -> None:
        pool = ThreadPoolExecutor(_THREADS)
        try:
            futures = [pool.submit(self._fetch, jar, path) for jar, path in targets.items()]
            for future in as_completed(futures):
                future.result()
        finally:
            pool.shutdown(cancel_futures=True)

    def _fetch(self, jar: Download, target: Path) -> None:
        import requests

        for _ in range(_ATTEMPTS):
            try:
                received = self._receive(jar)
            except requests.RequestException:
                fault = "the connection failed or was cut"
            except RuntimeError:  # jgo's answer to any status but 200
                fault = "the Maven repository did not serve it"
            else:
                if jar.matches(received):
                    received.replace(target)
                    return
                fault = "what arrived does not have the expected SHA-256"
        raise SetupError(
            f"Could not download {jar.coordinate}: {fault}. "
            "Check your network and proxy, then run the command again."
        )

    def _receive(self, jar: Download) -> Path:
        from jgo.maven import MavenContext, PythonResolver

        context = MavenContext(
            resolver=PythonResolver(progress_callback=lambda *_: nullcontext(self._report)),
            # A new folder for each attempt, because jgo would reuse a cut download.
            repo_cache=Path(tempfile.mkdtemp(dir=self._scratch)),
            remote_repos=self._remotes,
            timeout=_TIMEOUT_SECONDS,
        )
        group, artifact, version, *classifier = jar.coordinate.split(":")
        component = context.project(group, artifact).at_version(version)
        return Path(component.artifact(*classifier).resolve())

    def _report(self, size: int) -> None:
        with self._reporting:  # a Progress need not be thread-safe
            self._advance(size)
