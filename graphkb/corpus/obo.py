"""Reads the terms of an ontology in the OBO format."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from graphkb.corpus.concepts import Concept
from graphkb.corpus.content import UnusableFileError, excerpt, read_text, split_lines
from graphkb.corpus.names import tidy

MAX_OBO_MEGABYTES = 250

_TAGS = "idspace id name synonym exact_synonym is_a intersection_of is_obsolete".split()
_QUOTED = r'"((?:[^"\\]|\\.)*)"'
_SYNONYM = re.compile(_QUOTED + r"(?!\s*(?:BROAD|NARROW|RELATED)\b)")
_STANZA = re.compile(r"\[\w+\]")
_PURL = "http://purl.obolibrary.org/obo/"


def obo_concepts(path: Path) -> dict[str, Concept]:
    from obonet.read import get_sections

    _, terms, _, header = get_sections(_lines(path))
    spaces = {
        words[0]: words[1] for words in map(str.split, header.get("idspace", ())) if words[1:]
    }
    # The format lets a term be described in several stanzas.
    joined: dict[str, dict[str, Any]] = {}
    for term in terms:
        if not term.get("id"):
            name = excerpt(term.get("name", ""))
            raise UnusableFileError(path, f"the [Term] named {name} has no id; add one")
        known = joined.setdefault(term["id"], {})
        known |= {t: known.get(t, []) + v if isinstance(v, list) else v for t, v in term.items()}
    return {id: _concept(term, spaces) for id, term in joined.items()}


def _lines(path: Path) -> Iterator[str]:
    """The lines that matter, laid out as obonet needs: one empty line before each stanza."""
    yield "format-version: 1.4"
    wanted = True
    for number, line in enumerate(map(tidy, split_lines(read_text(path, MAX_OBO_MEGABYTES))), 1):
        tag, _, value = line.partition(":")
        if _STANZA.match(line):
            wanted = line.startswith("[Term]")
            yield from ("", line) if wanted else ()
        elif line.partition(" ")[0] in _TAGS and tag.strip() not in _TAGS:
            cause = f"{excerpt(line)} is not a line of OBO; write it as 'tag: value'"
            raise UnusableFileError(path, cause, number)
        elif wanted and tag.strip() in _TAGS and value:
            # Between quotes, obonet would take "!" for the start of a comment.
            yield f"{tag.strip()}:" + re.sub(_QUOTED, lambda m: m[0].replace(" !", r" \!"), value)


def _concept(term: Mapping[str, Any], spaces: Mapping[str, str]) -> Concept:
    synonyms = map(_SYNONYM.match, (*term.get("synonym", ()), *term.get("exact_synonym", ())))
    # With a relation before the id, a part of an intersection is a restriction.
    genera = [value for value in term.get("intersection_of", ()) if " " not in value]
    return Concept(
        label=_unescaped(term.get("name", "")),
        aliases=[_unescaped(synonym[1]) for synonym in synonyms if synonym],
        parents=[re.split(r"[\s!{]", value)[0] for value in (*term.get("is_a", ()), *genera)],
        uri=_uri(term["id"], spaces),
        deprecated=term.get("is_obsolete", "").lower() == "true",
    )


def _unescaped(text: str) -> str:
    return tidy(re.sub(r"\\(.)", lambda match: " " if match[1] in "ntW" else match[1], text))


def _uri(id: str, spaces: Mapping[str, str]) -> str | None:
    prefix, colon, local = id.partition(":")
    if local.startswith("//"):
        return id
    return spaces.get(prefix, f"{_PURL}{prefix}_") + local if colon else None
