"""Finds when and where a web page says that it was published."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import islice

from graphkb.corpus.columns import fold
from graphkb.corpus.datelines import days_in
from graphkb.corpus.dates import AmbiguousDateError, DateError, parse_date
from graphkb.corpus.markup import Element, element_text

_PUBLISHED = [
    fold(name)
    for name in (
        "article:published_time og:article:published_time og:published_time datePublished "
        "citation_publication_date citation_date dcterms.issued dc.date.issued parsely-pub-date "
        "publication_date publish_date pubdate published article:published sailthru.date "
        "citation_online_date prism.publicationDate originalPublicationDate"
    ).split()
]
_VAGUE = [fold(name) for name in ("dc.date", "dcterms.date", "dcterms.created", "date")]
# An article's own date is near its headline; a timeline has thousands.
_BELOW, _ABOVE = 80, 6  # elements with text
_BYLINE = 120  # characters
_CHANGED = re.compile(
    r"updat|modif|revis|edited|reviewed|changed|accessed|retrieved|generated|copyright|©", re.I
)
_ORIGINAL = re.compile(r"publish|pubdate|posted|post-date|entry-date", re.I)
_MARKED = "//*[@itemprop='datePublished' or self::time[@pubdate]]"
_AMBIGUOUS = re.compile(r"(?<![\d/.-])\d\d?[/.-]\d\d?[/.-]\d{2,4}")


def stated_dates(root: Element) -> list[str]:
    """The dates of publication in a page's metadata, best first."""
    return [*_meta(root, _PUBLISHED), *_linked_data(root), *_meta(root, _VAGUE)]


def shown_dates(root: Element, headline: Element | None) -> list[str]:
    """The dates around the headline, unless of changes, of other articles or within a sentence."""
    marked, plain = [], []
    for element in _around(root, headline):
        for value, label in _dates_of(element):
            attributes = " ".join(
                [*element.attrib, element.get("class", ""), element.get("itemprop", "")]
            )
            if _CHANGED.search(label) or _is_teaser(element, headline):
                continue
            if _ORIGINAL.search(f"{attributes} {label}"):
                marked.append(value)
            elif not _CHANGED.search(attributes) and not _in_prose(element):
                plain.append(value)
    return [value for value in (*marked, *plain) if _is_date(value)]


def guessed_dates(root: Element, headline: Element | None) -> Iterator[str]:
    """What htmldate finds in the page's address, in rarer metadata and in bylines of other forms.

    Given the whole page, it would also take the date of a change, a teaser, a picture or a
    sentence, and settle 03/04/2024 unasked.
    """
    from htmldate import find_date
    from lxml import html
    from lxml.html import builder as tags

    metas = [
        deepcopy(meta)
        for meta in root.xpath("//meta[@name or @property]")
        if not _CHANGED.search(f"{meta.get('name')} {meta.get('property')}")
        and not _AMBIGUOUS.search(meta.get("content", ""))
    ]
    bylines = [
        tags.P(_AMBIGUOUS.sub("", "".join(filter(str.isprintable, line))), tags.CLASS("date"))
        for element in _around(root, headline)
        if len(line := element_text(element)) <= _BYLINE
        and len(re.findall(r"\d+", line)) > 1
        and not _CHANGED.search(f"{element.get('class')} {_label(element)} {line}")
        and not (_in_prose(element) or _is_teaser(element, headline))
    ]
    tree = tags.HTML(tags.HEAD(*metas), tags.BODY(*bylines))
    markup, url = html.tostring(tree, encoding="unicode"), address(root)
    day = find_date(
        tree, extensive_search=False, original_date=True, url=url, max_date="2999-12-31"
    )
    if day:
        # It gives the first of the month for a date that has no day.
        exact = not day.endswith("-01") or day in f"{url} {markup}".replace("/", "-")
        yield day if exact else day[:7]


def address(root: Element) -> str:
    """The URL that a page gives as its own."""
    urls = [*root.xpath("//link[@rel='canonical']/@href"), *_meta(root, ["ogurl"])]
    return next((str(url) for url in urls if url.startswith(("http://", "https://"))), "")


