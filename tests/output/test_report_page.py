"""The report in a real browser, checked against what the Python API says."""

import uuid
from datetime import date

import pytest
from chromium import watched_page
from playwright.sync_api import expect
from samples import TERMS, doc, random_corpus

from graphkb import UNDATED, Document

MARKUP = "</script><!--<script><img src=x onerror=alert(1)>"
STORY = [
    doc("2018-03-01", "Grelt is a worm. A worm is malware. Malware is a threat.", "first",
        title="First notice", url="https://example.org/first?a=1&b=2"),
    doc("2018-04-01", "Imbra is a botnet. A botnet is malware. A wiper is malware.", "second"),
    doc("2019-03-01", f"Grelt is a worm, says {MARKUP} here.", "odd",
        title=MARKUP, url="javascript:alert(1)"),
    doc("2020-03-01", "Grelt is no longer a worm. Grelt is a wiper. Nuvo is a wiper.", "turn"),
    doc("2020-06-01", "The Grelt wiper hit a school. Nuvo, a wiper, spread by mail.", "more"),
    doc("2024-06-01", "Grelt is a wiper that erases disks. A wiper is malware.", "last"),
]  # fmt: skip


@pytest.fixture(scope="module")
def stored(kb):
    names = []

    def build(documents, **options):
        names.append(f"test-{uuid.uuid4().hex[:8]}")
        kb.build(names[-1], documents, root="threat", terms=TERMS, step="1y", **options)
        return kb.taxonomy(names[-1])

    yield build
    for name in names:
        kb.drop(name)


@pytest.fixture(scope="module")
def story(stored):
    return stored(STORY, half_life="1y")


@pytest.fixture
def visit(page_in_chromium, tmp_path):
    """Opens a report, and afterwards checks that it made no error and fetched nothing."""
    file = tmp_path / "report.html"

    def run(taxonomy, view=""):
        file.write_bytes(taxonomy.report().encode())
        page_in_chromium.goto("about:blank")
        page_in_chromium.goto(file.as_uri() + view)
        return page_in_chromium

    yield run
    assert page_in_chromium.seen.errors == []
    assert set(page_in_chromium.seen.requests) == {file.as_uri()}


def row(page, name):
    return page.get_by_role("treeitem").filter(has=page.get_by_text(name, exact=True))


def drawn_rows(page):
    """Each row's name, with the name of the row that it hangs from, its mark and its weight."""
    rows = page.get_by_role("treeitem").evaluate_all(
        """rows => rows.map(row => [+row.ariaLevel,
             ...['.name', '.mark', '.weight'].map(part => row.querySelector(part)?.textContent)])"""
    )
    above, found = {0: None}, {}
    for level, name, mark, weight in rows:
        above[level] = name
        parent = above[level - 1]
        found[name] = None if parent and parent.startswith("Unplaced") else parent, mark, weight
    return found


def listed_changes(page):
    for summary in page.locator("#changes details:not([open]) summary").all():
        summary.click()
        expect(page.locator("#changes details > div:empty")).to_have_count(0)
    links = page.locator("#changes a").evaluate_all(
        "links => links.map(a => [a.closest('[data-kind]').dataset.kind, a.textContent])"
    )
    return set(map(tuple, links))


def test_at_every_stop_the_page_shows_the_stored_tree_and_changes(stored, visit):
    taxonomy = stored(random_corpus(1, size=24), half_life="3m")
    page, before, kinds = visit(taxonomy), 0, set()
    for stop, tree in enumerate(taxonomy.trees()):
        page.locator("#slider").fill(str(stop))
        expect(page.locator("#date")).to_have_text(str(tree.as_of))
        rows = drawn_rows(page)
        weighed = {name for name, (_, _, weight) in rows.items() if weight}
        assert weighed == {"threat"} | {edge.child for edge in tree.edges}
        for edge in tree.edges:
            parent, _, weight = rows[edge.child]
            assert (parent, float(weight)) == (edge.parent, pytest.approx(edge.weight, abs=0.051))
        changes = {(c.change, c.term) for c in taxonomy.diff(before, tree.revision).changes}
        assert {(mark, name) for name, (_, mark, _) in rows.items() if mark} == changes
        assert listed_changes(page) == changes
        before, kinds = tree.revision, kinds | {kind for kind, _ in changes}
    assert kinds == {"new", "moved", "ended", "revived"}


