"""`graphkb serve` in a process of its own."""

import signal
import socket
import stat
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from serving import served

from graphkb.errors import InputError
from graphkb.serve.listening import Listener

# It stays, as a text-mode browser does, until the test hangs up.
BROWSER = """import socket, sys
with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as test:
    test.sendall(sys.argv[2].encode() + b"\\n")
    test.recv(1)
"""


def test_the_browser_gets_a_private_file_and_sigterm_removes_it(environment, tmp_path):
    (script := tmp_path / "browser.py").write_text(BROWSER)
    with socket.create_server(("127.0.0.1", 0)) as test:
        test.settimeout(60)
        browser = f"{sys.executable} {script} {test.getsockname()[1]} %s"
        with served(environment | {"BROWSER": browser}) as server, test.accept()[0] as opened:
            given = opened.recv(1000).decode().strip()
            page = Path(url2pathname(urlsplit(given).path))
            assert server.token not in given and server.address in page.read_text()
            assert not any(stat.S_IMODE(p.stat().st_mode) & 0o077 for p in (page, page.parent))
            assert server.ask("/taxonomies").status_code == 200
            server.process.terminate()
            assert server.process.wait(30) == 0
    assert not page.parent.exists()


def test_ctrl_c_ends_it_quietly_in_the_middle_of_a_request(environment):
    with (
        served(environment, "--no-browser", stderr=subprocess.PIPE) as server,
        socket.create_connection(("127.0.0.1", urlsplit(server.address).port)) as stalled,
    ):
        stalled.sendall(
            f"POST /api/taxonomies/demo/tag HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n"
            f"Authorization: Bearer {server.token}\r\n\r\n".encode()
        )
        assert server.ask("/taxonomies").status_code == 200
        server.process.send_signal(signal.SIGINT)
        rest, notes = server.process.communicate(timeout=30)
    assert (server.process.returncode, rest) == (0, "")
    assert "Traceback" not in notes and server.token not in notes


def test_a_port_that_is_taken_is_refused(kb, listener):
    with pytest.raises(InputError, match="another --port"):
        Listener(kb, "tests", urlsplit(listener.origin).port)
