"""Loads the named Cypher statements."""

from functools import cache
from importlib.resources import files


@cache
def statement(name: str) -> str:
    """The text of `cypher/NAME.cypher`."""
    return files("graphkb.cypher").joinpath(f"{name}.cypher").read_text(encoding="utf-8")


def statement_names(folder: str) -> list[str]:
    found = (file.name for file in files("graphkb.cypher").joinpath(folder).iterdir())
    return sorted(name.removesuffix(".cypher") for name in found if name.endswith(".cypher"))
