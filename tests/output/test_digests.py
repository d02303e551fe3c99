"""A digest keeps whatever documents and terms hold as text."""

from datetime import date

import pytest
from lxml import html
from markdown_it import MarkdownIt

from graphkb.output import watching
from graphkb.output.digests import digest
from graphkb.results import Change, Count, Counts, Hit, Hits, Mark, QuotedDiff, Shift, Shifts

DAY = date(2020, 1, 1)
ODD = "1. <img src=x> *a* [b](c) `d` &amp; | www.e.org ![f] _g_ é\\"
OWN_TAGS = set("html head meta title body div h1 h2 p table tr td th b blockquote".split())
OWN_TAGS |= set("ul li strong thead tbody".split())


def results(url=""):
    hit = Hit(ODD, ODD, DAY, "day", ODD, url, (ODD,), ODD, (Mark(3, 14, ODD),))
    shift = Shift(ODD, "rising", ODD, 9, 1.0, 3.0, (1, 0, 2, 1, 9), hit)
    return [
        QuotedDiff(None, DAY, (Change("moved", ODD, ODD, ODD, "denied"),), {ODD: hit}),
        Shifts(DAY, DAY, 10, DAY, 40, DAY, (shift,), (), (), (), {}),
        Counts(ODD, "1m", (Count(DAY, DAY, 3, 1, 9, {ODD: 2}),)),
    ]


def shown(result, format):
    text = digest("x", result, format)
    return html.fromstring(text if format == "html" else MarkdownIt().enable("table").render(text))


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_text_stays_text(format):
    for result, times in zip(results(), (6, 5, 3), strict=True):
        page = shown(result, format)
        assert {element.tag for element in page.iter()} <= OWN_TAGS
        assert (page.body if format == "html" else page).text_content().count(ODD) == times


@pytest.mark.parametrize("format", ["markdown", "html"])
@pytest.mark.parametrize(
    ("url", "links"),
    [
        ('https://e.org/a_(b) "c"?d=1&copy;=2', ["https://e.org/a_%28b%29%20%22c%22?d=1&copy;=2"]),
        ("javascript:alert(1)", []),
        ("file:///notes.txt", []),
        ("//e.org", []),
    ],
)
def test_only_web_addresses_are_links(format, url, links):
    assert shown(results(url)[0], format).xpath("//a/@href") == links


def test_a_chart_is_cells_as_high_as_its_counts():
    heights = shown(results()[1], "html").xpath("//td[@bgcolor]/@height")
    assert list(map(int, heights)) == [4, 1, 7, 4, 32]


def test_the_views_for_a_terminal():
    counts = Counts("worm", "1y", tuple(Count(DAY, DAY, n, 0, 80, {}) for n in (80, 1, 0)))
    assert [line.count("█") for line in watching.count_lines(counts)][3:] == [40, 1, 0]
    assert "rising  " in list(watching.shift_lines(results()[1]))[3]
    hit = Hit("a", "", DAY, "month", "=1", "", ("worm",), "A worm.", ())
    lines = list(watching.hit_lines(Hits(30, 20, (hit,))))
    assert (lines[0], lines[2]) == ("21 to 21 of 30 documents, newest first.", "2020-01     =1")
    assert ",'=1," in watching.hits_csv(Hits(1, 0, (hit,)))
