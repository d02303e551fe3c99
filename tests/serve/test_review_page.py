"""The review page in a real browser, and the bad moments."""

import re
from contextlib import closing
from functools import partial
from urllib.parse import urlsplit

from doubtful import held, said, threats, threats_file  # noqa: F401
from playwright.sync_api import expect
from relay import Relay
from serving import serving

from graphkb import GraphKB
from graphkb.serve.listening import Listener

# ruff: noqa: F811
expect.set_options(timeout=40_000)


def opened(page, listener, taxonomy, fields=""):
    page.goto(f"{listener.address}#taxonomy={taxonomy.name}&page=review{fields}")
    expect(page.locator(".card h1")).to_be_visible()
    return page


def answer(page, question, *keys):
    expect(page.locator(".card h1")).to_have_text(question)
    for key in keys:
        page.keyboard.press(key)


def settled(page, count):
    expect(page.locator("aside")).to_contain_text(
        re.compile(f"{count} decisions?, all in the tree")
    )


def test_each_kind_of_doubt_is_settled_by_one_key(page_in_chromium, listener, threats):
    page = opened(page_in_chromium, listener, threats)
    expect(page.locator(".count")).to_have_text("1 of 4 doubts")
    expect(page.locator(".evidence .quote").first).to_contain_text("Grelt is not a worm.")
    answer(page, "Is Grelt a kind of worm?", "Control+x", "x")
    answer(page, "Is Vexmor a kind of botnet?", "u")
    answer(page, "Is Grelt a kind of worm?")
    page.keyboard.down("a")
    answer(page, "Is Vexmor a kind of botnet?")
    page.keyboard.down("a")  # held down, so it repeats
    page.keyboard.up("a")
    answer(page, "Is Vexmor a kind of botnet?", "1")
    answer(page, "Is Night Owl the same as NightOwl?", "x")
    answer(page, re.compile("Zorbix"), "s")
    answer(page, "That was the last doubt", "b")
    answer(page, re.compile("Zorbix"), "r")
    page.keyboard.type("<b>Xadmus\n")
    answer(page, re.compile("<b>Xadmus"), "p")
    page.keyboard.type("ransom\n")
    settled(page, 7)
    expect(page.locator(".effect")).to_contain_text(re.compile("<b>Xadmus .* ransomware"))
    assert said(threats) == [
        ("reject", "Grelt", "worm"), ("undo", "", threats.decisions()[0].id),
        ("pin", "Grelt", "worm"), ("pin", "Vexmor", "ransomware"),
        ("dismiss", "Night Owl", "same as NightOwl"), ("rename", "Zorbix", "<b>Xadmus"),
        ("pin", "<b>Xadmus", "ransomware"),
    ]  # fmt: skip
    assert threats.review() == []
    page.get_by_role("link", name="Go on with all other edges").click()
    expect(page.locator(".count")).to_have_text("1 of 7 questions")

    page.evaluate("location.hash = location.hash.replace('all=1', 'term=tarnis')")
    answer(page, "Is Tarnis a kind of botnet?")
    page.get_by_role("button", name="Merge…").click()
    page.keyboard.type("quil")
    page.get_by_role("option", name="Quillon").click()
    answer(page, re.compile("Is Quillon a kind of"), "d")
    answer(page, "Quillon is not in the tree")
    assert page.seen.errors == [] and page.seen.outside == []


def test_two_tabs_disagree_and_a_cycle_is_refused(page_in_chromium, listener, threats):
    one = opened(page_in_chromium, listener, threats, "&term=Vexmor")
    tabs = [opened(one.context.new_page(), listener, threats, "&term=Vexmor") for _ in range(2)]
    answer(one, "Is Vexmor a kind of botnet?", "1")
    settled(one, 1)
    for other, choice in zip(tabs, ["Keep that", "Use mine"], strict=True):
        answer(other, "Is Vexmor a kind of botnet?", "a")
        both = "You decided: Vexmor is a kind of botnet.*Vexmor is a kind of ransomware \\(tests\\)"
        expect(other.locator("#notices")).to_contain_text(re.compile(both))
        assert len(threats.decisions()) == 1
        other.get_by_role("button", name=choice).click()
        expect(one.locator("#notices")).to_be_empty()
    settled(other, 2)
    assert threats.tree().parents["Vexmor"] == "botnet"

    one.evaluate("location.hash = location.hash.replace('Vexmor', 'worm')")
    answer(one, "Is worm a kind of threat?", "p")
    one.keyboard.type("grelt\n")
    expect(one.locator("#notices")).to_contain_text(re.compile("Not stored: worm is a.*cycle"))
    one.get_by_role("button", name="Discard").click()
    expect(one.locator("#notices")).to_be_empty()
    assert len(threats.decisions()) == 2


def test_review_goes_on_while_an_update_holds_the_taxonomy(
    page_in_chromium, listener, connection, threats
):
    page = opened(page_in_chromium, listener, threats)
    with held(connection, threats):
        answer(page, "Is Grelt a kind of worm?", "a")
        answer(page, "Is Vexmor a kind of botnet?", "1")
        expect(page.locator("#notices")).to_contain_text("An update holds this taxonomy. 2 dec")
        assert len(threats.decisions()) == 2
    settled(page, 2)
    expect(page.locator("#notices")).to_be_empty()
    assert threats.tree().parents["Vexmor"] == "ransomware"


def test_no_decision_is_lost_when_neo4j_or_the_server_stops(
    page_in_chromium, connection, threats, monkeypatch
):
    page, notices = page_in_chromium, page_in_chromium.locator("#notices")
    with closing(Relay(connection)) as relay, GraphKB(relay.connection, patience=0) as kb:
        with serving(kb) as first:
            with page.expect_response(re.compile("case.term=Zorbix")):  # fetched ahead
                opened(page, first, threats)
            relay.close()
            answer(page, "Is Grelt a kind of worm?", "a")
            expect(notices).to_contain_text("1 decision is kept in this browser until Neo4j")
            relay.open()
            page.get_by_role("button", name="Try now").dispatch_event("click")
            settled(page, 1)
            expect(notices).to_be_empty()

            # The decision is stored, and the answer is lost.
            page.route("**/decisions?", lambda route: (route.fetch(), route.abort()), times=1)
            answer(page, "Is Vexmor a kind of botnet?", "1")
            expect(notices).to_contain_text("1 decision is kept")
        answer(page, "Is Night Owl the same as NightOwl?", "a")
        answer(page, re.compile("Zorbix"), "u")
        expect(notices).to_contain_text("3 decisions are kept in this browser until the workbench")
        page.goto("about:blank")
        again = partial(Listener, port=urlsplit(first.origin).port)
        monkeypatch.setattr("serving.Listener", lambda kb, who, port: again(kb, who))
        with (
            serving(kb) as second,
            page.expect_response(lambda reply: "undo" in (reply.request.post_data or "")),
        ):
            page.goto(f"{second.address}#taxonomy={threats.name}&page=browse")
    assert [step[:2] for step in said(threats)] == [
        ("pin", "Grelt"), ("pin", "Vexmor"), ("merge", "Night Owl"), ("undo", ""),
    ]  # fmt: skip
    assert threats.tree().parents["Vexmor"] == "ransomware"
