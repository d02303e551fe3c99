"""What the documents suggest for a taxonomy that a person keeps."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

ProposalKind = Literal["new term", "alias", "move", "quiet"]


@dataclass(frozen=True)
class ProposalQuote:
    """A sentence that speaks for a proposal. `document` is the id of the one that has it."""

    published: date
    text: str
    source: str
    document: str
    title: str
    url: str


@dataclass(frozen=True)
class Proposal:
    """One change that a person may accept. Its `id` is the same whenever it is proposed.

    A new term goes below `parent`, with its `aliases`. An alias for `term` is in `aliases`.
    A move takes `term` from `old_parent` to `parent`. A quiet term would leave the taxonomy.
    `proposed_as` is the `term` before any correction. The `score`, from 0 to 1, is only for
    ranking, and `documents` counts those that speak for the proposal.
    """

    id: str
    kind: ProposalKind
    term: str
    parent: str = ""
    aliases: tuple[str, ...] = ()
    old_parent: str = ""
    proposed_as: str = ""
    score: float = 0.0
    documents: int = 0
    reason: str = ""
    quotes: tuple[ProposalQuote, ...] = ()


@dataclass(frozen=True)
class Proposals:
    """The best come first."""

    name: str
    as_of: date
    revision: int
    proposals: tuple[Proposal, ...]


@dataclass(frozen=True)
class Verdict:
    """A person's answer to a proposal, with its `row` if it comes from a spreadsheet."""

    proposal: Proposal
    accepted: bool
    why: str = ""
    row: int | None = None
