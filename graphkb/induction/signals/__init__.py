"""The default method's signals, with a file for each kind."""

from graphkb.induction.signals import (
    context,
    cooccurrence,
    habits,
    head_word,
    origin,
    patterns,
    placement,
    shape,
    similarity,
    teaching,
    wordnet,
)

_KINDS = (
    patterns,
    head_word,
    wordnet,
    context,
    cooccurrence,
    similarity,
    placement,
    teaching,
    shape,
    habits,
    origin,
)
SIGNALS = {signal.name: signal for kind in _KINDS for signal in kind.SIGNALS}
