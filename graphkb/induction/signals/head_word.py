"""The parent's name within the child's."""

from graphkb.induction.signals.signal import by_name
from graphkb.vocabulary.inclusion import BY_HEAD

SIGNALS = [by_name(name, "head word") for name in BY_HEAD]
