"""How deep input may be nested."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from graphkb.corpus.content import UnusableFileError, excerpt

MAX_NESTING = 256  # of JSON and XML; libxml2 stops there
MAX_HTML_NESTING = 1000
MAX_TAXONOMY_DEPTH = 3000  # edges on a way up

# For the parsers that call themselves, which get through 100 levels at least.
NESTED_TOO_DEEPLY = "it is nested more than 100 deep; flatten it"
JSON_TOO_DEEP = f"the JSON is nested more than {MAX_NESTING} deep; flatten it"
XML_TOO_DEEP = f"its elements are nested more than {MAX_NESTING} deep; flatten it"


def is_too_deep(value: object, written: str, most: int = MAX_NESTING) -> bool:
    """Of decoded JSON. Its text mostly has too few brackets to be worth a look."""
    return written.count("[") + written.count("{") > most and has_more_levels(value, _inside, most)


def has_more_levels(top: object, below: Callable[[Any], Iterable[object]], most: int) -> bool:
    level = [top]
    for _ in range(most):
        level = [part for each in level for part in below(each)]
    return bool(level)


def is_libxml2s_limit(error: Exception) -> bool:
    return "Excessive depth" in str(error)


def require_shallow(path: Path, edges: Iterable[tuple[str, str]]) -> None:
    """By the longest way up. One that comes back to a term ends there."""
    parents, depths = defaultdict[str, list[str]](list), dict[str, int]()
    for child, parent in edges:
        parents[child].append(parent)
    pending = [(term, False) for term in parents]
    while pending:
        term, is_ready = pending.pop()
        if is_ready:
            depths[term] = 1 + max((depths[parent] for parent in parents[term]), default=-1)
            if depths[term] > MAX_TAXONOMY_DEPTH:
                cause = f"{excerpt(term)} is more than {MAX_TAXONOMY_DEPTH:,} levels down"
                raise UnusableFileError(path, f"{cause}; check the child and parent of each edge")
        elif term not in depths:
            depths[term] = -1  # until all above it are done
            pending += [(term, True), *((parent, False) for parent in parents[term])]


def _inside(value: object) -> list[object]:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [part for part in parts if isinstance(part, dict | list)]
