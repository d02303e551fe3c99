"""Opens the report and each page of the workbench in Firefox: python benchmarks/firefox.py [NAME]

It fails on a script error, a failed request or an empty page. It takes the Firefox on PATH, else
Debian's, which is too large a download for the tests.
"""

import argparse
import base64
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

from websockets.sync.client import ClientConnection, connect

from graphkb import GraphKB

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import debian
from serving import serving

_OFFLINE = {"network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0}
# What the page's policy blocks is no script error, and would not be logged.
_WATCH = "() => addEventListener('securitypolicyviolation', (e) => console.error(e.blockedURI))"
_QUIET = 2  # seconds with no request, after which a page counts as drawn


class Tab:
    """By WebDriver BiDi. Playwright needs a patched build, or a command that the ESR lacks."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._ids, self._waiting, self.faults = socket, count(), set(), list[str]()
        self.version = self._call("session.new", capabilities={})["capabilities"]["browserVersion"]
        self._context = self._call("browsingContext.create", type="tab")["context"]
        self._call("session.subscribe", events=["log", "network"], contexts=[self._context])
        self._call("script.addPreloadScript", functionDeclaration=_WATCH)

    def visit(self, address: str) -> None:
        for url in "about:blank", address:
            self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")
        with suppress(TimeoutError):
            while True:
                self._receive(60 if self._waiting else _QUIET)

    def words(self, selector: str) -> int:
        script = {"expression": f"document.querySelector('{selector}').innerText"}
        found = self._call(
            "script.evaluate", **script, target={"context": self._context}, awaitPromise=False
        )
        return len(found["result"]["value"].split())

    def picture(self) -> bytes:
        taken = self._call("browsingContext.captureScreenshot", context=self._context)
        return base64.b64decode(taken["data"])

    def _call(self, method: str, **params: object) -> dict:
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := self._receive(120))["type"] == "event":
            pass
        if message["type"] == "error":
            raise RuntimeError(f"{method}: {message['message']}")
        return message["result"]

    def _receive(self, seconds: float) -> dict:
        message = json.loads(self._socket.recv(seconds))
        event, told = message.get("method"), message.get("params", {})
        if event == "log.entryAdded" and told["level"] == "error":
            self.faults.append(told["text"])
        elif event == "network.beforeRequestSent":
            self._waiting.add(told["request"]["request"])
        elif event in ("network.responseCompleted", "network.fetchError"):
            self._waiting.discard(told["request"]["request"])
            if told.get("response", {}).get("status", 0) >= 400:
                self.faults.append(f"{told['response']['status']} from {told['request']['url']}")
        return message


@contextmanager
def launched(profile: Path) -> Iterator[Tab]:
    # With the first, Firefox aborts rather than connect to another machine.
    variables = {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    if not (program := shutil.which("firefox") or shutil.which("firefox-esr")):
        root = debian.unpacked("firefox-esr")
        program = str(root / "usr/lib/firefox-esr/firefox-esr")
        variables |= debian.variables(root) | {"HOME": str(profile)}
    preferences = (f'user_pref("{key}", {json.dumps(v)});\n' for key, v in _OFFLINE.items())
    (profile / "user.js").write_text("".join(preferences), encoding="utf-8")
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(
        command,
        env=os.environ | variables,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            found = (re.search(r"listening on (ws://\S+)", line) for line in process.stderr)
            address = next(filter(None, found))[1]
            threading.Thread(target=process.stderr.read, daemon=True).start()
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", help="a stored taxonomy; by default the demo")
    parser.add_argument("--pictures", type=Path, help="save screenshots in this folder")
    options = parser.parse_args()
    with (
        GraphKB() as kb,
        serving(kb) as listener,
        tempfile.TemporaryDirectory() as folder,
        launched(Path(folder)) as tab,
    ):
        taxonomy = kb.taxonomy(options.name) if options.name else kb.demo()
        (report := Path(folder, "report.html")).write_text(taxonomy.report(), encoding="utf-8")
        view = urlencode({"term": max(taxonomy.tree().edges, key=lambda e: e.weight).child})
        views = {"report": (f"{report.as_uri()}#{view}", "body")}
        for style in sorted(Path(__file__).parents[1].glob("graphkb/serve/static/pages/*.css")):
            if "-" not in style.stem:
                fields = urlencode({"taxonomy": taxonomy.name, "page": style.stem})
                views[style.stem] = f"{listener.address}#{fields}&{view}", "#page"
        print(f"Firefox {tab.version}")
        for name, (address, part) in views.items():
            tab.visit(address)
            print(f"{name}: {(words := tab.words(part))} words")
            tab.faults += [f"{name} is empty"] * (not words)
            if options.pictures:
                (options.pictures / f"{name}.png").write_bytes(tab.picture())
    sys.exit("\n".join(tab.faults) or None)


if __name__ == "__main__":
    main()
