"""The report and the workbench's Browse in a real browser, checked against the Python API."""

import re
import uuid
from datetime import UTC, date, datetime
from functools import cache
from urllib.parse import urlencode

import pytest
from chromium import watched_page
from doubtful import held
from playwright.sync_api import expect
from samples import TERMS, doc, random_corpus

from graphkb import UNDATED, Document, Term
from graphkb.temporal.periods import MONTHS_IN, label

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
SPELT = [
    Term("COVID-19"), Term("Crohn's disease"), Term("TNF-α"), Term("haemorrhagic fever"),
    Term("Ebola virus", ("EBOV",)), Term("Sjögren’s syndrome"), Term("denial of service"),
    Term("tumour"), Term("Łódź flu"), Term("C++"),
]  # fmt: skip
TYPED = {
    "covid 19": "COVID-19", "covid19": "COVID-19", "crohn’s dis": "Crohn's disease",
    "tnfalpha": "TNF-α", "hemorrhagic fevers": "haemorrhagic fever", "ebov": "Ebola virus",
    "ebola viruses": "Ebola virus", "sjogren's": "Sjögren’s syndrome", "tumou": "tumour",
    "denials of service": "denial of service", "lodz": "Łódź flu", "c++": "C++",
}  # fmt: skip
QUOTES = "#evidence blockquote"
MANY = [f"Kit{n:03}" for n in range(130)]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
both = pytest.mark.parametrize("door", ["report", "workbench"])


@pytest.fixture(scope="module")
def stored(kb):
    names = []

    def build(documents, terms=TERMS, **options):
        names.append(f"test-{uuid.uuid4().hex[:8]}")
        kb.build(names[-1], documents, root="threat", terms=terms, step="1y", **options)
        return kb.taxonomy(names[-1])

    yield build
    for name in names:
        kb.drop(name)


@pytest.fixture(scope="module")
def story(stored):
    return stored(STORY, half_life="1y")


@pytest.fixture(scope="module")
def wide(stored, tmp_path_factory):
    """Many children, odd spellings, outside evidence, and a decision of each kind."""
    start = tmp_path_factory.mktemp("wide") / "start.csv"
    start.write_text("child,parent\n" + "".join(f"{kit},threat\n" for kit in MANY))
    said = [
        doc(f"2020-01-{10 + n}", f"🦠 Grelt is a worm in {n} towns.", f"n{n}") for n in range(12)
    ]
    said += [
        doc("2019-01-01", f"We saw {', '.join(term.name for term in SPELT)}. Kit001 is a threat."),
        doc("2019-02-01", "A worm is a threat. Imbra is a botnet. Nuvo is a worm. A botnet hit."),
    ]
    glossary = [Document(UNDATED, "A worm of old.", title="Nuvo", source="Word list")]
    taxonomy = stored(said, [*TERMS, *SPELT], start_from=start, background=glossary, half_life=None)
    (table := start.with_name("decided.csv")).write_text(
        "action,term,other,why\npin,Kit001,worm,seen it\nreject,Kit002,,\n"
        "merge,Kit003,Kit004,\nrename,Kit005,Fifth kit,\n"
    )
    taxonomy.curator("Ann", datetime(2024, 1, 1, tzinfo=UTC)).load(table)
    return taxonomy


@pytest.fixture(scope="module")
def address(listener, tmp_path_factory):
    @cache
    def report(taxonomy):
        (file := tmp_path_factory.mktemp("report") / "r.html").write_bytes(
            taxonomy.report().encode()
        )
        return file.as_uri()

    def of(door, taxonomy, view=""):
        if door == "report":
            return f"{report(taxonomy)}#{view}"
        return f"{listener.address}#{urlencode({'taxonomy': taxonomy.name})}&page=browse&{view}"

    return of


@pytest.fixture(scope="module")
def desktop(chromium):
    with watched_page(chromium, viewport={"width": 1280, "height": 800}) as page:
        yield page


@pytest.fixture
def door():
    return "report"


@pytest.fixture
def visit(desktop, address, door):
    """Opens a view, and afterwards checks that it made no error, and a report no request."""

    def run(taxonomy, view=""):
        desktop.goto("about:blank")
        desktop.goto(address(door, taxonomy, view))
        return settled(desktop)

    desktop.seen.errors.clear()
    desktop.seen.requests.clear()
    yield run
    desktop.goto("about:blank")
    assert [error for error in desktop.seen.errors if "status of 404" not in error] == []
    assert not desktop.seen.outside
    assert door != "report" or len(set(desktop.seen.requests)) == 1


