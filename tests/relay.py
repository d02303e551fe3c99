"""A way to the tests' Neo4j that can be cut, as if that had stopped."""

import socket
import threading
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit


class Relay:
    def __init__(self, connection):
        address = urlsplit(connection.uri)
        self._target, self._port, self._sockets = (address.hostname, address.port), 0, []
        self.open()
        self.connection = replace(connection, uri=f"bolt://127.0.0.1:{self._port}")

    def open(self):
        listening = socket.create_server(("127.0.0.1", self._port))
        self._port, self._sockets = listening.getsockname()[1], [listening]
        threading.Thread(target=self._accept, args=(listening,), daemon=True).start()

    def close(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self, listening):
        with suppress(OSError):
            while True:
                ends = listening.accept()[0], socket.create_connection(self._target)
                self._sockets += ends
                for pair in (ends, ends[::-1]):
                    pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=_copy, args=pair, daemon=True).start()


def _copy(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
