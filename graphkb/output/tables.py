"""CSV that stays text in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from graphkb.model.spreadsheets import guarded
from graphkb.results import Diff, Listing, Tree


def to_csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in (header, *rows):
        writer.writerow(guarded(c) if isinstance(c, str) else c for c in row)
    return text.getvalue()


def tree_csv(trees: Iterable[Tree]) -> str:
    """An unplaced term is listed beside the root's children, with the basis `unplaced`."""
    return to_csv(
        ("as_of", "child", "parent", "weight", "confidence", "basis"),
        (
            (e.as_of, e.child, e.parent or tree.top, e.weight, e.confidence or 0, e.basis)
            for tree in trees
            for e in tree.edges
        ),
    )


def terms_csv(terms: Iterable[Listing]) -> str:
    return to_csv(
        ("term", "aliases", "score", "documents", "origin"),
        ((t.term, _aliases(t.aliases), t.score, t.documents, t.origin) for t in terms),
    )


def _aliases(aliases: Sequence[str]) -> str:
    """A closing bar keeps a lone alias whole when it is read back."""
    cell = "|".join(aliases)
    return f"{cell}|" if len(aliases) == 1 and ("," in cell or ";" in cell) else cell


def diff_csv(diff: Diff) -> str:
    return to_csv(
        ("from", "to", "change", "term", "old_parent", "new_parent", "reason"),
        (
            (diff.start, diff.end, c.change, c.term, c.old_parent, c.new_parent, c.reason)
            for c in diff.changes
        ),
    )
