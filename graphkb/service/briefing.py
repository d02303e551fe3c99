"""Gives each change of the tree the sentence that speaks for it."""

from datetime import date

from graphkb.model.progress import Progress
from graphkb.results import Change, Hit, Moment, QuotedDiff
from graphkb.service.citing import Citer, quotes
from graphkb.store import finding
from graphkb.store.database import day_or_none
from graphkb.store.finding import Sample
from graphkb.store.history import Reader
from graphkb.store.kinship import Kinship

_AGAINST = ("negated", "denied", "former")


def quoted_diff(reader: Reader, start: Moment, end: Moment, progress: Progress) -> QuotedDiff:
    """What denied the old edge, else what asserts the new one, else a mention."""
    diff, revision = reader.diff(start, end), reader.revision(end).number
    if not diff.changes:
        return QuotedDiff(diff.start, diff.end, (), {})
    kin = Kinship(reader, revision, faded=True)
    said = _statements(reader, kin, diff.changes, revision, progress)

    def sample(change: Change) -> Sample:
        term = kin.named(change.term)
        is_named = (kin.seen[term].first or date.max) <= diff.end
        since = date.max if change.change == "ended" else diff.start or date.min
        return Sample([term] if is_named else sorted(kin.below([term])), since, diff.end)

    silent = [change for change in diff.changes if change.term not in said]
    mentions = quotes(reader, list(map(sample, silent)), progress) if silent else []
    said |= {change.term: hit for change, hit in zip(silent, mentions, strict=True) if hit}
    return QuotedDiff(diff.start, diff.end, diff.changes, said)


def _statements(
    reader: Reader, kin: Kinship, changes: tuple[Change, ...], revision: int, progress: Progress
) -> dict[str, Hit]:
    asked: list[tuple[str, str | None, tuple[str, ...]]]
    asked = [(c.term, c.new_parent, ("asserted",)) for c in changes]
    asked += [(c.term, c.old_parent, _AGAINST) for c in changes if c.reason == "denied"]
    claims = [(kin.named(c), kin.named(parent), stances) for c, parent, stances in asked if parent]
    found = finding.last_words(reader.tx, claims, revision)
    if not found:
        return {}
    citer = Citer(reader, [], progress, (term for n in found for term in claims[n][:2]))
    said = {}
    for n, (text, id, source, day, precision, title, url) in sorted(found.items()):
        pair = claims[n][:2]
        names = tuple(kin.names[term] for term in pair)
        hit = Hit(id, source, day_or_none(day), precision, title, url, names, text, ())
        said[names[0]] = citer.marked(hit, pair)
    return said
