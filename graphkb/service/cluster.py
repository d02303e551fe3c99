"""Has a Dask cluster read the documents. Dask schedules, and repeats a lost worker's batches."""

import operator
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from graphkb.errors import InputError, SetupError, UnreachableError
from graphkb.model import Text
from graphkb.reading.annotation import EXTRACTOR_VERSION
from graphkb.service.workers import R, Work, Workers

_CONNECT_SECONDS = 10
_POLL_SECONDS = 10
_PATIENCE_SECONDS = 30  # with a cluster that has no workers
_ONE_AT_A_TIME = threading.Lock()  # the threads of a worker share one parser


def workers_at(scheduler: str | None) -> Workers:
    return Cluster(scheduler) if scheduler else Workers()


class Cluster(Workers):
    """Connects at once, so that a wrong address fails before anything is stored."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise SetupError(
                "--scheduler needs Dask. Install graphkb with its extra: pip install '.[dask]'."
            ) from error
        super().__init__()
        self._address, self._version = address, _version()
        with self._worded_errors():
            try:
                self._client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            except ValueError as error:
                raise InputError(
                    f"{address!r} is not a scheduler's address. Write it like tcp://host:8786."
                ) from error
        try:
            with self._worded_errors():
                self._check()
        except BaseException:
            self._client.close()
            raise

    def __exit__(self, *_: object) -> None:
        self.release()
        self._client.close()

    def expect(self, characters: int) -> None:
        """They are running already."""

    def _check(self) -> None:
        self._await_a_worker()
        try:
            self._client.run_on_scheduler(version, "graphkb")
            self._client.run(version, "graphkb")
        except PackageNotFoundError as error:
            raise SetupError(
                f"The cluster at {self._address} lacks graphkb. Install it for the scheduler and "
                "for every worker."
            ) from error
        self._client.run(_require_version, self._version)

    def _await_a_worker(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        except TimeoutError as error:
            raise UnreachableError(
                f"The Dask scheduler at {self._address} has no workers. Start some, and run the "
                "same command again."
            ) from error

    def _width(self, batches: int) -> int:
        with self._worded_errors():
            return max(1, len(self._client.nthreads()))

    def _submit(self, work: Work[R], documents: list[Text]) -> Callable[[], R]:
        # As one opaque callable, or Dask would look for its own task keys among the documents.
        task = partial(_read, self._version, work, documents)
        with self._worded_errors():
            return partial(self._result, self._client.submit(operator.call, task, pure=False))

    def _result(self, future: Any) -> Any:
        with self._worded_errors():
            while True:
                with suppress(TimeoutError):
                    return future.result(timeout=_POLL_SECONDS)
                self._await_a_worker()

    @contextmanager
    def _worded_errors(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        try:
            yield
        except KilledWorker as error:
            raise SetupError(
                f"One batch of documents ended several workers at {self._address}. Give each "
                "1 GB of memory or more, and run the same command again."
            ) from error
        except (OSError, CancelledError, ClosedClientError) as error:
            raise UnreachableError(
                f"The Dask scheduler at {self._address} does not answer. Start it, or check "
                "--scheduler, and run the same command again: what was read is kept."
            ) from error


def _version() -> str:
    return f"{version('graphkb')} (extractor {EXTRACTOR_VERSION})"


def _require_version(wanted: str) -> None:
    if (own := _version()) != wanted:
        raise SetupError(f"A worker has graphkb {own}. Install {wanted} on all of them.")


def _read(wanted: str, work: Work[R], documents: Sequence[Text]) -> R:
    _require_version(wanted)  # this worker may have joined since the check
    with _ONE_AT_A_TIME:
        return work(documents)
