"""How long work tells its caller what is going on."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Logs notes and shows no bars. Subclass it to show them your own way."""

    def note(self, message: str) -> None:
        """Say something that the user should know, but that is no failure."""
        logging.getLogger("graphkb").info("%s", message)

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        """Span one piece of work. The function yielded takes the number of units just done."""
        yield lambda done: None


QUIET = Progress()
