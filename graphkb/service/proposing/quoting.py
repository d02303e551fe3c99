"""Finds the sentences that a person needs to judge a proposal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from graphkb.language.prose import are_alike, awkwardness, readable_spans
from graphkb.language.sentences import excerpt
from graphkb.model import Document, Entry
from graphkb.results import Proposal, ProposalQuote
from graphkb.store import documents
from graphkb.store.database import Transaction
from graphkb.store.turnover import Filed
from graphkb.vocabulary.matching import Matcher, Mention

MOST_QUOTES = 3
_READ = 4  # documents for a proposal
_LONGEST = 400  # characters of a sentence that is shown whole


class Draft(NamedTuple):
    """A proposal's quotes name its `subject`, at best `beside` another term, in some documents."""

    proposal: Proposal
    subject: Entry
    beside: Entry | None
    filed: Sequence[Filed]


def most_telling(filed: Iterable[Filed], term: str, parent: str = "") -> list[Filed]:
    """Those that say what the term is, then those that dwell on it, then the newest."""

    def promise(document: Filed) -> tuple[object, ...]:
        found = document.findings
        said = {s.parent for s in found.statements if s.child == term} if found else set()
        often = min(3, found.mentions.get(term, 0)) if found else 0
        return parent in said, bool(said), often, document.published

    return sorted(filed, key=promise, reverse=True)[:_READ]


def quoted(tx: Transaction, drafts: Sequence[Draft]) -> list[Proposal]:
    """One for which there is no sentence to show is left out."""
    texts = documents.texts(tx, sorted({d.version for draft in drafts for d in draft.filed}))

    @cache
    def read(version: str) -> tuple[Document, str, list[tuple[int, int]]]:
        text = (document := texts[version].document).full_text
        return document, text, list(readable_spans(text))

    found = []
    for draft in drafts:
        matcher = Matcher(filter(None, (draft.subject, draft.beside)))
        rated = [q for d in draft.filed for q in _rated(draft, matcher, d, *read(d.version))]
        if quotes := _unlike(quote for _, quote in sorted(rated, key=lambda each: -each[0])):
            p = draft.proposal
            found.append(replace(p, proposed_as=p.term, score=round(p.score, 2), quotes=quotes))
    return found


def _rated(
    draft: Draft, matcher: Matcher, filed: Filed, d: Document, text: str,
    spans: Sequence[tuple[int, int]],
) -> Iterator[tuple[float, ProposalQuote]]:  # fmt: skip
    mentions, subject = matcher.find(text), draft.subject.id
    if draft.proposal.kind == "alias":  # an acronym that a text defines counts for its long form
        written = re.finditer(rf"(?<!\w){re.escape(draft.subject.name)}(?!\w)", text)
        places = {found.span() for found in written}
        mentions = [m for m in mentions if m[:2] not in places]
        mentions += [Mention(*place, subject) for place in sorted(places)]
    statements = filed.findings.statements if filed.findings else ()
    said = [s.text for s in statements if s.child == subject]
    for start, end in spans:
        inside = [m for m in mentions if start <= m.start < end]
        if own := [(m.start, m.end) for m in inside if m.term == subject]:
            shown = excerpt(text, (start, end), own[:1]) if end - start > _LONGEST else ""
            sentence = " ".join((shown or text[start:end]).split())
            worth = 1.5 * any(sentence in quote for quote in said) + (len(inside) > len(own))
            quote = ProposalQuote(d.published, sentence, d.source, d.id, d.title, d.url)
            yield worth - 1.5 * awkwardness(sentence), quote


def _unlike(quotes: Iterable[ProposalQuote]) -> tuple[ProposalQuote, ...]:
    chosen: list[ProposalQuote] = []
    for quote in quotes:
        if len(chosen) < MOST_QUOTES and not any(
            (q.source, q.document, q.published) == (quote.source, quote.document, quote.published)
            or are_alike(q.text, quote.text)
            for q in chosen
        ):
            chosen.append(quote)
    return tuple(chosen)
