"""The answers whose lines for a terminal name options, or leave quotes unmarked."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from graphkb.output.explanations import bearing_words, why_lines
from graphkb.output.terminal import counted, first_few, number
from graphkb.output.trees import tree_lines
from graphkb.output.watching import published
from graphkb.results import Explanation, Hit, Matches, Quote, Tag, Tree
from graphkb.serve.mcp.answers import ROOM, answer, page, paged, quoted, size
from graphkb.temporal.periods import label

_TREE_LINES = 80
_STATEMENTS = 5
_PLACES = 3
_BELOW = "Give `term` to see below one, or `offset` 0 to list all of its children."


def matches(found: Matches) -> str:
    heading = f"{counted(found.total, 'term')} in the tree of {found.as_of}, best match first."
    if not found.total:
        heading = f"No term in the tree of {found.as_of} matches. Try a shorter `text`."
    if found.absent:
        seen = [f"{a.term} (last in it: {a.last_seen or 'never'})" for a in found.absent]
        heading += f" Not in that tree: {first_few(seen)}."
    rows = (
        [f"- {n.term}  {number(n.weight)}  ({f'under {n.parent}' if n.parent else n.status})"]
        for n in found.terms
    )
    return paged(heading, rows, found.offset, found.total)


def folded(tree: Tree) -> str:
    lines = list(tree_lines(tree, room=_TREE_LINES))
    if lines[-1].endswith("--all."):
        lines[-1] = f"{lines[-1].partition(' For more')[0]} {_BELOW}"
    return answer(lines if tree.edges else [*lines, "Nothing is below it."], _BELOW)


def children(tree: Tree, offset: int) -> str:
    own = [edge for edge in tree.edges if edge.parent in (tree.top, None)]
    own.sort(key=lambda edge: (edge.parent is None, -edge.weight, edge.child))
    rows = (
        [f"- {edge.child}  {number(edge.weight)}{'' if edge.parent else '  (unplaced)'}"]
        for edge in own[offset:]
    )
    heading = f"{counted(len(own), 'term')} right below {tree.top}, as of {tree.as_of}."
    return paged(heading, rows, offset, len(own))


def reasons(why: Explanation, offset: int) -> str:
    """The verdict takes half of the room at most, so that there is always some for statements."""
    rivals = tuple(replace(rival, quotes=()) for rival in why.runners_up)
    bare = replace(why, quotes=(), related=(), runners_up=rivals, decisions=why.decisions[-5:])
    lines = list(why_lines(bare, most=0))
    others = {rival.parent: rival.quotes for rival in why.runners_up}
    others |= {further.parent: further.quotes for further in why.also}
    for parent, quotes in others.items():
        if quotes and quotes != why.quotes:
            lines += ["", f"The newest statement about {parent}:", *_statement(quotes[0])]
    for passage in why.related:
        when = label(passage.published, passage.precision)
        lines += ["", f"Related, but no statement of the edge ({when}, {bearing_words(passage)}):"]
        lines += quoted(passage.text, passage.source, passage.title, passage.document, passage.url)
    if size(lines) > ROOM // 2:
        while size(lines) > ROOM // 2:
            lines.pop()
        lines.append("Further details are cut. `documents` finds more sentences.")
    if why.quotes:
        lines += ["", f"Evidence ({counted(len(why.quotes), 'statement')}, newest first):"]
        statements = map(_statement, islice(why.quotes[offset:], _STATEMENTS))
        lines += page(statements, offset, len(why.quotes), ROOM - size(lines) - 100)
    return answer(lines, "")


def _statement(quote: Quote) -> list[str]:
    when = label(quote.date, quote.precision) if quote.date else "undated"
    marks = when, quote.stance, quote.outside and f"outside: {quote.outside}"
    said = quoted(quote.text or "(purged)", quote.source, quote.title, quote.document, quote.url)
    return [f"{', '.join(filter(None, marks))}:", *said]


def hit_lines(hit: Hit) -> list[str]:
    said = quoted(hit.sentence, hit.source, hit.title, hit.id, hit.url)
    return [f"{published(hit)}, on {first_few(hit.terms)}:", *said]


def tag_lines(tags: Sequence[Tag]) -> list[str]:
    where = ", ".join(f"{tag.start}-{tag.end}" for tag in tags[:_PLACES])
    above = f"under {', '.join(tags[0].ancestors)}" if tags[0].ancestors else tags[0].status
    return [f"- {tags[0].term}: {len(tags)}× ({where}{', …' * (len(tags) > _PLACES)}); {above}"]