def _meta(root: Element, names: list[str]) -> list[str]:
    contents: dict[str, str] = {}
    for meta in root.iter("meta"):
        for attribute in ("property", "name", "itemprop"):
            contents.setdefault(fold(meta.get(attribute, "")), meta.get("content", ""))
    return [contents[name] for name in names if name in contents]


def _linked_data(root: Element) -> Iterator[str]:
    """Only the things at the top count: those nested in them are comments and cited works."""
    for script in root.xpath("//script[@type='application/ld+json']"):
        with suppress(ValueError, RecursionError):
            data = json.loads(script.text or "", strict=False)
            things = data.get("@graph", data) if isinstance(data, dict) else data
            for thing in things if isinstance(things, list) else [things]:
                for each in (thing, thing.get("mainEntity")) if isinstance(thing, dict) else ():
                    if isinstance(each, dict) and isinstance(each.get("datePublished"), str):
                        yield each["datePublished"]


def _is_date(value: str) -> bool:
    """Unlike "2 hours ago", which would get the page refused."""
    try:
        parse_date(value, None)
    except DateError as error:
        return isinstance(error, AmbiguousDateError)
    return True


def _around(root: Element, headline: Element | None) -> Iterator[Element]:
    """The elements that may hold an article's date, the likeliest first."""
    shown = root.xpath(
        "//body//*[not(self::script or self::style or self::option or self::figcaption)]"
        "[text()[normalize-space()] or @datetime or self::h1 or self::h2]"
    )
    at = shown.index(headline) if headline in shown else -1
    yield from shown[at + 1 : at + 1 + _ABOVE]
    yield from reversed(shown[max(at - _ABOVE, 0) : max(at, 0)])
    if headline is not None:  # a page may have it a second time, for small screens
        twins = [h for h in root.iter("h1") if element_text(h) == element_text(headline)]
        for twin in twins[1:2]:
            yield from twin.xpath("following-sibling::*[1]")
    for element in islice(shown, at + 1 + _ABOVE, at + 1 + _BELOW):
        # Further down, a bare date may be that of an event in a list.
        if element.tag == "time" or _is_named_as_date(element):
            yield element
    yield from root.xpath(_MARKED)[:1]


def _is_named_as_date(element: Element) -> bool:
    names = " ".join(element.xpath("@class | ../@class"))
    named = re.search(r"(?i)date|byline|meta|publish|posted", names)
    return bool(named or _ORIGINAL.match((element.text or "").strip()))


def _dates_of(element: Element) -> Iterator[tuple[str, str]]:
    """The dates in an element, each with the words just before it."""
    own = " ".join(" ".join(element.xpath("text()")).split())
    if (
        element.get("datetime")
        or element.tag == "time"
        or element.get("itemprop") == "datePublished"
    ):
        value = element.get("datetime") or element.get("content") or element.text_content()
        yield value, f"{_label(element)} {own}"
    end = 0
    for match in days_in(own) if len(own) <= _BYLINE else ():
        yield match[0], own[end : match.start()].strip() or _label(element)
        end = match.end()


def _label(element: Element) -> str:
    """The few words that stand alone before an element."""
    before: str = element.xpath("string(preceding::text()[normalize-space()][1])")
    return before if len(before.split()) <= 4 else ""


def _is_teaser(element: Element, headline: Element | None) -> bool:
    """Whether a date stands beside a link to another article, or in another article."""
    parent = element.getparent()
    if headline is None or parent in headline.iterancestors():
        return False
    article = next(element.iterancestors("article"), None)
    own = next(headline.iterancestors("article"), None)
    if own is not None and article is not own:
        return article is not None or bool(parent.xpath("a"))
    return any(len(a.text_content().split()) > 4 for a in parent.xpath("a[not(time)]"))


def _in_prose(element: Element) -> bool:
    inline = element.tag in ("time", "span", "a", "b", "i", "em", "strong")
    block = element.getparent() if inline and element.getparent().tag == "p" else element
    return _is_sentence(block.text_content().strip())


def _is_sentence(words: str) -> bool:
    opens_as_byline = re.match(r"(?i)by |posted|published|this entry", words)
    ends = re.search(r"(?<![ap]\.m)[.!?]$", words)
    return bool(ends and len(words.split()) > 3 and not opens_as_byline)
