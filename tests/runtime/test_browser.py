"""The real Neo4j Browser, on a managed server of its own."""

import pytest
from playwright.sync_api import expect

from graphkb import GraphKB, ManagedServer, demo


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHKB_HOME", str(tmp_path))
    server = ManagedServer()
    try:
        with GraphKB(server.start()) as kb:
            kb.build("own", demo.DOCUMENTS, root=demo.ROOT, terms=demo.TERMS, step="100y")
            yield kb.taxonomy("own")
    finally:
        server.stop()


def test_browser_loads_our_style_and_guide(own, page_in_chromium):
    page, found = page_in_chromium, own.browse()
    page.set_default_timeout(60_000)
    expect.set_options(timeout=60_000)
    blocked = []
    page.on("requestfailed", lambda r: r.failure == "csp" and blocked.append(r.url))
    page.goto(found.url)
    page.get_by_test_id("password").fill(found.password_file.read_text().strip())
    page.get_by_test_id("connect").click()
    editor = page.get_by_test_id("activeEditor")
    expect(editor).to_contain_text("taxonomy: 'own'")
    expect(page.locator("pre.runnable").first).to_have_text(":param {taxonomy: 'own'}")
    frames = page.get_by_test_id("frameCommand")
    expect(frames.first).to_contain_text(":play")
    expect(frames.nth(1)).to_contain_text(":style")

    for block, shown in ((0, ":param"), (1, "$taxonomy")):
        page.locator("pre.runnable").nth(block).click()
        expect(editor).to_contain_text(shown)
        page.get_by_test_id("editor-Run").first.click()
        expect(editor).not_to_contain_text(shown)

    node = page.locator("g.node", has_text="Quillon")
    expect(node.locator("circle.b-outline")).to_have_attribute("fill", "#1F6FB2")
    expect(page.locator("g.relationship path.b-outline").first).to_have_attribute("fill", "#1F6FB2")
    # Browser asks for fonts and analytics. The server's policy must stop each before it is sent.
    assert set(page.seen.outside) <= set(blocked)


def test_with_another_server_it_gives_the_address_and_the_query(cli, build, tmp_path):
    name = build(terms=["worm"]).name
    said = cli("browse", name, "--save", tmp_path / "extras", GRAPHKB_HOME=str(tmp_path)).stdout
    assert "connect to " in said and f"taxonomy: '{name}'" in said
    assert "node.Term" in (tmp_path / "extras" / "graphkb.grass").read_text()
    guide = (tmp_path / "extras" / "graphkb.html").read_text()
    assert f"taxonomy: '{name}'" in guide and "'demo'" not in guide
