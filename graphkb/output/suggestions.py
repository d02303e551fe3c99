"""Possible roots, as lines for a terminal."""

from collections.abc import Sequence

from graphkb.output.terminal import Lines, columns
from graphkb.results import Suggestion


def suggestion_lines(suggestions: Sequence[Suggestion]) -> Lines:
    rows = ((s.root, f"{s.members:,}", ", ".join(s.examples)) for s in suggestions)
    yield from columns([("root", "stated members", "such as"), *rows])
