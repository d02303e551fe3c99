"""Gathers what a person needs to judge one term's place."""

from dataclasses import replace

from graphkb.induction.tree import ancestors
from graphkb.model.progress import Progress
from graphkb.results import Case, Passage
from graphkb.service.desk.vocabulary import Vocabulary
from graphkb.service.explaining import has_wordnet
from graphkb.service.relating import Families, Question, related
from graphkb.store import edges
from graphkb.store.history import Reader

_CHILDREN = 8
_READ = 8  # documents


def case(reader: Reader, vocabulary: Vocabulary, spelling: str, progress: Progress) -> Case:
    reader.known = vocabulary.known
    why = reader.why(spelling, None)
    entry = next(entry for entry in vocabulary.known.all if entry.name == why.term)
    is_asserted = any(quote.stance == "asserted" and quote.text for quote in why.quotes)
    if why.parent and not is_asserted and has_wordnet(progress):
        why = replace(why, related=_related(reader, entry.id))
    above = ancestors(entry.id, edges.above(reader.tx, [entry.id]))
    # A revision that lands meanwhile may bring other terms. Then all is read again.
    path = [vocabulary.by_id[term].name for term in above if term in vocabulary.by_id]
    members, children = edges.children(reader.tx, entry.id, _CHILDREN)
    return Case(why, entry.aliases, tuple(path[::-1]), children, members, reader.state.taken)


def _related(reader: Reader, term: str) -> tuple[Passage, ...]:
    """From fewer documents than `why` reads, and without running discovery, to keep the pace."""
    revision = reader.state.revision
    families = reader.kept(
        "families for cases",
        lambda: Families({entry.id: entry for entry in reader.known.all}, reader.parents(revision)),
    )
    (found,) = related(reader, [Question(families.of(term), revision)], _READ)
    return tuple(each.passage for each in found)
