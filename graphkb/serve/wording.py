"""Rewords what a job says for someone who has a page before them, and no terminal."""

import os
import re
from pathlib import Path

from graphkb.model.sources import SENT

_MORE = "under More options"
_REWORDINGS = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"pass --date-order dmy or --date-order mdy", f"choose their order {_MORE}"),
        (r"pass --date\b", "give a date for undated files"),
        (r"\A--date: ", "The date for undated files: "),
        (r"pass --column \w+=OUTER\.INNER", f"name its column like OUTER.INNER {_MORE}"),
        (r"pass --column \w+=NAME", f"name its column {_MORE}"),
        (r"with --column \w+=NAME", _MORE),
        (r"correct --column", f"correct the column {_MORE}"),
        (r"\A--column: (.*), as in --column .*", r"The column for \1."),
        (r"\A--column: ", ""),
        (r"(?:pass|with) --corrections", f"tick “These are corrections” {_MORE}"),
        (r"; --corrections would", f"; “These are corrections”, {_MORE}, would"),
        (r"load it with --source NAME", f"give it a source {_MORE}"),
        (r"list the terms with --terms", "give a term list"),
        (r"build with --root and --terms", "type a root and give a term list"),
        (r"or --terms, or both", "or a term list, or both"),
        (r", or for --as-of today| If the date is wrong, `graphkb rebuild[^.]*\.", ""),
        (r"with `graphkb update`", "on the page New taxonomy"),
        (r", remove it with `graphkb drop`", ""),
        (r"`graphkb review` lists", "The page Review lists"),
        (r"with --from or --terms", "from a term list or a starting taxonomy"),
        (r"[Rr]un the same command again", "try again"),
    )
]
# A terminal's table of roots, after its header.
_ROOTS = re.compile(r"Or try one of these as the --root:\n.*\n((?s:.*))")


def plainly(message: str, folder: Path | None = None) -> str:
    """Files in the `folder` of an upload go by the names that they were sent with."""
    if folder:
        for form in (str(folder), folder.as_uri()):
            message = re.sub(rf"{re.escape(form)}(?:[/{re.escape(os.sep)}]\w+.?)?", "", message)
    message = _ROOTS.sub(_other_roots, message.replace(SENT, ""))
    for pattern, words in _REWORDINGS:
        message = pattern.sub(words, message)
    return message


def _other_roots(table: re.Match[str]) -> str:
    names = (row.strip().partition("  ")[0] for row in table[1].splitlines())
    return f"Or try another root: {', '.join(names)}."
