"""Where a term came from, and what holds before any evidence."""

from graphkb.induction.signals.signal import AGAINST, FOR, Signal
from graphkb.model import GIVEN

SIGNALS = [
    Signal("found as a kind", "discovery", FOR, lambda c: c.found, weight=3.5),
    Signal(GIVEN, "starting taxonomy", FOR, lambda c: c.by_name(GIVEN), weight=7.0),
    Signal("a short list", "prior", AGAINST, lambda c: c.few),
    Signal("prior", "prior", AGAINST, lambda c: 1.0),
]
