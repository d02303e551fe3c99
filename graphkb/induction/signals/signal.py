"""What a signal is."""

from collections.abc import Callable
from typing import NamedTuple

from numpy.typing import ArrayLike

from graphkb.induction.candidates import Candidates

FOR, AGAINST = 1, -1


class Signal(NamedTuple):
    """`why` shows the name. `sign` is the only way in which a fit may let it count.

    A signal with a `weight` keeps it, as no gold has examples to fit it on. A `loose` one
    drifts as documents come in, and so counts only as far as the placement model is in doubt.
    """

    name: str
    kind: str
    sign: int
    column: Callable[[Candidates], ArrayLike]
    weight: float | None = None
    loose: bool = False


def by_name(name: str, kind: str) -> Signal:
    """One that follows from the two names alone, and is stored with the claim."""
    return Signal(name, kind, FOR, lambda candidates: candidates.by_name(name))


def loose(*signals: Signal) -> list[Signal]:
    return [signal._replace(loose=True) for signal in signals]
