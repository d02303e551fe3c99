"""`why` and the report, for an edge that no sentence asserts."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from graphkb.errors import SetupError
from graphkb.language.lexicon import load_lexicon
from graphkb.model import Pair
from graphkb.model.progress import Progress
from graphkb.results import Explanation, Moment
from graphkb.service.relating import Families, Found, Question, related
from graphkb.store.history import Reader
from graphkb.store.timeline import Aside, Timeline
from graphkb.vocabulary.bearing import Family
from graphkb.vocabulary.glosses import gloss

_READ = 24  # documents for an edge
_READ_FOR_A_REPORT = 400  # documents for all its edges, but at least one for each


def with_related(
    reader: Reader, why: Explanation, moment: Moment, progress: Progress
) -> Explanation:
    """Adds the sentences that bear on the edge, and what brought a discovered term in."""
    if not has_wordnet(progress):
        return why
    revision = reader.revision(moment).number
    families, ids = reader.kept(("families", revision), lambda: _families(reader, revision))
    family = families.of(ids[why.term])
    favour: Callable[[str], float] | None = None
    is_discovered = reader.state.settings.discover and family.child.origin == "kind"
    if is_discovered and family.child in reader.known.current:
        from graphkb.service.phrases import account_of

        account = account_of(reader, family.child)
        favour, grounds = account.weigh, "; ".join(account.grounds())
        if why.rule and grounds:
            why = replace(why, rule=f"{why.rule}. It was found because {grounds}")
    (found,) = related(reader, [Question(family, revision, favour)], _READ)
    return replace(why, related=tuple(f.passage for f in found), wordnet=_gloss(reader, family))


def _families(reader: Reader, revision: int) -> tuple[Families, dict[str, str]]:
    """With the ids of the placed terms, by name."""
    entries, parents = {entry.id: entry for entry in reader.known.all}, reader.parents(revision)
    return Families(entries, parents), {entries[id].name: id for id in parents}


def with_asides(reader: Reader, timeline: Timeline, progress: Progress) -> Timeline:
    """Adds the same to each edge, from the first and the last date on which nothing asserts it."""
    entries = {entry.id: entry for entry in reader.known.all}
    families = cache(lambda revision: Families(entries, timeline.parents(revision)))
    questions = [Question(families(at).of(child), at) for child, at in _unasserted(timeline)]
    if not (questions and has_wordnet(progress)):
        return timeline
    read = max(1, min(_READ, _READ_FOR_A_REPORT // len(questions)))
    found: dict[Pair, list[Found]] = defaultdict(list)
    latest: dict[Pair, Family] = {}
    for (family, *_), some in zip(questions, related(reader, questions, read), strict=True):
        pair = family.child.id, family.parent.id
        latest[pair] = family
        # The last date's come first. The page shows the first few that count on its date.
        found[pair] = list({each.passage: each for each in some + found[pair]}.values())
    asides = {
        pair: Aside(
            [(each.from_revision, each.passage) for each in found[pair]],
            _gloss(reader, family),
        )
        for pair, family in latest.items()
    }
    return replace(timeline, asides=asides)


def _unasserted(timeline: Timeline) -> Iterator[tuple[str, int]]:
    """Terms, each with revisions at which its edge has no quote that asserts it."""
    stops = timeline.stops
    for term in timeline.terms:
        silent: dict[str, list[int]] = defaultdict(list)
        for parent, start, end, _ in term.spans:
            said = [r for r in timeline.remarks.get((term.id, parent), ()) if r.asserts]
            held = (stop for stop in stops if start <= stop and (end is None or stop < end))
            silent[parent] += (at for at in held if not any(r.counts_at(at) for r in said))
        yield from (
            (term.id, at) for ats in silent.values() for at in sorted({*ats[:1], *ats[-1:]})
        )


def has_wordnet(progress: Progress) -> bool:
    """A machine that only reads a taxonomy may never have fetched it, and may be offline."""
    try:
        load_lexicon(progress)
    except SetupError as error:
        progress.note(f"Related sentences are left out, since they need WordNet. {error}")
        return False
    return True


def _gloss(reader: Reader, family: Family) -> str | None:
    return gloss(family, load_lexicon()) if reader.state.settings.uses("wordnet") else None
