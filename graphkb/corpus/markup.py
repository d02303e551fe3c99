"""Turns HTML into plain paragraphs."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from graphkb.corpus.content import UnusableFileError, storable
from graphkb.corpus.nesting import MAX_HTML_NESTING
from graphkb.corpus.note_marks import is_note_mark

Element = Any  # lxml.html has no type stubs

_BLOCKS = frozenset(
    "address article aside blockquote body caption dd details div dl dt figcaption figure footer "
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul".split()
)
_UNSEEN = frozenset("head title script style template noscript svg iframe select button".split())
_NOTE_LINKS = (
    "//sup[.//a[contains(@href, '#')]] | //a[contains(@href, '#')][.//sup]"
    " | //a[@role='doc-noteref' or @role='doc-backlink' or contains(@class, 'footnote')]"
)
_MAX_MARK = 25  # characters
_TOO_DEEP = f"its tags are nested more than {MAX_HTML_NESTING:,} deep; flatten it"


def parse_html(markup: str, path: Path) -> Element:
    """The tree of a page or a fragment, without the marks of footnotes.

    The HTML parser expands no declared entities.
    """
    from lxml import etree, html

    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    # Browsers show what follows these end tags, and the parser drops it.
    markup = re.sub(r"(?i)</(?:body|html)\s*>", "", storable(markup))
    root = etree.fromstring(markup.encode() or b" ", parser)
    if root is None:
        return html.Element("html")
    depth = 0
    for event, _ in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        # Somewhere past the limit the parser stops without a word.
        if depth > MAX_HTML_NESTING:
            raise UnusableFileError(path, _TOO_DEEP)
    drop(_note_marks(root))
    return root


def drop(elements: Iterable[Element]) -> None:
    """Take elements out of their tree, and keep the text that follows them."""
    for element in elements:
        if element.getparent() is not None:
            element.drop_tree()


def _note_marks(root: Element) -> list[Element]:
    linked = [link for link in root.xpath(_NOTE_LINKS) if _is_short_mark(link)]
    raised = [sup for sup in root.iter("sup") if is_note_mark(sup.text_content(), _before(sup))]
    bracketed = [
        link
        for link in root.xpath("//a[contains(@href, '#')]")
        if re.fullmatch(r"\[\d+\]", link.text_content().strip())
    ]
    return [*linked, *raised, *bracketed]


def _is_short_mark(link: Element) -> bool:
    """A link that merely ends in a superscript, such as a name with its trademark, is none."""
    shown = link.text_content().strip()
    own = link.tag == "sup" or not link.xpath(".//text()[normalize-space()][not(ancestor::sup)]")
    return len(shown) <= (_MAX_MARK if own else 0 if link.xpath(".//sup") else 5)


def _before(element: Element) -> str:
    previous = element.getprevious()
    if previous is None:
        return str(element.getparent().text or "")
    return str(previous.tail or previous.text_content())


def element_text(root: Element) -> str:
    """What a browser shows of an element, with an empty line between blocks."""
    lines = (" ".join(line.split()) for line in "".join(_pieces(root)).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _pieces(root: Element) -> Iterator[str]:
    from lxml import etree

    walk: Any = etree.iterwalk(root, events=("start", "end"))
    preformatted = 0
    for event, element in walk:
        unseen = element.tag in _UNSEEN or element.get("hidden") is not None
        if element.tag == "pre":
            preformatted += 1 if event == "start" else -1
        if element.tag in _BLOCKS:
            yield "\n\n"
        if event == "end":
            yield "\n" if element.tag == "br" else ""
            yield "" if element is root else _flowed(element.tail, preformatted)
        elif unseen:
            walk.skip_subtree()
        else:
            yield _flowed(element.text, preformatted)


def _flowed(text: str | None, preformatted: int) -> str:
    text = (text or "").replace("\u00ad", "")  # a soft hyphen would split a term in two
    return text if preformatted else text.replace("\n", " ")
