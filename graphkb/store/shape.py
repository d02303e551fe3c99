"""What graphkb itself writes into the graph. Everything else there is a user's."""

from typing import NamedTuple


class Kind(NamedTuple):
    label: str
    properties: list[str]


def _kind(label: str, properties: str) -> Kind:
    return Kind(label, ["uid", "taxonomy", *properties.split()])


# By the word that stands in their uids.
KINDS = {
    "claim": _kind(
        "Claim",
        "child parent names votes support last_stated denied patterns last_published doubts "
        "outside signals hundredths veto confidence share basis mark eligible score",
    ),
    "counts": _kind("Counts", "records"),
    "decision": _kind("Decision", "id number action term other who when why term_id other_id"),
    "document": _kind(
        "Document",
        "source id slot version published precision title url text file line outside status "
        "from_revision retracted findings leads indexed_words read_with matched_with from_format_1 "
        "doi",
    ),
    "evidence": _kind(
        "Evidence",
        "text date precision date_origin pattern stance document fingerprint published outside "
        "from_revision to_revision",
    ),
    "given": _kind("Given", "packed"),
    "profile": _kind("Profile", "counts"),
    "revision": _kind(
        "Revision",
        "number as_of recorded_at token documents placed unplaced first_published last_published "
        "decided",
    ),
    "search": _kind("Search", "id query snippets retrieved"),
    "source": _kind("Source", "location reading seen"),
    "term": _kind(
        "Term",
        "id name aliases origin cased temporal_class cues vector near guesses retired status "
        "mark documents mentions first_seen last_seen",
    ),
}
LABELS = frozenset(kind.label for kind in KINDS.values())

EDGES = ["IS_A", "WAS_A", "ALSO_A"]
_OF_AN_EDGE = "valid_from valid_to from_revision to_revision reason weight confidence basis"
# The properties of each type of relationship.
LINKS: dict[str, list[str]] = {
    **{kind: [] for kind in ("ABOUT", "CHILD", "FROM", "PARENT")},
    **dict.fromkeys(EDGES, _OF_AN_EDGE.split()),
    "MENTIONS": ["count"],
    "READING": (
        "revision as_of status confidence basis weight last_mentioned fades_on signals rivals "
        "rival_confidences rival_outcomes"
    ).split(),
}
TYPES = frozenset(LINKS)
