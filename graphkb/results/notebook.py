"""How a tree shows itself in a notebook: nested lists that fold, with no script."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from graphkb.results.trees import Edge, Tree

_MOST_TERMS, _MOST_CHILDREN, _DEEPEST = 2000, 200, 50
_MUTED = '<span style="opacity:.65;font-size:.85em">{}</span>'


def tree_html(tree: "Tree") -> str:
    children: dict[str, list[Edge]] = defaultdict(list)
    for edge in sorted(tree.edges, key=lambda edge: (not edge.parent, -edge.weight)):
        children[edge.parent or tree.top].append(edge)
    # Level by level, so that a large tree keeps its top.
    queue = [(tree.top, 0)]
    for term, depth in queue:
        room = min(_MOST_CHILDREN, _MOST_TERMS - len(queue)) if depth < _DEEPEST else 0
        queue += [(edge.child, depth + 1) for edge in children[term][:room]]
    shown = {term for term, _ in queue}

    def branch(term: str, note: str, is_open: bool) -> Iterator[str]:
        label = f"{escape(term)} {_MUTED.format(escape(note))}"
        if not (below := children[term]):
            yield f'<div style="margin-left:1em">{label}</div>'
            return
        yield f'<details{" open" * is_open}><summary style="display:list-item">{label}</summary>'
        yield '<div style="margin-left:1.2em">'
        for edge in (kept := [edge for edge in below if edge.child in shown]):
            yield from branch(edge.child, _note(edge), len(shown) <= 40)
        if more := len(below) - len(kept):
            yield _MUTED.format(f"{more:,} more")
        yield "</div></details>"

    body = "".join(branch(tree.top, f"as of {tree.as_of}; numbers are weights", True))
    # These classes keep MathJax from taking dollar signs for formulas.
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def _note(edge: "Edge") -> str:
    also = f", also {' and '.join(edge.also)}" if edge.also else ""
    return f"{edge.weight:,.1f}{also}" + ("" if edge.parent else ", unplaced")
