"""The terms that the documents used to mention, and significantly do not now."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from graphkb.induction.gold import Gold
from graphkb.induction.ledger import Ledger
from graphkb.results import Proposal
from graphkb.service.proposing.kept import Kept
from graphkb.service.proposing.quoting import MOST_QUOTES, Draft
from graphkb.store.turnover import Filed

_OCCASIONS = 4  # weeks with a mention, since one story fills many documents
_BY_CHANCE = 0.01
_LONGER = 2  # times its longest earlier silence
_RECENT = 0.2  # the newest part of the documents, of which none may mention it


def gone_quiet(kept: Kept, ledger: Ledger, filed: Sequence[Filed]) -> Iterator[Draft]:
    """A mention of a term counts for all above it. What a person has decided on is not raised."""
    above, mentioning = Gold(ledger.curated | set(kept.parents.items())), defaultdict(list)
    filed = sorted(filed, key=lambda document: document.published)
    for document in filed:
        named = document.findings.mentions if document.findings else {}
        for term in set(named).union(*map(above.ancestors, named)):
            mentioning[term].append(document)
    days = [document.published for document in filed]
    undecided = {e.id for e in kept.own[1:]} - {ruled.term for ruled in kept.ruling.in_force}
    for entry in (entry for entry in ledger.entries if entry.id in undecided):
        found = mentioning[entry.id]
        since = silence([document.published for document in found], days)
        if not since or kept.is_dismissed("quiet", entry.spellings):
            continue
        proposal = Proposal(
            kept.quiet_id(entry), "quiet", entry.name,
            old_parent=kept.name(kept.parents.get(entry.id)),
            score=0.5 * since / len(days) * len(found) / (len(found) + 5), documents=len(found),
            reason=f"in {len(found):,} documents from {found[0].published} to "
            f"{found[-1].published}, and in none of the {since:,} since",
        )  # fmt: skip
        own = [d for d in found if d.findings and entry.id in d.findings.mentions]
        yield Draft(proposal, entry, None, own[-MOST_QUOTES:])


def silence(mentioned: Sequence[date], published: Sequence[date]) -> int:
    """The documents since the last mention, if they are too many to be chance, and else 0.

    Both are in order. Time is counted in documents, so a feed that has dried up silences nothing.
    """
    weeks = len({day.isocalendar()[:2] for day in mentioned})
    if weeks < _OCCASIONS:
        return 0
    places = [bisect_right(published, day) for day in mentioned]
    since, longest = len(published) - places[-1], max(b - a for a, b in pairwise(places))
    # Were the later occasions spread evenly after the first, all would fall so early this often.
    chance = (1 - since / (len(published) - places[0])) ** (weeks - 1)
    is_long = since >= max(_LONGER * longest, _RECENT * len(published))
    return since if is_long and chance <= _BY_CHANCE else 0
