"""What is stored about one term as the parent of another."""

from collections.abc import Iterable
from typing import NamedTuple

from graphkb.model import Findings
from graphkb.store import mentioning
from graphkb.store.database import Transaction


class Candidate(NamedTuple):
    """`signals` are in the order of the taxonomy's weights."""

    confidence: float
    share: float | None = None
    eligible: bool = False
    veto: str | None = None
    signals: tuple[float, ...] = ()


def candidate(tx: Transaction, term: str, parent: str) -> Candidate | None:
    """At the last revision, by name. None if the claim was not in the running."""
    for row in tx.run("queries/candidate", term=term, parent=parent):
        if row["confidence"] is not None:
            scores = (row[name] for name in ("confidence", "share", "eligible", "veto"))
            signals = tuple(row["signals"] or _packed_signals(tx, term, parent))
            return Candidate._make((*scores, signals))
    return None


def _packed_signals(tx: Transaction, term: str, parent: str) -> Iterable[float]:
    from graphkb.induction.hundredths import unpacked  # numpy, which only a long list needs here

    return unpacked(next(iter(tx.rows("read/hundredths", term=term, parent=parent)), ()))


def together(
    tx: Transaction, term: str, other: str, revision: int, most: int
) -> tuple[int, dict[str, Findings]]:
    """How many documents mention both ids, and the findings of the newest, by version."""
    (row,) = tx.run("read/together", term=term, other=other, revision=revision, most=most)
    counted = mentioning.counted(tx, row["versions"])
    return row["documents"], {v: counted[v].findings for v in row["versions"] if v in counted}
