"""A workbench in a thread, for tests and benchmarks."""

import threading
from contextlib import contextmanager

from graphkb.serve.listening import Listener


@contextmanager
def serving(kb):
    listener = Listener(kb, "tests", port=0)
    (thread := threading.Thread(target=listener.run)).start()
    try:
        yield listener
    finally:
        listener.stop()
        thread.join()