def test_any_two_dates_can_be_compared(story, visit):
    page = visit(story)
    page.get_by_label("From").select_option(label="2018-12-31")
    page.locator("#to").select_option(label="2020-12-31")
    changes = story.diff(date(2018, 12, 31), date(2020, 12, 31)).changes
    assert listed_changes(page) == {(change.change, change.term) for change in changes}
    expect(page.locator("[data-kind=moved]")).to_contain_text("worm → wiper")


def test_search_keeps_the_way_to_a_match_and_finds_other_dates(story, visit):
    page = visit(story)
    page.keyboard.press("/")
    page.keyboard.type("GREL")
    assert list(drawn_rows(page)) == ["threat", "malware", "wiper", "Grelt"]
    page.keyboard.press("Enter")
    expect(page.locator("#term-name")).to_have_text("Grelt")
    page.get_by_role("searchbox").fill("imbra")
    expect(page.locator("#found")).to_have_text("No term on this date")
    page.locator("#elsewhen a").click()
    expect(page.locator("#verdict")).to_contain_text("Under botnet")


def test_a_term_shows_its_charts_and_only_the_quotes_known_by_then(story, visit):
    page = visit(story, "#date=2018")
    row(page, "Grelt").click()
    expect(page.locator("blockquote")).to_have_text(["Grelt is a worm."])
    source = page.get_by_role("link", name="First notice")
    expect(source).to_have_attribute("href", "https://example.org/first?a=1&b=2")
    parents = [interval.parent for interval in story.history("Grelt").parents]
    expect(page.locator("#parents a")).to_have_text(parents[::-1])
    expect(page.locator("#weight-chart canvas, #parents-chart canvas")).to_have_count(2)
    page.locator("#slider").press("End")
    expect(page.locator("blockquote")).to_have_text([q.text for q in story.why("Grelt").quotes])
    page.locator("#verdict a").click()
    expect(page.locator("#ranks li")).to_contain_text(["Grelt #1", "Nuvo"])
    page.locator("#ranks li").first.hover()
    page.locator("#ranks-chart .u-over").click(position={"x": 1, "y": 5})
    expect(page.locator("#date")).to_have_text("2018-12-31")


def test_markup_stays_text_and_only_web_addresses_become_links(story, visit):
    page = visit(story, "#date=2019&term=Grelt")
    expect(page.locator("blockquote").first).to_contain_text("</script><!--<script>")
    expect(page.locator("figcaption").first).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("#evidence a")).to_have_text(["First notice"])


def test_the_tree_works_by_keyboard(story, visit):
    page = visit(story, "#date=2018")
    page.get_by_role("searchbox").focus()
    for key in "Tab", "ArrowDown", "ArrowLeft":
        page.keyboard.press(key)
    expect(row(page, "malware")).to_have_attribute("aria-expanded", "false")
    expect(row(page, "Grelt")).to_have_count(0)
    for key in "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect(row(page, "Grelt")).to_be_visible()
    expect(page.locator("#term-name")).to_have_text("malware")
    expect(row(page, "malware")).to_be_focused()


def test_a_view_has_a_link_and_back_returns(story, visit):
    page = visit(story)
    row(page, "Grelt").click()
    page.locator("#slider").fill("1")
    page.wait_for_url("**#date=2019-12-31&term=Grelt*")
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("Under worm")
    page.go_back()
    expect(page.locator("#term-name")).to_have_text("threat")


