"""Reads a file of decisions, as `graphkb decisions --output` writes it or a person edits it."""

from collections import Counter
from pathlib import Path
from typing import get_args

from graphkb.corpus.whole_tables import whole_rows
from graphkb.errors import InputError
from graphkb.model import Action, Decision, decision_id
from graphkb.model.spreadsheets import unguarded

_OPTIONAL = {name: [name] for name in ("id", "term", "other", "who", "when", "why")}


def read_decisions(path: Path) -> list[Decision]:
    decisions = []
    seen: Counter[tuple[str, ...]] = Counter()
    for row in whole_rows(path, {"action": ["action"]}, _OPTIONAL, may_be_empty=True):
        cells = {name: unguarded(cell) for name, cell in row.cells.items()}
        action = next((a for a in get_args(Action) if a == cells["action"].lower()), None)
        if action is None:
            raise InputError(
                f"{path}, line {row.line}: {cells['action']!r} is not an action. "
                f"Use one of {', '.join(get_args(Action))}."
            )
        given, *rest = (cells[name] for name in _OPTIONAL)
        if not given:
            # A row may come again after another has overruled it.
            given = decision_id(action, *rest, *["+"] * seen[action, *rest])
            seen[action, *rest] += 1
        decisions.append(Decision(given, action, *rest))
    return decisions
