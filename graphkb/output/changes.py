"""What changed between two dates, in words."""

from graphkb.output.terminal import Lines, columns, counted
from graphkb.results import Change, Diff

ORDER = ("new", "revived", "moved", "ended")


def diff_lines(diff: Diff, most: int | None = None) -> Lines:
    """If not all may be shown, those that take an edge away come before the others."""
    yield f"From {diff.start or 'the start'} to {diff.end}: {counted(len(diff.changes), 'change')}."
    shown = sorted(diff.changes, key=lambda change: not change.old_parent)[:most]
    changes = sorted(shown, key=lambda change: (ORDER.index(change.change), change.term))
    yield from columns((change.change, describe(change)) for change in changes)


def describe(change: Change) -> str:
    return f"{change.term}, {whereabouts(change)}"


def whereabouts(change: Change) -> str:
    if change.change == "moved":
        return f"from {change.old_parent} to {change.new_parent} ({change.reason})"
    if change.change == "ended":
        place = f"under {change.old_parent}" if change.old_parent else "unplaced"
        return f"was {place} ({change.reason})"
    return f"under {change.new_parent}" if change.new_parent else "unplaced"
