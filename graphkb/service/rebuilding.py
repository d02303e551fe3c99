"""Builds a taxonomy again from its stored documents, beside the old one."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypedDict

from graphkb.corpus import read_terms
from graphkb.induction.weights import choose_weights, set_name
from graphkb.model import DateRule, Method, Term
from graphkb.model.progress import Progress
from graphkb.model.settings import THRESHOLDS, parse_half_life
from graphkb.service import building
from graphkb.store import catalog, decisions, documents, given, searches, succession, terms
from graphkb.store.catalog import State
from graphkb.store.database import Database
from graphkb.vocabulary.entries import with_root


class Changes(TypedDict, total=False):
    """What a rebuild may change. They mean what they do for a build; "none" turns decay off."""

    terms: str | os.PathLike[str] | Iterable[Term | str] | None
    half_life: str | None
    step: str | None
    without: Iterable[str] | None
    method: Method | None
    threshold: float | None
    weights: str | os.PathLike[str] | Mapping[str, float] | None
    dating: DateRule | None


def recipe_for(
    database: Database, old: State, changes: Changes, progress: Progress
) -> building.Recipe:
    """The old recipe with some changes. A new method brings its own threshold and dating."""
    new: dict[str, Any] = {key: value for key, value in changes.items() if value is not None}
    weights = new.pop("weights", None)
    listed, edges, start, published = database.read(
        lambda tx: (given.listed(tx), given.edges(tx), given.terms(tx), given.published(tx)),
        **old.scope,
    )
    if "terms" in new:
        named = new.pop("terms")
        named = read_terms(Path(named), progress) if isinstance(named, str | os.PathLike) else named
        fresh = [Term(term) if isinstance(term, str) else term for term in named]
        listed = with_root([*fresh, *start], listed[0].name)
    if (method := new.get("method", old.settings.method)) != old.settings.method:
        new = {"threshold": THRESHOLDS.get(method, 0), "dating": method} | new
    if "half_life" in new:
        new["half_life_days"] = parse_half_life(new.pop("half_life"))
    new["without"] = frozenset(new.get("without", old.settings.without)) - {"none"}
    settings = replace(old.settings, **new)
    if weights is None and old.own_weights and set_name(settings) == set_name(old.settings):
        weights = old.weights
    return building.Recipe(
        listed, settings, choose_weights(weights, settings), edges, start, published
    )


def begin(database: Database, old: State, recipe: building.Recipe, progress: Progress) -> State:
    """A taxonomy with the old one's documents and decisions, and no revision yet."""
    succession.drop_leftovers(database, old.name)
    known, log, asked = database.read(
        lambda tx: (terms.read(tx).all, decisions.log(tx), searches.answered(tx)), **old.scope
    )
    name, past = old.name + catalog.REBUILDING, building.Past(known, log)
    new = building.create(database, name, recipe, progress, past)
    catalog.locked(database, new, lambda tx, _: searches.add(tx, asked))
    with progress.task("Copying documents"):
        after: str | None = ""
        while after is not None:
            after = database.write(
                partial(documents.copy, source=old.key, after=after), **new.scope
            )
    return new
