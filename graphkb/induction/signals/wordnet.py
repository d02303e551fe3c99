"""What WordNet has above the child, above its words, or in its definition."""

from graphkb.induction.signals.signal import by_name

SIGNALS = [by_name(name, "wordnet") for name in ("wordnet", "word inclusion", "in its definition")]
