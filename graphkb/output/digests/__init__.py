"""A diff, trends or counts as a text to send."""

from graphkb.errors import InputError
from graphkb.output.digests import outline
from graphkb.output.digests.as_html import as_html
from graphkb.output.digests.as_markdown import as_markdown
from graphkb.results import Counts, Diff, Shifts

_WRITERS = {"markdown": as_markdown, "html": as_html}


def digest(name: str, result: Diff | Shifts | Counts, format: str) -> str:
    if format not in _WRITERS:
        raise InputError(f"{format!r} is no format of a digest. Give markdown or html.")
    write = _WRITERS[format]
    if isinstance(result, Diff):
        return write(outline.of_diff(name, result))
    if isinstance(result, Shifts):
        return write(outline.of_shifts(name, result))
    if isinstance(result, Counts):
        return write(outline.of_counts(name, result))
    kind = type(result).__name__
    raise InputError(f"A {kind} makes no digest. Give what quoted_diff, shifts or counts returns.")
