"""Headless Chromium that cannot reach beyond this machine, for tests and benchmarks."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import debian
import pytest

_PROGRAMS = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"
_LOOPBACK = "localhost", "127.0.0.1", "::1"
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Routes see neither WebSockets nor the browser's own requests. This rule stops those too.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
_REMEDY = (
    "These tests need Chromium. Put one on PATH, or run `playwright install --with-deps chromium`. "
    "If the one in graphkb's cache no longer starts, delete its folder."
)


@dataclass
class Seen:
    """`outside` holds those of the `requests` that were stopped for leaving loopback."""

    errors: list[str] = field(default_factory=list)
    requests: list[str] = field(default_factory=list)

    @property
    def outside(self):
        return [url for url in self.requests if _leaves(url)]


def _leaves(url):
    parts = urlsplit(url)
    return parts.scheme in {"http", "https", "ws", "wss"} and parts.hostname not in _LOOPBACK


def _program(playwright):
    """Launch options for a Chromium that is here already, else Debian's, else Playwright's."""
    own = playwright.chromium.executable_path
    if found := next(filter(None, map(shutil.which, [*_PROGRAMS, own])), None):
        return {"executable_path": found}
    try:
        return _from_debian()
    except debian.Unavailable as fault:
        command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"{_REMEDY}\n{done.stdout}{done.stderr}") from fault
        return {"executable_path": own}


def _from_debian():
    root = debian.unpacked("chromium-headless-shell")
    program = root / "usr/lib/chromium/chromium-headless-shell"
    return {"executable_path": program, "env": os.environ | debian.variables(root)}


@contextmanager
def launched():
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(args=_FLAGS, **_program(playwright))
        except Error as error:
            raise RuntimeError(_REMEDY) from error
        with browser:
            yield browser


@contextmanager
def watched_page(browser, **options):
    """A page in a profile of its own. `page.seen` records its errors and requests."""
    with browser.new_context(service_workers="block", **options) as context:
        context.route(_leaves, lambda route: route.abort())
        page = context.new_page()
        page.seen = seen = Seen()
        context.on("request", lambda request: seen.requests.append(request.url))
        page.on("websocket", lambda socket: seen.requests.append(socket.url))
        page.on("console", lambda line: line.type == "error" and seen.errors.append(line.text))
        page.on("pageerror", lambda error: seen.errors.append(str(error)))
        yield page


# Playwright holds the thread's event loop while it is open, which would break `asyncio.run`
# in the tests of other modules.
@pytest.fixture(scope="module")
def chromium():
    with launched() as browser:
        yield browser


@pytest.fixture
def page_in_chromium(chromium):
    with watched_page(chromium, viewport={"width": 1280, "height": 800}) as page:
        yield page
