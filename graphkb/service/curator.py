"""The public class for a person's decisions about one taxonomy."""

import os
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from graphkb.model import Action, Decision, Term, decision_id
from graphkb.model.progress import Progress
from graphkb.results import Decided
from graphkb.store.database import Database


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

        return self._record(read_decisions(Path(file)), replay=True)

    def _decide(self, wanted: Iterable[tuple[Action, str, str]], why: str) -> Decided:
        from graphkb.store.history import consistently

        # The running number keeps a decision that is taken again apart from its undone twin.
        count = consistently(self._database, self._name, lambda reader: reader.state.decided)
        when = self._when.isoformat(timespec="seconds")
        fresh = []
        for n, (action, *texts) in enumerate(wanted, count):
            cells = [" ".join(text.split()) for text in (*texts, self._who, when, why)]
            fresh.append(Decision(decision_id(str(n), action, *cells), action, *cells))
        return self._record(fresh, replay=False)

    def _record(self, wanted: Sequence[Decision], *, replay: bool) -> Decided:
        from graphkb.service.deciding import decide

        return decide(self._database, self._name, wanted, self._progress, replay=replay)