def settled(page):
    page.wait_for_selector("#term-name:not(:empty)", state="attached")
    page.evaluate(
        """async () => { while (document.querySelector("[aria-busy]"))
             await new Promise(requestAnimationFrame) }"""
    )
    return page


def row(page, name):
    return page.get_by_role("treeitem").filter(has=page.get_by_text(name, exact=True))


def drawn_rows(page):
    """Each row's name, with the name of the row that it hangs from, its mark and its weight."""
    rows = (
        settled(page)
        .get_by_role("treeitem")
        .evaluate_all(
            """rows => rows.map(row => [+row.ariaLevel,
             ...['.name', '.mark', '.weight'].map(part => row.querySelector(part)?.textContent)])"""
        )
    )
    above, found = {0: None}, {}
    for level, name, mark, weight in rows:
        above[level] = name
        parent = above[level - 1]
        found[name] = None if parent and parent.startswith("Unplaced") else parent, mark, weight
    return found


def listed_changes(page):
    while settled(page).locator("#changes .more").count():
        page.locator("#changes .more").first.dispatch_event("click")
    links = page.locator("#changes a").evaluate_all(
        "links => links.map(a => [a.closest('[data-kind]').dataset.kind, a.textContent])"
    )
    return set(map(tuple, links))


@pytest.fixture(scope="module")
def restless(stored):
    return stored(random_corpus(1, size=24), half_life="3m")


@both
def test_at_every_stop_the_page_shows_the_stored_tree_and_changes(restless, visit):
    taxonomy = restless
    page, before, kinds = visit(taxonomy), 0, set()
    for stop, tree in enumerate(taxonomy.trees()):
        page.locator("#slider").fill(str(stop))
        assert page.locator("#date").text_content() == str(tree.as_of)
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
    page.locator("#from").select_option(label="2020-12-31")
    page.locator("#to").select_option(label="2019-12-31")
    expect(page.locator("#changes")).to_contain_text("To is before From")
    expect(page.locator("#from option:checked")).to_have_text("2020-12-31")
    page.wait_for_url("**date=2019-12-31&from=2020-12-31")


@both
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


@both
def test_a_term_shows_its_charts_and_only_the_quotes_known_by_then(story, visit):
    page = visit(story, "date=2018")
    row(page, "Grelt").click()
    expect(page.locator(QUOTES)).to_have_text(["Grelt is a worm."])
    source = page.locator("#evidence").get_by_role("link", name="First notice")
    expect(source).to_have_attribute("href", "https://example.org/first?a=1&b=2")
    parents = [interval.parent for interval in story.history("Grelt").parents]
    expect(page.locator("#parents a")).to_have_text(parents[::-1])
    expect(page.locator("#weight-chart canvas, #parents-chart canvas")).to_have_count(2)
    page.locator("#slider").press("End")
    expect(page.locator(QUOTES)).to_have_text([q.text for q in story.why("Grelt").quotes])
    page.locator("#verdict a").click()
    expect(page.locator("#ranks li")).to_contain_text(["Grelt #1", "Nuvo"])
    page.locator("#ranks li").first.hover()
    page.locator("#ranks-chart .u-over").click(position={"x": 1, "y": 5})
    expect(page.locator("#date")).to_have_text("2018-12-31")


@both
def test_markup_stays_text_and_only_web_addresses_become_links(story, visit):
    page = visit(story, "date=2019&term=Grelt")
    expect(page.locator(QUOTES).first).to_contain_text("</script><!--<script>")
    expect(page.locator("#evidence figcaption").first).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("#evidence a")).to_have_text(["First notice"])


def test_the_tree_works_by_keyboard(story, visit):
    page = visit(story, "date=2018")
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


@both
def test_a_view_has_a_link_and_back_returns(story, visit):
    page = visit(story)
    row(page, "Grelt").click()
    page.locator("#slider").fill("1")
    page.wait_for_url("**date=2019-12-31&term=Grelt*")
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("Under worm")
    page.go_back()
    expect(page.locator("#term-name")).to_have_text("threat")


@both
def test_a_link_says_what_of_it_was_not_followed(wide, visit):
    page = visit(wide, "date=1900&term=gone&pane=%")
    expect(page.locator("#date")).to_have_text("2019-12-31")
    expect(page.locator("#term-name")).to_have_text("threat")
    expect(page.locator("#remarks p")).to_contain_text(["begins on 2019-12-31", "no term “gone”"])
    for spelling, term in ("Kit005", "Fifth kit"), ("ebov", "Ebola virus"):
        go(page, term=spelling, date="2020-02-30")
        expect(page.locator("#term-name")).to_have_text(term)
        expect(page.locator("#remarks p")).to_contain_text(["is not a date", "another name for"])
        expect(row(page, term)).to_have_attribute("aria-selected", "true")


