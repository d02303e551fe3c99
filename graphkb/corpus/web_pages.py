"""Reads a saved web page: its article, without the site around it."""

import re
from pathlib import Path

from graphkb.corpus.content import UnusableFileError, read_text
from graphkb.corpus.libraries import parsing
from graphkb.corpus.markup import Element, drop, element_text, parse_html
from graphkb.corpus.pages import Page
from graphkb.corpus.web_metadata import address, guessed_dates, shown_dates, stated_dates

MAX_PAGE_MEGABYTES = 50

_LANDMARKS = (
    "//nav | //aside | //dialog | //footer[not(ancestor::article)] | //*[@role='navigation'"
    " or @role='contentinfo' or @role='complementary' or @role='search' or @role='dialog']"
)
_FURNITURE = re.compile(
    r"(?:(?:site|page|main|top|left|right|primary|global)[-_]?)?"
    r"(?:nav|navbar|menu|sidebar|footer|masthead|comments|related|teasers?|stories|cookies?)"
    r"(?:[-_](?:area|banner|bar|links?|list|notice|posts|section|wrapper))?",
    re.I,
)
_INLINE = "abbr b cite code dfn em font i kbd mark q samp strong sub sup tt u var".split()
_AS_HTML = {"head": "h2", "item": "li", "cell": "td", "quote": "blockquote", "lb": "br"}


def web_page(path: Path) -> Page:
    """The main text, dated by publication. Dates of change and of the footer are passed over."""
    root = parse_html(read_text(path, MAX_PAGE_MEGABYTES), path)
    with parsing(path, "a web page"):
        stated, url = stated_dates(root), address(root)
        _drop_furniture(root)
        heading = _headline(root)
        title = root.findtext("head/title", "") if heading is None else element_text(heading)
        dates = [*stated, *shown_dates(root, heading)]
        guesses = tuple(guessed_dates(root, heading))
        text = _article(root)
    if title.strip() and text in ("", title):
        cause = "the page has only a title, so a script may load its text; save it from a browser"
        raise UnusableFileError(path, cause)
    return Page(text, title, tuple(dates), url=url, guesses=guesses)


def _drop_furniture(root: Element) -> None:
    """It has dates of its own, and trafilatura keeps it where the article is short."""
    named = [
        element
        for element in root.xpath("//body//*[@class or @id]")
        if any(map(_FURNITURE.fullmatch, f"{element.get('class')} {element.get('id')}".split()))
    ]
    # A wrapper with the class "sidebar" may only say that the page has one.
    holders = set(root.xpath("(//main | //h1[not(a)])/ancestor-or-self::*"))
    drop({*root.xpath(_LANDMARKS), *named} - holders)


def _headline(root: Element) -> Element | None:
    """A site's name may be a heading too. The longest that the page's title repeats is not that."""
    title = " ".join(root.xpath("//title/text() | //meta[@property='og:title']/@content"))
    title = " ".join(title.split())
    headings = [h for h in root.xpath("//h1") if element_text(h)]
    repeated = [h for h in (*headings, *root.xpath("//h2")) if element_text(h) in title]
    longest = max(repeated, key=lambda h: len(element_text(h)), default=None)
    if longest is not None and len(element_text(longest).split()) > 2:
        return longest
    inner = [h for h in headings if h.xpath("ancestor::article | ancestor::main")]
    return next(iter(inner or headings), None)


def _source_of(body: Element, root: Element) -> Element | None:
    """trafilatura gives a short article as one line, with a space for each tag."""
    wanted = _letters(body)
    holders = reversed(root.xpath("//article | //main | //body"))
    return next(
        (h for h in holders if wanted in (own := _letters(h)) and len(own) < 2 * len(wanted)), None
    )


def _letters(element: Element) -> str:
    return "".join(element_text(element).split())


def _article(root: Element) -> str:
    from lxml import etree
    from trafilatura import bare_extraction

    drop(root.xpath("//footer"))
    # It sets such elements apart from their sentence, and may lose the words before them.
    etree.strip_tags(root, *_INLINE)
    # It takes a short sentence with several links for a menu.
    for block in root.xpath("//p[a] | //li[a] | //dd[a] | //td[a]"):
        own = " ".join(block.xpath("text()"))
        if own.rstrip().endswith(".") and len(re.findall(r"\w+", own)) > 1:
            etree.strip_tags(block, "a")
    # Where nothing marks the article, it would leave out lists.
    plain = not root.xpath("//article | //main | //*[@role='main'] | //div[@class or @id]/p")
    found = bare_extraction(root, include_comments=False, favor_recall=plain)
    body = getattr(found, "body", None)
    if body is None:
        return element_text(root)
    if len(body) == 1 and (source := _source_of(body, root)) is not None:
        return element_text(source)
    for element in body.iter():
        element.tag = _AS_HTML.get(element.tag, element.tag)
        if element.tag == "code" and element.getparent() is body:
            element.tag = "pre"
    return element_text(body)
