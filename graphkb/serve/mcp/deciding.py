"""The tools that record decisions. Their docstrings are what a model reads."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated

from pydantic import Field

from graphkb import GraphKB
from graphkb.output.curation import decided_lines
from graphkb.results import Decided
from graphkb.serve.mcp.answers import answer
from graphkb.serve.mcp.tools import Name, Term, Tools
from graphkb.service.curator import Curator

Reason = Annotated[str, Field(max_length=1000, description="Why, for the log of decisions.")]


class Deciding(Tools):
    def __init__(self, connect: Callable[[], GraphKB], who: str) -> None:
        super().__init__(connect)
        self._who = who

    def tools(self) -> list[Callable[..., str]]:
        return [self.pin, self.reject, self.merge, self.rename, self.add, self.undo]

    def pin(self, term: Term, parent: Term, reason: Reason = "", taxonomy: Name = None) -> str:
        """Put a term under a parent, whatever the evidence says."""
        return self._decide(taxonomy, lambda curator: curator.pin(term, parent, why=reason))

    def reject(
        self, term: Term, parent: Term | None = None, reason: Reason = "", taxonomy: Name = None
    ) -> str:
        """Forbid the edge from a term to a parent. With no parent, take the term out."""
        return self._decide(taxonomy, lambda c: c.reject(term, parent or "", why=reason))

    def merge(self, term: Term, into: Term, reason: Reason = "", taxonomy: Name = None) -> str:
        """Make one term's spellings aliases of another."""
        return self._decide(taxonomy, lambda curator: curator.merge(term, into, why=reason))

    def rename(self, term: Term, to: Term, reason: Reason = "", taxonomy: Name = None) -> str:
        """Give a term another name. The old one stays as an alias."""
        return self._decide(taxonomy, lambda curator: curator.rename(term, to, why=reason))

    def add(self, term: Term, reason: Reason = "", taxonomy: Name = None) -> str:
        """Add a term to the vocabulary. Its earlier mentions count."""
        return self._decide(taxonomy, lambda curator: curator.add([term], why=reason))

    def undo(
        self,
        decision: Annotated[str, Field(max_length=100, description="Its id, which `why` shows.")],
        reason: Reason = "",
        taxonomy: Name = None,
    ) -> str:
        """Take back a decision."""
        return self._decide(taxonomy, lambda curator: curator.undo(decision, why=reason))

    def _decide(self, name: str | None, decide: Callable[[Curator], Decided]) -> str:
        with self._opened(name) as taxonomy:
            decided = decide(taxonomy.curator(self._who, datetime.now(UTC)))
        return answer(decided_lines(decided), "All of it is recorded, and `tree` shows the effect.")
