"""A tree that is deeper than Python lets calls nest."""

from datetime import date
from itertools import pairwise
from typing import get_args

import pytest
from playwright.sync_api import expect

from graphkb import Document
from graphkb.output.exports import Format

NAME, DEPTH = "test-chain", 3000
CHAIN = ["threat", *(f"Link{n}" for n in range(1, DEPTH + 1))]


@pytest.fixture(scope="module")
def chain(kb, tmp_path_factory):
    start = tmp_path_factory.mktemp("chain") / "start.csv"
    start.write_text("child,parent\n" + "".join(f"{c},{p}\n" for p, c in pairwise(CHAIN)))
    said = [Document(date(2020, 1, 1), "Link3000 spread.")]
    kb.build(NAME, said, root="threat", start_from=start, without=["similarity"])
    yield kb.taxonomy(NAME)
    kb.drop(NAME)


def test_the_commands_show_it(chain, cli):
    assert " of 3,000 terms" in cli("tree", NAME).stdout
    lines = cli("tree", NAME, "--all").stdout.splitlines()
    assert [line.split()[1] for line in lines[1:]] == CHAIN[1:]
    assert chain.term("Link3000").path == tuple(CHAIN[:-1])
    assert [node.term for node in chain.top("Link3000").way] == CHAIN
    assert "Link2999" in cli("why", NAME, "Link3000").stdout


@pytest.mark.parametrize("format", get_args(Format))
def test_every_export_reaches_its_end(chain, format):
    assert "Link3000" in chain.export(format)


def test_the_report_opens_its_last_term(chain, page_in_chromium, tmp_path):
    (file := tmp_path / "report.html").write_bytes(chain.report().encode())
    page_in_chromium.goto(f"{file.as_uri()}#term=Link3000")
    expect(page_in_chromium.locator("#term-name")).to_have_text("Link3000")
    assert page_in_chromium.locator("[role=treeitem]").count() == DEPTH + 1
    assert page_in_chromium.seen.errors == []