def go(page, **fields):
    page.evaluate(
        """given => new Promise(done => {
             const fields = new URLSearchParams(location.hash.slice(1));
             for (const [key, value] of Object.entries(given)) fields.set(key, value);
             addEventListener("hashchange", () => done(), { once: true });
             location.hash = fields })""",
        fields,
    )
    settled(page)


def test_a_link_of_the_first_release_keeps_its_meaning(story, visit):
    page = visit(story, "date=2020-12-31&from=start&term=Grelt&q=wip&pane=changes")
    expect(page.locator("#verdict")).to_contain_text("Under wiper")
    expect(page.locator("#changes")).to_contain_text("from the start to 2020-12-31")
    expect(page.locator(".match .name")).to_have_text("wiper")
    expect(page.locator("#panes [aria-pressed=true]")).to_have_text("Changes")
    expect(page.locator("#remarks")).to_be_empty()


@both
def test_search_spells_as_why_does(wide, visit):
    page = visit(wide)
    for text, term in TYPED.items():
        page.locator("#search").fill(text)
        assert settled(page).locator(".match .name").all_text_contents() == [term], text


@both
def test_a_decision_is_given_as_the_reason(wide, visit):
    page = visit(wide)
    for term, verdict, decision in [
        ("Kit001", "basis: pinned", "Pinned under worm by .*: seen it"),
        ("Kit002", "was under threat until 2020-01-21: rejected", "Rejected as a term"),
        ("Kit003", "was under threat until 2020-01-21: merged", "Merged into Kit004"),
    ]:
        go(page, term=term)
        expect(page.locator("#verdict")).to_contain_text(verdict)
        expect(page.locator("#decisions")).to_contain_text(re.compile(decision))
        expect(settled(page).locator("#remarks")).to_be_empty()


@both
def test_many_children_and_changes_come_in_pages(wide, visit):
    page, tree = visit(wide, "from=start"), wide.tree()
    assert len(drawn_rows(page)) < 40
    while settled(page).locator(".row.more").count():
        page.locator(".row.more").first.press("Enter")
    below = {name for name, (parent, *_) in drawn_rows(page).items() if parent == "threat"}
    assert below == {child for child, parent in tree.parents.items() if parent == "threat"}
    assert listed_changes(page) == {("new", edge.child) for edge in tree.edges}


def test_play_runs_to_the_end_unless_a_date_is_chosen(story, address, page_in_chromium):
    page = page_in_chromium
    page.clock.install()
    page.goto(address("report", story))
    for choose, day in [
        (lambda: page.locator("#to").select_option(label="2020-12-31"), "2020-12-31"),
        (lambda: page.locator("#earlier").click(), None),
        (lambda: go(page, date="2019"), "2019-12-31"),
        (None, "2024-06-01"),
    ]:
        settled(page).get_by_role("button", name="Play").click()
        if choose:
            choose()
            expect(page.locator("#play")).to_have_text("Play")
        day = day or page.locator("#date").text_content()
        page.clock.run_for(10_000)
        expect(page.locator("#date")).to_have_text(day)
    expect(page.locator("#play")).to_have_text("Play")


@both
def test_on_a_dark_phone_one_pane_fits_and_back_keeps_place_and_date(wide, chromium, address, door):
    with watched_page(chromium, color_scheme="dark", **PHONE) as page:
        page.goto(address(door, wide))
        settled(page).locator("#earlier").tap()
        settled(page).locator(".row.more").first.tap()
        row(page, "Kit060").scroll_into_view_if_needed()
        place = row(page, "Kit060").bounding_box()
        row(page, "Kit060").tap()
        expect(page.get_by_role("tree")).to_be_hidden()
        settled(page).wait_for_function(
            "() => document.querySelector('#weight-chart canvas')?.clientWidth > 250"
        )
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 29)")
        page.get_by_role("button", name="Changes").tap()
        expect(page.get_by_label("From")).to_be_visible()
        page.go_back()
        expect(page.locator("#term-name")).to_be_visible()
        page.go_back()
        expect(row(page, "Kit060")).to_be_in_viewport()
        assert row(settled(page), "Kit060").bounding_box() == place
        expect(page.locator("#date")).to_have_text("2019-12-31")
        assert page.seen.errors == []


