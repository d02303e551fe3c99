"""The workbench beside a managed Neo4j that goes away. It has one of its own."""

import threading
import time
from contextlib import contextmanager
from http.server import HTTPServer
from socketserver import BaseRequestHandler
from urllib.parse import urlsplit

import psutil
from serving import Caller, serving

from graphkb import GraphKB, ManagedServer
from graphkb.runtime import processes
from graphkb.serve.keeping import PATIENCE


@contextmanager
def hanging_up(port):
    with HTTPServer(("127.0.0.1", port), BaseRequestHandler) as other:
        threading.Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        yield
        other.shutdown()


def settled(listener):
    listener.bench.keeper._seeking.join()
    return Caller(listener.address).ask("/taxonomies")


def test_it_starts_a_server_that_died_and_leaves_one_that_was_stopped(tmp_path):
    server = ManagedServer(tmp_path)
    try:
        with GraphKB(first := server.start(), patience=PATIENCE) as kb, serving(kb) as listener:
            caller = Caller(listener.address)
            assert caller.ask("/taxonomies").ok

            (process := psutil.Process(server.status().pid)).kill()
            while processes.is_alive(process):
                time.sleep(processes.POLL_SECONDS)
            with hanging_up(urlsplit(first.uri).port):
                with server._turn(kb._progress):  # as a purge holds it, while it restarts Neo4j
                    reply = caller.ask("/taxonomies")
                    assert reply.status_code == 503 and "goes on when" in reply.text
                    assert not server.status().running
                assert settled(listener).json() == []
            assert server.status().bolt_uri != first.uri

            server.stop()
            assert caller.ask("/taxonomies").status_code == 503
            reply = settled(listener)
            assert reply.status_code == 503 and "graphkb server start" in reply.text
            assert not server.status().running
    finally:
        server.stop()
