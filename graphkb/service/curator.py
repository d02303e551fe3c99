"""The public class for a person's decisions about one taxonomy."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from graphkb.model import Action, Decision, Term, decision_id
from graphkb.model.progress import Progress
from graphkb.results import Decided, Proposal, Verdict
from graphkb.service.lean import defer_numpy_extras
from graphkb.store.database import Database

if TYPE_CHECKING:
    from graphkb.service.deciding import Plan


def cells_of(term: str, other: str, who: str, when: datetime, why: str) -> list[str]:
    """The texts of a `Decision` as they are stored, each on one line."""
    texts = term, other, who, when.isoformat(timespec="seconds"), why
    return [" ".join(text.split()) for text in texts]


class Curator:
    """Get one from `Taxonomy.curator`. Each call records a revision on the taxonomy's own date."""

    def __init__(
        self, database: Database, name: str, progress: Progress, who: str, when: datetime
    ) -> None:
        self._database, self._name, self._progress = database, name, progress
        self._who, self._when = who, when

    def pin(self, child: str, parent: str, *, why: str = "") -> Decided:
        """Put a term under a parent, whatever the evidence says. It does not fade.

        A term has one pin. The result names any earlier decision that this one `replaced`.
        """
        return self._decide([("pin", child, parent)], why)

    def reject(self, term: str, parent: str = "", *, why: str = "") -> Decided:
        """Forbid an edge, or with no parent take the term out of the vocabulary."""
        return self._decide([("reject", term, parent)], why)

    def merge(self, term: str, into: str, *, why: str = "") -> Decided:
        """Make one term's spellings aliases of another."""
        return self._decide([("merge", term, into)], why)

    def rename(self, term: str, name: str, *, why: str = "") -> Decided:
        """The term keeps its history and URI, and its old name as an alias."""
        return self._decide([("rename", term, name)], why)

    def add(self, terms: Iterable[Term | str], *, why: str = "") -> Decided:
        """Add terms, or aliases to known ones. Their earlier mentions count."""
        named = (Term(term) if isinstance(term, str) else term for term in terms)
        return self._decide([("add", term.name, "|".join(term.aliases)) for term in named], why)

    def undo(self, decision: str, *, why: str = "") -> Decided:
        """Take back the decision with this id."""
        return self._decide([("undo", "", decision)], why)

    def load(self, file: str | os.PathLike[str]) -> Decided:
        """Take those decisions of a file that the taxonomy does not have yet."""
        from graphkb.corpus.decisions import read_decisions

        wanted = read_decisions(Path(file))
        return self._record(lambda *_: wanted, replay=True)

    def settle(
        self, accept: Iterable[Proposal] = (), reject: Iterable[Proposal] = (), *, why: str = ""
    ) -> Decided:
        """Accept some of the proposals of `Taxonomy.propose`, and turn down others for good.

        To correct one, give a copy with another `parent`, `term` or `aliases`. If any no longer
        fits the taxonomy, none is taken. One that was settled in this way before is skipped.
        """
        sides = (True, accept), (False, reject)
        return self._settle([Verdict(p, yes, why) for yes, some in sides for p in some], "")

    def apply(self, file: str | os.PathLike[str], *, why: str = "") -> Decided:
        """Settle the proposals that are marked in a spreadsheet. Blank rows are left for later."""
        from graphkb.corpus.proposals import read_verdicts

        verdicts = read_verdicts(Path(file))
        if not verdicts:
            self._progress.note(f"No row of {file} has accept or reject in its decision column.")
        return self._settle([replace(v, why=v.why or why) for v in verdicts], str(file))

    def _settle(self, verdicts: Sequence[Verdict], file: str) -> Decided:
        from graphkb.service.proposing.settling import planned

        return self._record(lambda tx, now: planned(tx, now, verdicts, self._signed, file))

    def _decide(self, wanted: Iterable[tuple[Action, str, str]], why: str) -> Decided:
        steps = list(wanted)
        return self._record(
            lambda _, now: [
                self._signed(n, *step, why) for n, step in enumerate(steps, now.decided)
            ]
        )

    def _signed(self, number: int, action: Action, term: str, other: str, why: str) -> Decision:
        """The running number keeps a decision that is taken again apart from its undone twin."""
        cells = cells_of(term, other, self._who, self._when, why)
        return Decision(decision_id(str(number), action, *cells), action, *cells)

    def _record(self, plan: "Plan", *, replay: bool = False) -> Decided:
        defer_numpy_extras()
        from graphkb.service.deciding import decide

        return decide(self._database, self._name, plan, self._progress, replay=replay)
