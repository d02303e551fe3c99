"""Opens the user's browser on an address that no other user of the machine may learn."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path

from graphkb.runtime.layout import write_private

_REDIRECT = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta http-equiv="refresh" content="0;url={0}">
<title>graphkb</title><a href="{0}">Open the workbench</a></html>
"""


@contextmanager
def opened(address: str) -> Iterator[None]:
    """Anyone can read a program's arguments, so the browser gets a private file that leads on."""
    with tempfile.TemporaryDirectory(prefix="graphkb-") as folder:
        write_private(page := Path(folder, "workbench.html"), _REDIRECT.format(escape(address)))
        # Without TERM, Python offers no text-mode browser. One that BROWSER names gets no terminal.
        opener = subprocess.Popen(
            [sys.executable, "-I", "-m", "webbrowser", "-t", page.as_uri()],
            env={name: value for name, value in os.environ.items() if name != "TERM"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # or Ctrl-C would close the browser too
        )
        threading.Thread(target=opener.wait, daemon=True).start()
        yield
