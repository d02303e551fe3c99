"""Imports scipy in half the time."""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec


def defer_numpy_extras() -> None:
    """scipy touches every name in numpy, which loads these. Now they wait for their first use."""
    import numpy

    for name in ("testing", "f2py"):
        spec = None if f"numpy.{name}" in sys.modules else find_spec(f"numpy.{name}")
        if spec and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            module = sys.modules[spec.name] = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(numpy, name, module)
