"""One revision as JSON."""

import json

from graphkb.store.snapshot import Member, Snapshot


def as_json(snapshot: Snapshot) -> str:
    whole = {
        "name": snapshot.name,
        "root": snapshot.root,
        "as_of": snapshot.as_of,
        "terms": [_names(term) | _place(term) for term in snapshot.current],
        "ended": [_names(term) | {"ended": term.ended} for term in snapshot.ended],
    }
    return json.dumps(whole, ensure_ascii=False, indent=2, default=str) + "\n"


def _names(term: Member) -> dict[str, object]:
    return {"id": term.id, "name": term.name, "aliases": term.aliases}


def _place(term: Member) -> dict[str, object]:
    fields = ("parent", "weight", "confidence", "basis", "since")
    edge = {field: getattr(term.edge, field, None) for field in fields}
    return {"status": term.status, **edge, "also": term.also}
