"""What WordNet has above the child, above its words, or in its definition."""

from graphkb.induction.signals.signal import by_name
from graphkb.vocabulary.inclusion import BY_WORDNET

SIGNALS = [by_name(name, "wordnet") for name in BY_WORDNET]
