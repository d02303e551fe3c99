"""Finds the prose in STIX 2 bundles and in MISP's events and galaxies."""

import re
from collections.abc import Iterator

from graphkb.corpus.exports.works import Record

_PROSE_WORDS = 4  # a shorter value is a label or an indicator
_REFERENCE = re.compile(r"@!?\[\w+\]\(([^()]*)\)")
_STIX_WITHOUT_PROSE = ("marking-definition", "extension-definition", "language-content")


def entries_in(outer: Record) -> list[object] | None:
    """A plain record for each object, event or cluster, and None for one that holds no prose.

    The result is None if this is none of these formats.
    """
    objects = _records(outer.get("objects"))
    if objects and (outer.get("type") == "bundle" or _is_stix(objects[0])):
        return _stix_objects(outer["objects"])
    if _is_stix(outer):
        return _stix_objects([outer])
    response = outer.get("response")
    if any("Event" in each for each in _records(response)):
        return [_event(e) for each in _records(response) for e in _records(each.get("Event"))]
    events = _records(outer.get("Event")) or [outer]
    if all(
        "info" in e and e.keys() & {"Attribute", "Object", "Orgc", "EventReport"} for e in events
    ):
        return [_event(event) for event in events]
    clusters = _records(outer.get("GalaxyCluster") or ("uuid" in outer and outer.get("values")))
    if clusters and all("value" in cluster for cluster in clusters):
        return [c | {"title": c["value"]} if _string(c, "description") else None for c in clusters]
    return None


def _records(value: object) -> list[Record]:
    return [v for v in (value if isinstance(value, list) else [value]) if isinstance(v, dict)]


def _string(record: Record, key: str) -> str:
    value = record.get(key)
    return value.strip() if isinstance(value, str) else ""


def _is_stix(record: Record) -> bool:
    kind = _string(record, "type")
    return bool(kind) and _string(record, "id").startswith(f"{kind}--")


def _stix_objects(objects: list[object]) -> list[object]:
    """A bundle may hold several versions of an object, and only the last one stands."""
    by_age = sorted(_records(objects), key=lambda each: _string(each, "modified").rstrip("Z"))
    latest = {_string(each, "id"): each for each in by_age}
    return [
        (_stix(o) if latest[_string(o, "id")] is o else None) if isinstance(o, dict) else o
        for o in objects
    ]


def _stix(each: Record) -> Record | None:
    withdrawn = each.get("revoked") is True or each.get("x_mitre_deprecated") is True
    key = next((k for k in ("description", "content", "explanation") if _string(each, k)), None)
    if withdrawn or key is None or each.get("type") in _STIX_WITHOUT_PROSE:
        return None
    title = _string(each, "name") or _string(each, "abstract")
    return each | {"title": title} | ({"text": each[key]} if key == "explanation" else {})


def _event(event: Record) -> Record:
    """`timestamp` is the last change, and the galaxies attached were written by others."""
    holders = [event, *_live(event, "Object")]
    attributes = [each for holder in holders for each in _live(holder, "Attribute")]
    names = {_string(each, "uuid"): _string(each, "value") for each in attributes}
    reports = [
        _REFERENCE.sub(lambda found: names.get(found[1], ""), _string(report, "content"))
        for report in _live(event, "EventReport")
    ]
    notes = (note for note in _notes(holders, attributes) if len(note.split()) >= _PROSE_WORDS)
    return {
        "uuid": event.get("uuid"),
        "date": event.get("date"),
        "title": event.get("info"),
        "text": "\n\n".join(dict.fromkeys(filter(None, (*notes, *reports)))),
        "source": next((org.get("name") for org in _records(event.get("Orgc"))), ""),
    }


def _live(holder: Record, key: str) -> list[Record]:
    return [each for each in _records(holder.get(key)) if each.get("deleted") not in (True, "1")]


def _notes(holders: list[Record], attributes: list[Record]) -> Iterator[str]:
    for attribute in attributes:
        if _string(attribute, "type").lower() in ("text", "comment", "other"):
            yield _string(attribute, "value")
    yield from (_string(each, "comment") for each in (*holders, *attributes))
