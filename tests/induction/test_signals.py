from datetime import date

from samples import entries_of

from graphkb.induction.default import weigh
from graphkb.induction.ledger import Claim, Ledger
from graphkb.induction.signals import SIGNALS
from graphkb.induction.signals.signal import FOR, Signal
from graphkb.induction.weights import shipped_weights
from graphkb.model.settings import Settings

SETTINGS = Settings(None, threshold=0.001)


def test_a_new_signal_counts_and_is_not_computed_without_a_weight(monkeypatch):
    calls = []
    column = lambda candidates: calls.append(1) or candidates.below_root  # noqa: E731
    monkeypatch.setitem(SIGNALS, "new", Signal("new", "shape", FOR, column))
    root, worm = entries_of(["mail threat", "threat"])[::-1]
    ledger = Ledger(root.id, [root, worm], claims={(worm.id, root.id): Claim({"head word": 1.0})})
    weights = shipped_weights(SETTINGS)
    (without,) = weigh(ledger, date.min, SETTINGS, weights).values()
    assert (weights["new"], calls, without.basis) == (0, [], "head word")
    (score,) = weigh(ledger, date.min, SETTINGS, weights | {"new": 2.0}).values()
    assert calls and score.share > without.share
