"""The parents that a term has beside its main one."""

from collections.abc import Collection, Iterable, Mapping

from graphkb.induction.ledger import Ledger
from graphkb.induction.pruning import tangles
from graphkb.induction.signals import SIGNALS
from graphkb.induction.standing import Standing
from graphkb.induction.stated import explicit
from graphkb.induction.tree import ancestors
from graphkb.model import GIVEN, Pair
from graphkb.model.settings import Settings
from graphkb.vocabulary.linking import Links

_STATED = "patterns"
_OUTRIGHT, _OFTEN = 2, 5  # documents that say it in so many words; or one, of so many in all
# Of the support of the child's best supported parent that is not above the main one.
_AS_WELL = 1 / 3


def further_parents(
    ledger: Ledger, now: Mapping[str, Standing], settings: Settings
) -> dict[Pair, str]:
    """Each with its basis. The starting taxonomy's come first, and then the best supported."""
    parents = {term: standing.parent for term, standing in now.items() if standing.parent}

    def is_open(edge: Pair) -> bool:
        child, parent = edge
        is_there = parent in now and now[parent].status != "absent"
        return is_there and parents.get(child, parent) != parent

    name = {entry.id: entry.name for entry in ledger.entries}
    given = sorted(filter(is_open, ledger.curated), key=lambda e: (name[e[0]], name[e[1]]))
    listens = settings.method == "default" and settings.uses(_STATED)
    support = _well_stated(ledger, parents) if listens else {}
    stated = sorted(filter(is_open, support), key=lambda e: (-support[e], name[e[0]], name[e[1]]))
    if not (given or stated):
        return {}
    links = Links(parents.items())
    found = {edge: SIGNALS[GIVEN].kind for edge in given if links.join(edge)}
    for child, parent in stated:
        is_finer = parents[child] in (ledger.root, *links.above(parent))
        if not (is_finer or parent in links.above(child)) and links.join((child, parent)):
            found[child, parent] = _STATED
    # One that was taken later may lead to one that was taken before.
    return {e: basis for e, basis in found.items() if basis != _STATED or not links.implies(e)}


def _well_stated(ledger: Ledger, parents: Mapping[str, str]) -> dict[Pair, float]:
    """With their support. The documents add none to a term that a starting taxonomy places."""
    settled = {child for child, _ in ledger.curated}
    voted = {
        pair: claim.tally
        for pair, claim in ledger.claims.items()
        if claim.tally.votes and claim.score and not claim.veto and pair[0] not in settled
        if pair[1] not in ancestors(parents.get(pair[0], pair[0]), parents)
    }
    most: dict[str, float] = {}
    for (child, _), tally in voted.items():
        most[child] = max(most.get(child, 0), tally.support)
    return {
        pair: float(f"{tally.support:.9g}")
        for pair, tally in voted.items()
        if pair[1] != ledger.root
        and min(tally.votes, explicit(tally)) >= (1 if tally.votes >= _OFTEN else _OUTRIGHT)
        and round(tally.support / most[pair[0]] - _AS_WELL, 9) >= 0
        and not _is_overruled(ledger, pair)
    }


def _is_overruled(ledger: Ledger, edge: Pair) -> bool:
    """Whoever pins a term against the better supported parent means that parent to go."""
    if not (pinned := ledger.pins.get(edge[0])):
        return False
    supports = (ledger.claim((edge[0], parent)).tally.support for parent in (edge[1], pinned))
    return round(next(supports) - next(supports), 9) > 0


def against_the_given(ledger: Ledger, parents: Mapping[str, str]) -> set[Pair]:
    """Of each cycle that a tree makes with the starting taxonomy, the edge least worth keeping."""
    curated = ledger.curated
    beside = [e for e in curated if parents.get(e[0]) != e[1] and e[0] != ledger.root]
    if not beside:
        return set()
    name = {entry.id: entry.name for entry in ledger.entries}

    def worth(edge: Pair) -> tuple[float, str]:
        score = ledger.claim(edge).score
        return score.share if score else 0, name[edge[0]]

    def free(tangle: Collection[str]) -> Iterable[Pair]:
        edges = ((term, parents[term]) for term in tangle if parents.get(term) in tangle)
        return [edge for edge in edges if edge not in curated and edge[0] not in ledger.pins]

    cycles = tangles([*parents.items(), *beside])
    return {min(edges, key=worth) for tangle in cycles if (edges := free(tangle))}


def reason_for_end(
    ledger: Ledger, edge: Pair, now: Mapping[str, Standing], withdrawn: Collection[Pair]
) -> str:
    """`withdrawn` are the claims whose evidence this revision took away."""
    ruling, (child, parent) = ledger.ruling, edge
    if now[child].parent == parent:
        return "promoted"
    if edge in ruling.rejected:
        return "rejected"
    if cause := ruling.gone.get(child) or ruling.gone.get(parent) or ledger.claim(edge).veto:
        return cause
    if edge in withdrawn:
        return "retracted"
    return "faded" if "absent" in (now[child].status, now[parent].status) else "outranked"
