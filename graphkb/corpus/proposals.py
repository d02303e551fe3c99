"""Reads a spreadsheet of proposals, as a person has marked and saved it."""

from pathlib import Path
from typing import get_args

from graphkb.corpus.tables import Row
from graphkb.corpus.whole_tables import whole_rows
from graphkb.errors import InputError
from graphkb.model.spreadsheets import unguarded
from graphkb.results import Proposal, ProposalKind, Verdict

_REQUIRED = {name: [name] for name in ("decision", "kind", "term")}
_OPTIONAL = {
    **{name: [name] for name in ("id", "parent", "aliases", "old_parent", "proposed_as")},
    "note": ["note", "notes", "comment", "comments"],
}
_MARKS = {
    **dict.fromkeys("accept accepted approve approved yes y x ok true 1 ✓ ✔ ☑ ✅".split(), True),
    **dict.fromkeys("reject rejected no n false 0 ❌".split(), False),
}
_LATER = ("", "?", "-", "later", "maybe", "skip")


def marked_rows(path: Path) -> list[Row]:
    rows = whole_rows(path, _REQUIRED, _OPTIONAL, may_be_empty=True, may_have_gaps=True)
    plain = (Row(row.line, {n: unguarded(cell) for n, cell in row.cells.items()}) for row in rows)
    return [row for row in plain if _mark(row) not in _LATER]


def read_verdicts(path: Path) -> list[Verdict]:
    """The refusal names every row that cannot be understood."""
    verdicts, faults = [], []
    kinds: tuple[ProposalKind, ...] = get_args(ProposalKind)
    for row in marked_rows(path):
        cells, place = row.cells, f"  row {row.line}, {row.cells['term']!r}"
        kind = next((kind for kind in kinds if kind == cells["kind"].lower()), None)
        if _mark(row) not in _MARKS:
            faults.append(f"{place}: {cells['decision']!r} is neither accept nor reject.")
        elif kind is None:
            faults.append(f"{place}: the kind {cells['kind']!r} is none of {', '.join(kinds)}.")
        else:
            aliases = tuple(filter(None, map(str.strip, cells["aliases"].split("|"))))
            proposal = Proposal(
                cells["id"], kind, cells["term"], cells["parent"], aliases, cells["old_parent"],
                cells["proposed_as"],
            )  # fmt: skip
            verdicts.append(Verdict(proposal, _MARKS[_mark(row)], cells["note"], row.line))
    if faults:
        head = f"These rows of {path} are unclear, so nothing was changed. Correct or clear them."
        raise InputError("\n".join([head, *faults]))
    return verdicts


def _mark(row: Row) -> str:
    return row.cells["decision"].casefold().rstrip(".!\ufe0f")
