"""Notes and bars on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from graphkb.model.progress import Progress
from graphkb.output.terminal import printable


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


class TerminalProgress(Progress):
    """Bars appear only on a terminal."""

    def note(self, message: str) -> None:
        tell(message)

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        if not sys.stderr.isatty():
            yield lambda done: None
            return
        from rich import progress
        from rich.console import Console

        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        ) as bars:
            task = bars.add_task(description, total=total)
            yield lambda done: bars.advance(task, done)
