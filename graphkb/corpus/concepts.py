"""Turns concepts, which a file tells apart by id, into terms, which are told apart by name."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from graphkb.corpus.content import excerpt
from graphkb.corpus.names import MAX_TERM_CHARACTERS
from graphkb.model import Term
from graphkb.model.published import Published


@dataclass(frozen=True)
class Hierarchy:
    """Terms sorted by name, and sorted edges as the names of a child and a parent.

    It is what the file says, so there may be several tops, several parents, or a cycle. `uris` are
    those that the file gives each name, and `published` is all else that an export needs of it.
    """

    terms: list[Term]
    edges: list[tuple[str, str]]
    uris: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    published: Published | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(
        cls,
        aliases: Mapping[str, set[str]],
        edges: Iterable[tuple[str, str]],
        nodes: Mapping[str, tuple[str, ...]] | None = None,
    ) -> Self:
        """Some files mark a top term by making it its own parent."""
        terms = [Term(name, tuple(sorted(aliases[name] - {name, ""}))) for name in sorted(aliases)]
        named = (
            (n, tuple(x for x in xs if not x.startswith("_:"))) for n, xs in (nodes or {}).items()
        )
        uris = {name: found for name, found in named if found}
        published = Published(nodes) if nodes else None
        return cls(terms, sorted({(c, p) for c, p in edges if c != p}), uris, published)


@dataclass(frozen=True)
class Concept:
    """A concept or class. `parents` are ids, and `foreign` marks a label that is not English.

    The `uri` of a blank node is "_:" and its name.
    """

    label: str
    aliases: Iterable[str]
    parents: Iterable[str]
    uri: str | None = None
    deprecated: bool = False
    foreign: bool = False


def named(concepts: Mapping[str, Concept], note: Callable[[str], None]) -> Hierarchy:
    """The current concepts that have a label, as terms. Each departure from the file is noted."""
    current = {id: c for id, c in sorted(concepts.items()) if not c.deprecated}
    kept = {id: c for id, c in current.items() if 0 < len(c.label) <= MAX_TERM_CHARACTERS}
    parents = {id: _kept_parents(id, concepts, kept) for id in kept}
    names = _distinct_names(kept, parents)
    aliases: dict[str, set[str]] = defaultdict(set)
    uris: dict[str, tuple[str, ...]] = {}
    for id, concept in kept.items():
        spellings = (concept.label, *concept.aliases)
        aliases[names[id]].update(s for s in spellings if len(s) <= MAX_TERM_CHARACTERS)
        if concept.uri:
            uris[names[id]] = (*uris.get(names[id], ()), concept.uri)
    changes = {
        "Left out, with no usable label": [id for id in current if id not in kept],
        "Named in another language, with no English label": [
            names[id] for id in kept if kept[id].foreign
        ],
        "Renamed, since different concepts have one label": [
            names[id] for id in kept if names[id] != kept[id].label
        ],
    }
    for what, which in changes.items():
        if which:
            note(_note(what, which))
    edges = ((names[id], names[parent]) for id in kept for parent in parents[id])
    return Hierarchy.of(aliases, edges, uris)


def _note(what: str, which: list[str]) -> str:
    more = f" and {len(which) - 3:,} more" if len(which) > 3 else ""
    return f"{what}: {', '.join(map(excerpt, sorted(which)[:3]))}{more}."


def _kept_parents(
    id: str, concepts: Mapping[str, Concept], kept: Mapping[str, Concept]
) -> set[str]:
    """What is below a concept that is left out is still below that concept's parents."""
    seen, waiting = {id}, list(concepts[id].parents)
    while waiting:
        parent = waiting.pop()
        if parent not in seen and parent in concepts and parent not in kept:
            waiting.extend(concepts[parent].parents)
        seen.add(parent)
    return {parent for parent in seen if parent in kept and parent != id}


def _distinct_names(kept: Mapping[str, Concept], parents: Mapping[str, set[str]]) -> dict[str, str]:
    """Namesakes in one place are one term. Others gain their parents: "crane (bird)"."""
    places: dict[str, dict[tuple[str, ...], list[str]]] = defaultdict(lambda: defaultdict(list))
    for id, concept in kept.items():
        places[concept.label][_place(id, kept, parents)].append(id)
    names, taken = {}, set(places)
    for label, namesakes in places.items():
        for place, ids in namesakes.items():
            name = label
            if place and len(namesakes) > 1:
                name = _free(label, ", ".join(sorted({kept[p].label for p in place})), taken)
                taken.add(name)
            names.update(dict.fromkeys(ids, name))
    return names


def _place(
    id: str, kept: Mapping[str, Concept], parents: Mapping[str, set[str]]
) -> tuple[str, ...]:
    """The parents, but a concept directly below its namesake shares the place of that one."""
    seen, waiting = {id}, [id]
    while waiting:
        above = parents[waiting.pop()] - seen
        seen |= above
        waiting.extend(parent for parent in above if kept[parent].label == kept[id].label)
    return tuple(sorted(other for other in seen if kept[other].label != kept[id].label))


def _free(label: str, qualifier: str, taken: set[str]) -> str:
    stem = f"{label} ({qualifier}"[: MAX_TERM_CHARACTERS - 10]
    name, number = f"{stem})", 1
    while name in taken:
        number += 1
        name = f"{stem} {number})"
    return name
