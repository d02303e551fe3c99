"""Decisions, retractions and doubts as text."""

from collections.abc import Iterable, Mapping, Sequence

from graphkb.model import Decision
from graphkb.output.changes import diff_lines
from graphkb.output.tables import to_csv
from graphkb.output.terminal import Lines, columns, counted
from graphkb.results import Decided, Doubt

_JOINTS = {"merge": "into", "rename": "to", "add": "also", "undo": "", "dismiss": "as"}


def decisions_csv(log: Iterable[Decision]) -> str:
    header = ("id", "action", "term", "other", "who", "when", "why")
    return to_csv(header, ([getattr(decision, name) for name in header] for decision in log))


def log_lines(log: Sequence[Decision], replaced: Mapping[str, str]) -> Lines:
    fates = {earlier: f"  (replaced by {later})" for earlier, later in replaced.items()}
    fates |= {decision.other: "  (undone)" for decision in log if decision.action == "undo"}
    yield from (decision_line(decision) + fates.get(decision.id, "") for decision in log)
    if not log:
        yield "Nothing has been decided."


def decided_lines(decided: Decided) -> Lines:
    yield f"Recorded {counted(len(decided.decisions), 'decision')}."
    yield from map(decision_line, decided.decisions)
    yield from (f"Replaced {decision_line(decision)}" for decision in decided.replaced)
    yield from diff_lines(decided.diff)


def review_lines(doubts: Sequence[Doubt], most: int) -> Lines:
    if not doubts:
        yield "Nothing needs a look."
        return
    joint = {"duplicate": "and"}
    yield from columns(
        (d.kind, f"{d.term} {joint.get(d.kind, '→')} {d.other or '?'}", d.note)
        for d in doubts[:most]
    )
    yield f"{min(most, len(doubts))} of {len(doubts):,}. Settle them with pin, reject or merge."


def decision_line(decision: Decision) -> str:
    joint = _JOINTS.get(decision.action, "→")
    parts = (decision.action, decision.term, decision.other and joint, decision.other)
    record = ", ".join(filter(None, (decision.who, decision.when[:10])))
    line = f"{decision.id}  {' '.join(filter(None, parts))}" + (f"  ({record})" if record else "")
    return line + (f": {decision.why}" if decision.why else "")
