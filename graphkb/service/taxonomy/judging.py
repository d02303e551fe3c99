"""The methods that say how right a tree is, and what people decided."""

from pathlib import Path
from typing import TYPE_CHECKING

from graphkb.model import Decision
from graphkb.results import (
    Doubt,
    Evaluation,
    Moment,
)
from graphkb.service.taxonomy.handle import File, Handle
from graphkb.store import decisions
from graphkb.vocabulary.ruling import Ruling

if TYPE_CHECKING:
    from graphkb.service.desk import Desk


class JudgingMethods(Handle):
    def decisions(self) -> list[Decision]:
        """Every decision in order, undone ones too."""
        return self._read(lambda reader: [ruled.decision for ruled in decisions.log(reader.tx)])

    def pending(self) -> list[Decision]:
        """Those that are stored and have yet to take effect. Any update takes them in."""
        return self._read(
            lambda r: [ruled.decision for ruled in decisions.log(r.tx, r.state.taken)]
        )

    def replaced(self) -> dict[str, str]:
        """For the id of each decision that a later one overrules, the id of that one."""
        return self._read(lambda reader: Ruling(decisions.log(reader.tx)).replaced)

    def review(self) -> list[Doubt]:
        """What most needs a person, starting where an answer helps most."""
        from graphkb.service.reviewing import review

        return self._read(review)

    def desk(self) -> "Desk":
        """For many decisions in a row: each is stored at once, and takes effect soon after."""
        from graphkb.service.desk import Desk

        return Desk(self._database, self.name, self._progress)

    def score(self, gold: File, *, trend: File | None = None, as_of: Moment = None) -> Evaluation:
        """Measure the tree against a table of child and parent, and one of leading terms."""
        from graphkb.service.judging import evaluate

        return self._read(lambda r: evaluate(r, Path(gold), Path(trend) if trend else None, as_of))

    def fit(self, gold: File) -> dict[str, float]:
        """Weights fitted on a table of child and parent. The taxonomy itself is not changed."""
        from graphkb.service.judging import fit

        return self._read(lambda reader: fit(reader, Path(gold)))
