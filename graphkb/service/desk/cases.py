"""Gathers what a person needs to judge one term's place."""

from graphkb.induction.tree import ancestors
from graphkb.model.progress import Progress
from graphkb.results import Case
from graphkb.service.desk.vocabulary import Vocabulary
from graphkb.service.explaining import with_related
from graphkb.store import edges
from graphkb.store.history import Reader

_CHILDREN = 8


def case(reader: Reader, vocabulary: Vocabulary, spelling: str, progress: Progress) -> Case:
    reader.known = vocabulary.known
    why = reader.why(spelling, None)
    if why.parent and not any(quote.stance == "asserted" and quote.text for quote in why.quotes):
        why = with_related(reader, why, None, progress)
    entry = next(entry for entry in vocabulary.known.all if entry.name == why.term)
    above = ancestors(entry.id, edges.above(reader.tx, [entry.id]))
    # A revision that lands meanwhile may bring other terms. Then all is read again.
    path = [vocabulary.by_id[term].name for term in above if term in vocabulary.by_id]
    members, children = edges.children(reader.tx, entry.id, _CHILDREN)
    return Case(why, entry.aliases, tuple(path[::-1]), children, members, reader.state.taken)
