"""Keeps the proposals that were last found for each taxonomy, and the answers to them."""

import threading
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial

from graphkb import Taxonomy
from graphkb.errors import InputError, NotFoundError
from graphkb.results import Proposal, Proposals
from graphkb.serve import work
from graphkb.serve.bench import Workbench
from graphkb.serve.jobs import Job, Jobs, Outcome


@dataclass(frozen=True)
class Answer:
    """`proposal` is as it was corrected. `decisions` are the ids of those that it led to."""

    proposal: Proposal
    accepted: bool
    decisions: tuple[str, ...]


@dataclass
class Tray:
    """`documents` is how many the taxonomy had when the proposals were `found`."""

    found: Proposals | None = None
    documents: int = 0
    answers: dict[str, Answer] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


class Trays:
    """In memory, since quotes on a disk would outlast a purge. The decisions are in Neo4j."""

    def __init__(self, bench: Workbench) -> None:
        self._bench, self._trays = bench, defaultdict[str, Tray](Tray)

    def of(self, taxonomy: Taxonomy) -> Tray:
        """A taxonomy that is built anew under the same name starts with an empty one."""
        return self._trays[taxonomy.stamp().rpartition("-")[0]]

    def documents(self, taxonomy: Taxonomy) -> int:
        return sum(info.documents for info in self._bench.kb.list() if info.name == taxonomy.name)

    def find(self, taxonomy: Taxonomy) -> Job:
        tray, documents = self.of(taxonomy), self.documents(taxonomy)

        def keep(outcome: Outcome, found: Proposals) -> None:
            if outcome == "done":
                tray.found, tray.documents = found, documents

        task = partial(work.propose, self._bench.kb.connection, taxonomy.name)
        return self._bench.part(Jobs).start("proposals", task, taxonomy.name, after=keep)

    def answers(self, taxonomy: Taxonomy) -> dict[str, Answer]:
        """Without those that were undone, here or elsewhere."""
        given, undone = dict(self.of(taxonomy).answers), _undone(taxonomy)
        return {id: a for id, a in given.items() if not a.decisions or set(a.decisions) - undone}

    def answer(self, taxonomy: Taxonomy, proposal: Proposal, accepted: bool, why: str) -> Answer:
        with (tray := self.of(taxonomy)).lock:
            if earlier := self.answers(taxonomy).get(proposal.id):
                if (earlier.proposal, earlier.accepted) == (proposal, accepted):
                    return earlier
                below = f", below {earlier.proposal.parent!r}," * bool(earlier.proposal.parent)
                said = f"accepted{below}" if earlier.accepted else "rejected"
                raise InputError(f"It was {said} in the meantime. Undo that to answer otherwise.")
            sides = ([proposal], []) if accepted else ([], [proposal])
            taken = taxonomy.curator(self._bench.who, datetime.now(UTC)).settle(*sides, why=why)
            answer = Answer(proposal, accepted, tuple(each.id for each in taken.decisions))
            tray.answers[proposal.id] = answer
        return answer

    def undo(self, taxonomy: Taxonomy, id: str) -> None:
        with (tray := self.of(taxonomy)).lock:
            if not (answer := tray.answers.get(id)):
                raise NotFoundError("That answer is not known here. Undo it on the page Review.")
            curator, undone = (
                taxonomy.curator(self._bench.who, datetime.now(UTC)),
                _undone(taxonomy),
            )
            for decision in reversed(answer.decisions):
                if decision not in undone:
                    curator.undo(decision)
            del tray.answers[id]


def _undone(taxonomy: Taxonomy) -> set[str]:
    return {decision.other for decision in taxonomy.decisions() if decision.action == "undo"}
