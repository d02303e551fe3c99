"""The current terms as a Mermaid flowchart."""

import re

from graphkb.output.terminal import printable
from graphkb.store.snapshot import Snapshot

# A label is read as Markdown and then as HTML, even between quotes.
_MARKUP = re.compile(r"[^\w -]|_|(?<!\w)-")


def flowchart(snapshot: Snapshot) -> str:
    ids, terms = snapshot.ids, snapshot.current
    lines = [
        "flowchart RL",
        *(f'  t{term.id}["{_label(term.name)}"]' for term in terms),
        *(f"  t{term.id} --> t{ids[term.parent]}" for term in terms if term.parent),
        *(f"  t{term.id} -.-> t{ids[parent]}" for term in terms for parent in term.also),
    ]
    return "\n".join(lines) + "\n"


def _label(name: str) -> str:
    return _MARKUP.sub(lambda found: f"#{ord(found[0])};", printable(name))
