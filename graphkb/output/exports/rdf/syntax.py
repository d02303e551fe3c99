"""Writes triples in a fixed order, and each literal as it is spelled.

rdflib's Turtle rounds a double to seven digits, and fails at a URI with a space in it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from rdflib import RDF

from graphkb.model.published import Triple, Value

_NOT_IN_URI = re.compile(r'[\x00-\x20<>"{}|^`\\\x7f-\xa0\u2028\u2029\ud800-\udfff]')
_NOT_IN_TEXT = re.compile(r'[\x00-\x1f"\\\x7f-\x9f\u2028\u2029\ud800-\udfff]')
_SHORT = {"\n": r"\n", "\r": r"\r", "\t": r"\t", '"': r"\"", "\\": r"\\"}
_PREFIX = re.compile(r"(?:[A-Za-z][\w-]*)?", re.ASCII)
_SPLIT = re.compile(r"(.*[/#:])(\w[\w-]*)", re.ASCII)
_TYPE = str(RDF.type)


def n_triples(triples: Iterable[Triple]) -> str:
    written = _Writer({}).written
    return "".join(sorted(f"{' '.join(map(written, triple))} .\n" for triple in triples))


def turtle(triples: Iterable[Triple], prefixes: Mapping[str, str]) -> str:
    writer = _Writer(prefixes)
    written = writer.written
    about: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for subject, link, value in triples:
        about[subject]["a" if link == _TYPE else written(link)].append(written(value))
    blocks = []
    for subject in sorted(about, key=lambda subject: (subject.startswith("_:"), subject)):
        links = sorted(about[subject].items(), key=lambda item: (item[0] != "a", item[0]))
        lines = (f"{link} " + ",\n        ".join(sorted(values)) for link, values in links)
        blocks.append(f"{written(subject)} " + " ;\n    ".join(lines) + " .\n")
    head = "".join(f"@prefix {p}: {_in_full(prefixes[p])} .\n" for p in sorted(writer.used))
    return "\n".join([head, *blocks])


class _Writer:
    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._prefixes = {uri: name for name, uri in prefixes.items() if _PREFIX.fullmatch(name)}
        self.used: set[str] = set()
        self.written = cache(self._written)

    def _written(self, value: Value) -> str:
        if isinstance(value, str):
            return value if value.startswith("_:") else self._uri(value)
        text, language, datatype = value
        quoted = _NOT_IN_TEXT.sub(lambda found: _SHORT.get(found[0]) or _escaped(found), text)
        mark = f"@{language}" if language else datatype and f"^^{self._uri(datatype)}"
        return f'"{quoted}"{mark}'

    def _uri(self, uri: str) -> str:
        parts = _SPLIT.fullmatch(uri)
        if not parts or parts[1] not in self._prefixes:
            return _in_full(uri)
        self.used.add(prefix := self._prefixes[parts[1]])
        return f"{prefix}:{parts[2]}"


def _in_full(uri: str) -> str:
    return f"<{_NOT_IN_URI.sub(_escaped, uri)}>"


def _escaped(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04X}"
