"""What a run did, what is stored and how well it scores, as lines for a terminal."""

import textwrap
from collections.abc import Sequence

from graphkb.output.changes import describe, diff_lines
from graphkb.output.terminal import Lines, columns, counted
from graphkb.results import Evaluation, FileKind, Info, Preview, Source, Summary

_MOST_CHANGES = 20


def summary_lines(summary: Summary) -> Lines:
    counts = {kind: getattr(summary, kind) for kind in ("new", "unchanged", "changed", "refused")}
    parts = ", ".join(f"{n:,} {kind}" for kind, n in counts.items() if n or kind == "new")
    background = f" ({summary.background:,} as background)" if summary.background else ""
    yield f"Read {counted(summary.read, 'document')}{background}: {parts}."
    if summary.corrected:
        more = ", …" if len(summary.corrected) > 10 else ""
        yield f"Corrected: {', '.join(summary.corrected[:10])}{more}"
    if summary.preview:
        yield from _preview_lines(summary, summary.preview)
        return
    if found := summary.search:
        yield (
            f"Searched {found.host}: {found.answered:,} of {len(found.queries):,} queries "
            f"answered in {counted(found.requests, 'request')}, "
            f"{counted(found.snippets, 'new snippet')}."
        )
    if summary.waiting:
        yield f"Waiting for a later date: {counted(summary.waiting, 'document')}."
    yield (
        f"{summary.name} is at {summary.as_of} after {counted(summary.revisions, 'new revision')}: "
        f"{counted(summary.placed, 'term')} placed, {summary.unplaced:,} unplaced."
    )
    yield from summary.advice.splitlines()
    if summary.diff and summary.revisions:
        yield from diff_lines(summary.diff, _MOST_CHANGES)
        if (unshown := len(summary.diff.changes) - _MOST_CHANGES) > 0:
            yield f"And {unshown:,} more, which `graphkb diff` shows."


def _preview_lines(summary: Summary, preview: Preview, most: int = _MOST_CHANGES) -> Lines:
    for kind in preview.files:
        yield from _kind_lines(kind)
    if preview.first:
        yield f"Dates run from {preview.first} to {preview.last}."
    yield f"Without a usable date: {preview.undated:,}. Duplicates or known: {summary.unchanged:,}."
    sampled = preview.tried < summary.new + summary.changed
    basis = f"On a sample of {counted(preview.tried, 'document')}, there" if sampled else "There"
    yield f"{basis} would be {counted(len(preview.changes), 'change')} by {summary.as_of}."
    edges_first = sorted(preview.changes, key=lambda c: not (c.old_parent or c.new_parent))
    yield from columns((f"  {change.change}", describe(change)) for change in edges_first[:most])
    if found := summary.search:
        yield f"These terms would be sent to {found.host}: {', '.join(found.terms) or 'none'}."
        yield from (f"  {query}" for query in found.queries)
        if sampled:
            yield "All the documents may call for other queries. To be sure, load them first."
    yield f"This was a dry run. Nothing was {'sent or ' if summary.search else ''}stored."


def _kind_lines(kind: FileKind) -> Lines:
    taken = ", ".join(f"{field} from {name!r}" for field, name in kind.columns.items())
    yield f"{kind.format}, {counted(kind.files, 'file')}" + (f": {taken}" if taken else "")
    bare = f", {kind.without_text:,} with only a title" if kind.without_text else ""
    some = " The first, the shortest and the longest:" * (kind.documents > len(kind.glimpses))
    yield f"  {counted(kind.documents, 'document')}{bare}.{some}"
    for seen in kind.glimpses:
        place = seen.file if seen.line is None else f"{seen.file}:{seen.line}"
        yield f"  {place}  {seen.published or 'undated'}  {counted(seen.characters, 'character')}"
        yield f"    title  {textwrap.shorten(seen.title, 120, placeholder=' …') or '(none)'}"
        yield f"    text   {seen.excerpt or '(none)'}"


def list_lines(infos: Sequence[Info]) -> Lines:
    if not infos:
        yield "There is no taxonomy yet. Try `graphkb demo` or `graphkb build`."
        return
    header = ("name", "root", "as of", "revisions", "documents", "placed", "unplaced", "state")
    rows = (
        (i.name, i.root, i.as_of, i.revisions, i.documents, i.placed, i.unplaced, i.state)
        for i in infos
    )
    yield from columns([header, *rows])


def source_lines(sources: Sequence[Source]) -> Lines:
    if not sources:
        yield "It has no source. Each path or feed that `graphkb update` is given becomes one."
    rows = []
    for found in sources:
        given = [("--source", found.source), ("--date-order", found.date_order)]
        given += [("--column", f"{field}={name}") for field, name in found.columns.items()]
        options = ["--background"] * found.background + [f"{k} {v}" for k, v in given if v]
        files = counted(found.files, "file") if found.kind == "folder" else ""
        rows.append((found.kind, found.location, files, " ".join(options)))
    yield from columns(rows)


def evaluation_lines(found: Evaluation) -> Lines:
    yield (
        f"As of {found.as_of}: {counted(found.terms, 'term')}, at a mean depth of "
        f"{found.mean_depth} and a greatest of {found.greatest_depth}."
    )
    measures = {"edges": found.edges, "ancestors": found.ancestors, "top terms": found.top_terms}
    rows = ((name, *(f"{v:.3f}" for v in vars(m).values())) for name, m in measures.items() if m)
    yield from columns([("", "precision", "recall", "F1"), *rows])
    yield f"Edges to a gold parent or ancestor: {found.true_edges:.0%}."
    yield f"Edges that have become obsolete: {found.obsolete:.0%} of all that were made."
    if unknown := found.unknown_terms:
        names = ", ".join(unknown[:5]) + (", …" if len(unknown) > 5 else "")
        yield f"The taxonomy lacks {counted(len(unknown), 'gold term')}: {names}"
