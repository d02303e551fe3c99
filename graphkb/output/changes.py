"""What changed between two dates, for a terminal and as a Markdown briefing."""

import re
from dataclasses import replace

from graphkb.output.terminal import Lines, columns, counted, printable
from graphkb.results import (
    Change,
    Diff,
)

# Colons, dots and at signs too, or an address in a term would become a link.
_MARKUP = re.compile(r"[!#$&()*+./:<=>@\[\\\]^_`{|}~]|(?<!\w)-")
_ORDER = ("new", "revived", "moved", "ended")


def diff_lines(diff: Diff, most: int | None = None) -> Lines:
    """If not all may be shown, those that take an edge away come before the others."""
    yield f"From {diff.start or 'the start'} to {diff.end}: {counted(len(diff.changes), 'change')}."
    shown = sorted(diff.changes, key=lambda change: not change.old_parent)[:most]
    changes = sorted(shown, key=lambda change: (_ORDER.index(change.change), change.term))
    yield from columns((change.change, describe(change)) for change in changes)


def describe(change: Change) -> str:
    if change.change == "moved":
        return f"{change.term}, from {change.old_parent} to {change.new_parent} ({change.reason})"
    if change.change == "ended":
        place = f"under {change.old_parent}" if change.old_parent else "unplaced"
        return f"{change.term}, was {place} ({change.reason})"
    return f"{change.term}, " + (f"under {change.new_parent}" if change.new_parent else "unplaced")


def diff_markdown(name: str, diff: Diff) -> str:
    span = f"from {diff.start or 'the start'} to {diff.end}"
    lines = [f"# {_text(name)}: {counted(len(diff.changes), 'change')} {span}"]
    for kind in _ORDER:
        if items := [_item(change) for change in diff.changes if change.change == kind]:
            lines += ["", f"## {kind.capitalize()} ({len(items):,})", "", *items]
    return "\n".join(lines) + "\n"


def _item(change: Change) -> str:
    old, new = (name and _text(name) for name in (change.old_parent, change.new_parent))
    escaped = replace(change, term=f"**{_text(change.term)}**", old_parent=old, new_parent=new)
    return f"- {describe(escaped)}"


def _text(name: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(name).split()))
