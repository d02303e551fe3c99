"""Runs long work in other processes, so that it never holds up those who read."""

import pickle
import secrets
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from graphkb.errors import BusyError, GraphKBError, NotFoundError
from graphkb.model import Refusal
from graphkb.results import Suggestion, Summary
from graphkb.serve.bench import Workbench
from graphkb.serve.uploads import Upload, Uploads
from graphkb.serve.wording import plainly

Kind = Literal["demo", "roots", "build", "update", "proposals"]
# Unfit: what it was given cannot be used, and nothing was left half done.
Outcome = Literal["done", "unfit", "failed", "cancelled"]

MOST_RUNNING = 3
_MOST_KEPT = 50
_MOST_REFUSALS = 500
_CRASHED = "It ended before its time, perhaps for want of memory. Try again, or with fewer files."


@dataclass(frozen=True)
class Job:
    """Of its current `step`, `done` units are done. `refusals` are the first of those `refused`.

    A build or an update gives a `summary`, and a search for roots gives `roots`.
    """

    id: str
    kind: Kind
    taxonomy: str | None
    upload: str | None
    state: Literal["running", "cancelling", "done", "failed", "cancelled"] = "running"
    step: str = "Starting"
    done: int = 0
    total: int | None = None
    notes: tuple[str, ...] = ()
    error: str | None = None
    refused: int = 0
    refusals: tuple[Refusal, ...] = ()
    summary: Summary | None = None
    roots: tuple[Suggestion, ...] = ()

    @property
    def has_ended(self) -> bool:
        return self.state not in ("running", "cancelling")


After = Callable[[Outcome, Any], None]


class _Running:
    def __init__(self, job: Job, work: object, upload: Upload | None, after: After | None) -> None:
        self.job, self._after, self._lock = job, after, threading.Lock()
        self._folder, self._holding = upload.folder if upload else None, ExitStack()
        # In a session of its own, Ctrl-C reaches it only by way of the server.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "graphkb.serve.job_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._orders, self._events = self._process.stdin, self._process.stdout
        with suppress(OSError):
            self._orders.write(pickle.dumps(work))
            self._orders.flush()
        if upload:
            self._holding.enter_context(upload.being_read())
        self.thread = threading.Thread(target=self._follow, daemon=True)
        self.thread.start()

    def cancel(self) -> None:
        with self._lock, suppress(OSError):
            if self.job.state == "running":
                self.job = replace(self.job, state="cancelling")
                self._orders.close()

    def _follow(self) -> None:
        ending = None
        with self._holding, suppress(OSError, EOFError, pickle.UnpicklingError), self._process:
            while not ending:
                ending = self._take(*pickle.load(self._events))
        is_cancelled = self.job.state == "cancelling"
        outcome: Outcome
        outcome, result = ending or (("cancelled", None) if is_cancelled else ("failed", _CRASHED))
        try:
            if self._after:
                self._after(outcome, result)
        except GraphKBError as error:
            self._take("note", str(error))
        finally:
            self._end(outcome, result)

    def _take(self, kind: Any, value: Any) -> tuple[Any, Any] | None:
        """Gives the outcome and the result, if this is the last event."""
        if kind == "step":
            self._change(step=self._worded(value[0]), done=value[1], total=value[2])
        elif kind == "note":
            self._change(notes=(*self.job.notes, self._worded(value)))
        elif kind == "refused":
            self._change(refused=len(value), refusals=self._refusals(value))
        else:
            return kind, value
        return None

    def _end(self, outcome: Outcome, result: Any) -> None:
        if outcome in ("unfit", "failed"):
            return self._change(state="failed", error=self._worded(result))
        if isinstance(result, Summary):
            refusals, advice = self._refusals(result.refusals), self._worded(result.advice)
            corrected = tuple(map(self._worded, result.corrected))
            summary = replace(result, refusals=refusals, advice=advice, corrected=corrected)
            self._change(summary=summary, refused=len(result.refusals), refusals=refusals)
        self._change(state=outcome, roots=tuple(result) if isinstance(result, list) else ())

    def _refusals(self, refusals: Sequence[Refusal]) -> tuple[Refusal, ...]:
        worded = self._worded
        return tuple(
            Refusal(worded(r.file), r.line, worded(r.cause)) for r in refusals[:_MOST_REFUSALS]
        )

    def _worded(self, message: str) -> str:
        return plainly(message, self._folder)

    def _change(self, **fields: Any) -> None:
        with self._lock:
            self.job = replace(self.job, **fields)


class Jobs:
    """They end with the server, and the last few are remembered until then."""

    def __init__(self, bench: Workbench) -> None:
        self._jobs: dict[str, _Running] = {}
        self._lock = threading.Lock()
        bench.part(Uploads)  # first, so that its files go last
        bench.closing.callback(self.close)

    def start(
        self,
        kind: Kind,
        work: Callable[..., object],
        taxonomy: str | None = None,
        upload: Upload | None = None,
        after: After | None = None,
    ) -> Job:
        """`work` is pickled, and called with a `Progress`. `after` is called here, at its end."""
        with self._lock:
            running = [job for job in self.all() if not job.has_ended]
            if taxonomy and any(job.taxonomy == taxonomy for job in running):
                raise BusyError(f"Other work on {taxonomy!r} is going on. Wait, or cancel it.")
            if len(running) >= MOST_RUNNING:
                raise BusyError(f"{MOST_RUNNING} jobs are running. Wait for one, or cancel it.")
            for old in [job for job in self.all() if job.has_ended][:-_MOST_KEPT]:
                self._jobs.pop(old.id, None)
            job = Job(secrets.token_hex(8), kind, taxonomy, upload.id if upload else None)
            self._jobs[job.id] = _Running(job, work, upload, after)
        return job

    def all(self) -> list[Job]:
        """Oldest first."""
        return [each.job for each in list(self._jobs.values())]

    def get(self, id: str, wait: float = 0) -> Job:
        (running := self._running(id)).thread.join(wait)
        return running.job

    def cancel(self, id: str) -> Job:
        (running := self._running(id)).cancel()
        return running.job

    def stop_suggesting(self, upload: Upload) -> None:
        """Roots are a hint, for which nothing waits."""
        self._stop(lambda job: job.kind == "roots" and job.upload == upload.id)

    def close(self) -> None:
        self._stop(lambda _: True)

    def _stop(self, is_meant: Callable[[Job], bool]) -> None:
        meant = [each for each in list(self._jobs.values()) if is_meant(each.job)]
        for each in meant:
            each.cancel()
        for each in meant:
            each.thread.join()

    def _running(self, id: str) -> _Running:
        if found := self._jobs.get(id):
            return found
        raise NotFoundError("That work is not known here. The workbench may have been restarted.")
