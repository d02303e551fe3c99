"""The pages New taxonomy, Trends and Proposals, as a person goes through them."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from graphkb import Document
from graphkb.serve.proposals import Trays
from graphkb.serve.uploads import Uploads

PATIENT = 60_000  # milliseconds
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.getElementById("drop").dispatchEvent(
    new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
SAID = [
    "Harvix is a worm.",
    "The firm said that Harvix is a worm.",
    "Worms such as Grelt, Imbra and Harvix spread by mail.",
    "Zephyra is a trojan.",
    "Experts agree that Zephyra is a trojan.",
    "Trojans such as Korda and Zephyra steal <b>passwords</b>.",
]


@pytest.fixture
def page(page_in_chromium):
    page_in_chromium.set_default_timeout(PATIENT)
    expect.set_options(timeout=PATIENT)
    yield page_in_chromium
    expect.set_options(timeout=None)
    assert [e for e in page_in_chromium.seen.errors if "Failed to load resource" not in e] == []
    assert page_in_chromium.seen.outside == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_from_a_folder_to_a_taxonomy_and_on(page, listener, kb, new_name, tmp_path):
    (month := tmp_path / "news/2024/03").mkdir(parents=True)
    for n, text in enumerate(SAID):
        (month / f"note-{n}.txt").write_text(text)
    (tmp_path / "news/.hidden.txt").write_text("Not sent.")
    (terms := tmp_path / "terms.txt").write_text("Grelt\nImbra\nHarvix\n")
    page.goto(f"{listener.address}#page=start")
    page.locator("#go").click()
    expect(page.locator("#fault")).to_have_text("Add some documents first.")

    page.set_input_files("#choose-folder", tmp_path / "news")
    page.evaluate(DROP, [["<i>.txt", "Grelt is a worm."], ["logo.png", "x"]])
    page.set_input_files("#choose-terms", terms)
    expect(page.locator("#held-terms")).to_have_text("terms.txt")
    expect(page.locator("#held-documents")).to_contain_text("7 files")
    expect(page.locator("#unsent")).to_contain_text("logo.png")
    expect(page.locator("#unread")).to_contain_text("give a date for undated files.<i>.txt")
    page.locator("#roots button[value=worm]").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("worm")
    page.get_by_label("Name", exact=True).fill(name := new_name())
    page.reload()
    expect(page.get_by_label("Root", exact=True)).to_have_value("worm")

    press(page, "Build")
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"“{name}”")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"“{name}” is built")
    expect(page.locator(".refusals")).to_contain_text("<i>.txt")
    taxonomy = kb.taxonomy(name)
    assert taxonomy.tree().parents == dict.fromkeys(["Grelt", "Harvix", "Imbra"], "worm")
    assert taxonomy.tree().as_of == date(2024, 3, 1)

    press(page, "Go back to mend these")
    page.get_by_label("Date for undated files").fill("2024-04-05")
    upload = listener.bench.part(Uploads).get(
        page.evaluate("JSON.parse(sessionStorage.start).upload")
    )
    press(page, "Add the documents")
    expect(page.get_by_role("main")).to_contain_text("1 new document, 6 known already.")
    assert taxonomy.tree().as_of == date(2024, 4, 5)
    assert not upload.folder.exists() and taxonomy.sources() == []


def test_the_demo_is_offered_and_opened(page, listener, kb):
    kb.demo()  # so that the job is short
    page.route("**/api/taxonomies?", lambda route: route.fulfill(json=[]))
    page.goto(listener.address)
    (offer := page.get_by_role("button", name="Try the demo")).wait_for()
    page.unroute("**/api/taxonomies?")
    offer.click()
    page.wait_for_url("**/#taxonomy=demo&page=browse*")


def test_trends_step_through_the_calendar(page, listener, kb):
    demo = kb.demo()
    page.goto(f"{listener.address}#taxonomy=demo&page=trends")
    expect(page.get_by_role("main")).to_contain_text(f"{demo.shifts().start} to ")
    page.get_by_label("Period").select_option("year")
    expect(page.get_by_role("button", name="Later")).to_have_attribute("aria-disabled", "true")
    page.get_by_role("button", name="Earlier").click()
    found = demo.shifts(str(demo.tree().as_of.year - 1), quotes=True, limit=10)
    shifts = [s for trend in ("rising", "new", "falling", "gone") for s in found.of(trend)]
    expect(page.get_by_role("main")).to_contain_text(f"{found.start} to {found.end}")
    expect(page.locator("h3")).to_have_text([shift.term for shift in shifts])
    expect(page.locator("blockquote").first).to_have_text(shifts[0].quote.sentence)
    expect(page.get_by_role("img")).to_have_count(len(shifts))
    with page.expect_download() as saved:
        press(page, "Markdown")
    assert saved.value.path().read_text(encoding="utf-8") == demo.digest(found)

    page.get_by_label("Branch").fill("qqq")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no term 'qqq'")
    expect(page.locator("h3")).to_have_count(0)
    page.go_back()
    expect(page.locator("h3")).to_have_count(len(shifts))


def test_proposals_are_answered_by_key_and_no_answer_is_lost(page, listener, api, build, tmp_path):
    start = tmp_path / "start.csv"
    start.write_text(
        "child,parent\nworm,threat\ntrojan,threat\nGrelt,worm\nImbra,worm\nKorda,trojan"
    )
    days = (date(2020, 1, 1) + timedelta(20 * n) for n in range(12))
    taxonomy = build(map(Document, days, SAID * 2), start_from=start, step="50y")
    path = f"/taxonomies/{taxonomy.name}/proposals"
    page.goto(f"{listener.address}#taxonomy={taxonomy.name}&page=proposals")
    press(page, "Find proposals")
    expect(page.get_by_text("2 of 2 open")).to_be_visible()
    first, second = listener.bench.part(Trays).of(taxonomy).found.proposals
    assert {first.term, second.term} == {"Harvix", "Zephyra"}
    expect(page.locator("blockquote")).to_have_text([quote.text for quote in first.quotes])
    expect(page.locator("mark")).to_have_text([first.term] * len(first.quotes))

    page.keyboard.press("p")
    page.keyboard.type("no such term\n")
    expect(page.locator("#notices")).to_contain_text(f"Not recorded: {first.term}")
    page.route("**/proposals/answers?", lambda route: route.abort())
    page.locator("#notices").get_by_role("link").click()
    expect(page.get_by_role("heading", level=2)).to_contain_text(first.term)
    page.keyboard.press("p")
    page.keyboard.type("threat\n")
    page.keyboard.press("x")
    page.reload()
    expect(page.locator("#notices")).to_contain_text("2 answers")
    assert taxonomy.decisions() == []

    page.unroute("**/proposals/answers?")
    expect(page.get_by_text("All are answered", exact=True)).to_be_visible()
    assert taxonomy.tree().parents[first.term] == "threat"
    assert taxonomy.decisions()[-1].action == "dismiss"
    item, decided = api(path, limit=1)["items"][0], len(taxonomy.decisions())
    api(f"{path}/answers", "POST", json=item["answer"])
    other = {"proposal": item["proposal"], "accepted": False}
    assert "in the meantime" in api(f"{path}/answers", "POST", 400, json=other)["detail"]
    assert len(taxonomy.decisions()) == decided

    page.keyboard.press("b")
    page.keyboard.press("u")
    expect(page.get_by_text("1 of 2 open")).to_be_visible()
    assert first.term not in taxonomy.tree().parents
