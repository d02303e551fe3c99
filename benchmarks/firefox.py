"""Opens the report and each page of the workbench in Firefox: python benchmarks/firefox.py [NAME]

It fails on a script error, a failed request or an empty page. It takes the Firefox on PATH, else
Debian's, which is too large a download for the tests.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Browser, sync_playwright

from graphkb import GraphKB

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import debian
from serving import serving

_OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
# What the policy blocks is no script error, and reaches no listener of Playwright's.
_WATCH = "addEventListener('securitypolicyviolation', (e) => console.error(e.violatedDirective))"


@contextmanager
def launched() -> Iterator[Browser]:
    # With this variable, Firefox aborts rather than connect to another machine.
    variables = {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    if not (program := shutil.which("firefox") or shutil.which("firefox-esr")):
        root = debian.unpacked("firefox-esr")
        program = str(root / "usr/lib/firefox-esr/firefox-esr")
        variables |= debian.variables(root)
    with (
        sync_playwright() as playwright,
        playwright.firefox.launch(
            channel="moz-firefox",  # by WebDriver BiDi, which needs no patched build
            executable_path=program,
            firefox_user_prefs=_OFFLINE,
            env=os.environ | variables,
        ) as browser,
    ):
        yield browser


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", help="a stored taxonomy; by default the demo")
    parser.add_argument("--pictures", type=Path, help="save screenshots in this folder")
    options, faults = parser.parse_args(), list[str]()
    with (
        GraphKB() as kb,
        serving(kb) as listener,
        launched() as browser,
        tempfile.TemporaryDirectory() as folder,
    ):
        taxonomy = kb.taxonomy(options.name) if options.name else kb.demo()
        (report := Path(folder, "report.html")).write_text(taxonomy.report(), encoding="utf-8")
        view = urlencode({"term": max(taxonomy.tree().edges, key=lambda e: e.weight).child})
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.add_init_script(_WATCH)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))

        def visit(name: str, address: str, part: str) -> None:
            page.goto("about:blank")
            page.goto(address, wait_until="networkidle")
            words = len(page.locator(part).inner_text().split())
            print(f"{name}: {words} words")
            faults.extend([f"{name} is empty"] * (not words))
            if options.pictures:
                page.screenshot(path=options.pictures / f"{name}.png")

        print(f"Firefox {browser.version}")
        visit("report", f"{report.as_uri()}#{view}", "body")
        for style in sorted(Path(__file__).parents[1].glob("graphkb/serve/static/pages/*.css")):
            if "-" not in (name := style.stem):
                fields = urlencode({"taxonomy": taxonomy.name, "page": name})
                visit(name, f"{listener.address}#{fields}&{view}", "#page")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