def test_a_stale_link_falls_back_and_play_runs_to_the_end(story, visit):
    page = visit(story, "#date=1900&term=gone&pane=%")
    expect(page.locator("#date")).to_have_text("2018-12-31")
    page.clock.install()
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(10_000)
    expect(page.locator("#date")).to_have_text("2024-06-01")
    expect(page.locator("#play")).to_have_text("Play")


def test_on_a_dark_phone_one_pane_fits_the_screen(story, chromium, tmp_path):
    file = tmp_path / "report.html"
    file.write_bytes(story.report().encode())
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    with watched_page(chromium, color_scheme="dark", **phone) as page:
        page.goto(file.as_uri())
        row(page, "Grelt").tap()
        expect(page.get_by_role("tree")).to_be_hidden()
        assert 250 < page.locator("#weight-chart canvas").bounding_box()["width"] < 360
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 29)")
        page.get_by_role("button", name="Changes").tap()
        expect(page.get_by_label("From")).to_be_visible()
        assert page.seen.errors == []


def test_a_purged_quote_is_nowhere_in_the_file(stored, visit):
    taxonomy = stored(STORY[:3])
    taxonomy.retract("first", purge=True)
    assert "Grelt is a worm." not in taxonomy.report()
    assert "First notice" not in taxonomy.report()
    page = visit(taxonomy, "#date=2018&term=Grelt")
    expect(page.locator("figure")).to_contain_text("This quote was purged.")
    page.locator("#slider").press("End")
    expect(page.locator("#evidence")).not_to_contain_text("purged")


def test_one_date_and_more_quotes_than_are_kept(stored, visit):
    said = [doc(f"2020-01-1{n}", f"Grelt is a worm that hit {n} towns.", f"n{n}") for n in range(7)]
    page = visit(stored(said), "#term=Grelt")
    expect(page.locator("blockquote")).to_have_text([d.text for d in reversed(said[2:])])
    expect(page.locator("#evidence")).to_contain_text("7 statements known on 2020-01-16. Only")


def test_the_command_writes_the_same_bytes_as_the_method(story, cli, tmp_path):
    cli("report", story.name, "-o", tmp_path / "report.html")
    assert (tmp_path / "report.html").read_bytes() == story.report().encode()


def test_outside_evidence_is_marked(stored, visit):
    glossary = [Document(UNDATED, "A worm of old.", title="Grelt", source="Word list")]
    page = visit(stored([doc("2020-01-01", "Grelt is back.")], background=glossary), "#term=Grelt")
    caption = page.locator("figure", has_text="Grelt: A worm of old.").locator("figcaption")
    expect(caption).to_have_text("undated · Grelt · Word list · outside evidence: background")


def test_an_edge_that_nothing_asserts_shows_the_related_sentences_known_by_then(stored, visit):
    early, late = "Every banking trojan wants your savings.", f"A banking trojan hid in {MARKUP}."
    later = "The banking trojan outlived every other trojan of its day."
    taxonomy = stored([
        doc("2018-03-01", f"A trojan is a threat. {early}"),
        doc("2019-03-01", f"{late} {later}"),
        doc("2020-03-01", "A banking trojan is a trojan."),
    ])  # fmt: skip
    page = visit(taxonomy, "#date=2018&term=banking trojan")
    expect(page.locator(".related blockquote")).to_have_text([early])
    expect(page.locator("#evidence")).to_contain_text("do not count as stating it")
    expect(page.locator("#evidence")).to_contain_text("Rule: its name holds the parent's name.")
    page.locator("#slider").press("ArrowRight")
    expect(page.locator(".related blockquote")).to_have_text([later, early])
    expect(page.locator(".related .mark")).to_have_text(["named with trojan", "only names it"])
    page.locator("#slider").press("End")
    expect(page.locator("blockquote")).to_have_text(["A banking trojan is a trojan."])
