"""The parent's name within the child's."""

from graphkb.induction.signals.signal import by_name

SIGNALS = [
    by_name(name, "head word")
    for name in ("head word", "head of its own name", "contains the name", "ends in the name")
]
