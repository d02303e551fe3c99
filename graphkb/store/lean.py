"""Imports the driver in a third of the time."""

import importlib
import sys


def import_driver() -> None:
    """The driver imports these if it can, in case a query is given their values. Ours never are.

    This is for a process of our own: in a user's program, the driver may be theirs too.
    """
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        importlib.import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