@pytest.mark.parametrize("door", ["workbench"])
def test_documents_come_in_pages_with_the_words_marked(wide, visit):
    page = visit(wide, "term=Grelt")
    expect(page.locator("#documents mark")).to_have_text(["Grelt"] * 10)
    page.get_by_role("button", name="Older").click()
    expect(page.locator("#documents blockquote")).to_contain_text(["in 1 towns", "in 0 towns"])
    expect(page.get_by_role("button", name="Older")).to_be_focused()
    page.wait_for_url("**documents=10")
    review = page.get_by_role("link", name="Review this term")
    expect(review).to_have_attribute("href", f"#taxonomy={wide.name}&page=review&term=Grelt")
    days = ["2021-01-01", "2020-02-29", "2019-12-30", "1999-09-05"]
    dates = [(day, precision) for day in days for precision in ("day", "week", *MONTHS_IN)]
    written = page.evaluate(
        """async dates => { const { periodOf } = await import("/views/quotes.js");
             return dates.map(each => periodOf(...each)) }""",
        dates,
    )
    assert written == [label(date.fromisoformat(day), precision) for day, precision in dates]


@pytest.mark.parametrize("door", ["workbench"])
def test_the_workbench_tells_of_a_decision_and_follows_new_revisions(
    stored, visit, api, connection
):
    taxonomy = stored(STORY[:2])
    page = visit(taxonomy, "term=Grelt")

    with held(connection, taxonomy):
        decision = {"action": "pin", "term": "Grelt", "other": "botnet", "wait": 0}
        api(f"/taxonomies/{taxonomy.name}/decisions", "POST", status=202, json=decision)
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator("#notices")).to_contain_text("1 decision recorded")
    expect(page.locator("#verdict")).to_contain_text("Under botnet", timeout=20_000)
    expect(page.locator("#notices")).to_be_empty()
    taxonomy.update(STORY[3:4])
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#date")).to_have_text("2020-03-01")
    expect(row(page, "Nuvo")).to_be_visible()


def test_a_purged_quote_is_nowhere_in_the_file(stored, visit):
    taxonomy = stored(STORY[:3])
    taxonomy.retract("first", purge=True)
    assert "Grelt is a worm." not in taxonomy.report()
    assert "First notice" not in taxonomy.report()
    page = visit(taxonomy, "date=2018&term=Grelt")
    expect(page.locator("figure")).to_contain_text("This quote was purged.")
    page.locator("#slider").press("End")
    expect(page.locator("#evidence")).not_to_contain_text("purged")


@both
def test_only_the_newest_quotes_are_shown_and_outside_evidence_is_marked(wide, visit):
    page = visit(wide, "term=Grelt")
    expect(page.locator(QUOTES)).to_contain_text([f"in {n} towns" for n in range(11, 6, -1)])
    expect(page.locator("#evidence")).to_contain_text("12 statements known on 2020-01-21. Only")
    go(page, term="Nuvo")
    caption = page.locator("#evidence figure", has_text="A worm of old.").locator("figcaption")
    expect(caption).to_have_text("undated · Nuvo · Word list · outside evidence: background")


def test_the_command_writes_the_same_bytes_as_the_method(story, cli, tmp_path):
    cli("report", story.name, "-o", tmp_path / "report.html")
    assert (tmp_path / "report.html").read_bytes() == story.report().encode()


def test_an_edge_that_nothing_asserts_shows_the_related_sentences_known_by_then(stored, visit):
    early, late = "Every banking trojan wants your savings.", f"A banking trojan hid in {MARKUP}."
    later = "The banking trojan outlived every other trojan of its day."
    taxonomy = stored([
        doc("2018-03-01", f"A trojan is a threat. {early}"),
        doc("2019-03-01", f"{late} {later}"),
        doc("2020-03-01", "A banking trojan is a trojan."),
    ])  # fmt: skip
    page = visit(taxonomy, "date=2018&term=banking trojan")
    expect(page.locator(".related blockquote")).to_have_text([early])
    expect(page.locator("#evidence")).to_contain_text("do not count as stating it")
    expect(page.locator("#evidence")).to_contain_text("Rule: its name holds the parent's name.")
    page.locator("#slider").press("ArrowRight")
    expect(page.locator(".related blockquote")).to_have_text([later, early])
    expect(page.locator(".related .mark")).to_have_text(["named with trojan", "only names it"])
    page.locator("#slider").press("End")
    expect(page.locator(QUOTES)).to_have_text(["A banking trojan is a trojan."])
