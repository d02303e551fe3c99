"""A digest in Markdown."""

import re

from graphkb.output.digests.outline import Item, Outline, byline, link
from graphkb.output.terminal import Lines, printable

# A dot, colon or at sign inside a word too, or an address in a text would become a link.
_MARKUP = re.compile(r"[!#$&*+<=>@\[\\\]^_`{|}~]|^-|[.:](?=\S)")


def as_markdown(outline: Outline) -> str:
    lines = [f"# {_text(outline.title)}"]
    for paragraph in outline.paragraphs:
        lines += ["", re.sub(r"^(\d+)([.)])", r"\1\\\2", _text(paragraph))]
    if outline.table:
        header, *rows = outline.table
        lines += ["", *(f"| {' | '.join(r)} |" for r in (header, ["--:"] * len(header), *rows))]
    for heading, items in outline.headed:
        lines += ["", f"## {heading}", "", *(line for item in items for line in _item(item))]
    return "\n".join(lines) + "\n"


def _item(item: Item) -> Lines:
    yield f"- **{_text(item.term)}**, {_text(item.remark)}"
    if hit := item.quote:
        title, url = _text(hit.title or hit.id), link(hit)
        cited = f"[{title}]({url.replace('&', '&amp;')})" if url else title
        said = f"“{_text(hit.sentence)}” " if hit.sentence else ""
        yield f"  > {said}— {cited} · {_text(byline(hit))}"


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
