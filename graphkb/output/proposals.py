"""Proposals as a spreadsheet to mark, and as text."""

from collections import Counter
from collections.abc import Iterator

from graphkb.output.tables import to_csv
from graphkb.output.terminal import Lines, columns, counted
from graphkb.results import Proposal, Proposals

_QUOTES = 3
# Each column with its width. A reader that knows no byte order mark misreads only the first name.
COLUMNS = {
    "id": 13, "decision": 10, "kind": 10, "term": 32, "parent": 28, "aliases": 24, "old_parent": 24,
    "score": 7, "documents": 11, "reason": 50,
    **{
        f"{name}_{n}": width
        for n in range(1, _QUOTES + 1)
        for name, width in (("quote", 70), ("date", 12), ("source", 30))
    },
    "note": 30, "proposed_as": 32,
}  # fmt: skip


def proposal_rows(found: Proposals) -> Iterator[list[str | float]]:
    for p in found.proposals:
        quoted = [
            cell
            for q in p.quotes[:_QUOTES]
            for cell in (q.text, str(q.published), q.url or _cited(q.source, q.title, q.document))
        ]
        quoted += [""] * (3 * _QUOTES - len(quoted))
        names = p.term, p.parent, "|".join(p.aliases), p.old_parent
        yield [p.id, "", p.kind, *names, p.score, p.documents, p.reason, *quoted, "", p.proposed_as]


def _cited(source: str, title: str, document: str) -> str:
    return ": ".join(filter(None, (source, title or document)))


def proposals_csv(found: Proposals) -> bytes:
    """Excel takes a file for UTF-8 only if it has the byte order mark."""
    return to_csv(list(COLUMNS), proposal_rows(found)).encode("utf-8-sig")


def proposal_lines(found: Proposals, most: int, file: object = None) -> Lines:
    if not found.proposals:
        yield f"The documents suggest no change to {found.name!r}."
        return
    kinds = Counter(p.kind for p in found.proposals)
    tally = ", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common())
    yield f"{counted(len(found.proposals), 'proposal')} as of {found.as_of}: {tally}."
    yield from columns(
        (p.kind, _change(p), counted(p.documents, "document")) for p in found.proposals[:most]
    )
    if (more := len(found.proposals) - most) > 0:
        yield f"… and {more:,} more."
    yield (
        f"Mark accept or reject in the decision column of {file}, then give it to --apply."
        if file
        else "With -o FILE.csv or -o FILE.xlsx they are written out with their quotes, to mark."
    )


def _change(p: Proposal) -> str:
    return {
        "new term": f"{p.term} → {p.parent}",
        "alias": f"{' and '.join(p.aliases)} for {p.term}",
        "move": f"{p.term} → {p.parent}, from {p.old_parent}",
        "quiet": p.term,
    }[p.kind]
