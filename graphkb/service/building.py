"""Sets up a new taxonomy: its vocabulary, and the claims that the names suggest."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from graphkb.errors import InputError
from graphkb.induction.weights import shipped_weights
from graphkb.model import GIVEN, Entry, Pair, Ruled, Term, digest
from graphkb.model.progress import Progress
from graphkb.model.published import Published
from graphkb.model.settings import Settings
from graphkb.reading.annotation import EXTRACTOR_VERSION
from graphkb.store import catalog, claims, decisions, given, paper, terms
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction
from graphkb.store.paging import pages
from graphkb.vocabulary.entries import clashes
from graphkb.vocabulary.nearest import LONG_LIST
from graphkb.vocabulary.preparation import fingerprint, prepare, settled
from graphkb.vocabulary.ruling import Ruling
from graphkb.vocabulary.starting import given_edges

_MOST_NOTES = 5


class Past(NamedTuple):
    """What a rebuilt taxonomy inherits: every term that there has been, and the decisions."""

    terms: Sequence[Entry]
    decisions: Sequence[Ruled]


class Recipe(NamedTuple):
    """What a taxonomy is built with. The first of the terms is the root."""

    terms: Sequence[Term]
    settings: Settings
    weights: Mapping[str, float]
    given: Sequence[Pair] = ()  # the edges of a starting taxonomy, by name
    given_terms: Sequence[Term] = ()  # its terms, which are among `terms` too
    published: Published | None = None  # and the rest of it

    @property
    def digest(self) -> str:
        settings = {**vars(self.settings), "without": sorted(self.settings.without)}
        # Blank nodes get other names each time that a file is read.
        triples = self.published.triples if self.published else ()
        rest = sorted(found for found in map(repr, triples) if "'_:" not in found)
        return digest(repr(self.terms), repr(settings), repr(self.weights), repr(self.given), *rest)


def resumable(state: State, recipe: str) -> State:
    """A name that is in use may be built again only to finish that same build."""
    if state.recipe == recipe and not state.dropping:
        return state
    remedy = (
        "Repeat its build as it was to finish it" if state.recipe
        else "Add to it with `graphkb update`"
    )  # fmt: skip
    raise InputError(
        f"A taxonomy named {state.name!r} exists. {remedy}, remove it with `graphkb drop`, "
        "or choose another name."
    )


def create(
    database: Database, name: str, recipe: Recipe, progress: Progress, past: Past | None = None
) -> State:
    known, log = past or Past([], [])
    note_clashes(recipe.terms, progress)
    ruling, digested = Ruling(log), recipe.digest
    wanted = settled(recipe.terms, known, ruling)
    edges = given_edges(recipe.given, recipe.terms, wanted, ruling)
    entries, names = prepare(wanted, recipe.settings, progress, edges)
    state = State(
        name=name,
        key=uuid.uuid4().hex[:12],
        root=entries[0].name,
        root_id=entries[0].id,
        settings=recipe.settings,
        weights=recipe.weights,
        extractor_version=EXTRACTOR_VERSION,
        own_weights=recipe.weights != shipped_weights(recipe.settings),
        recipe=digested,
        revised_with=-1,  # so that a first revision would settle the terms, were any missing
    )

    steps: list[Callable[[Transaction], None]] = [
        *(partial(terms.write, entries=page, retired=True) for page in pages(known)),
        *(partial(terms.write, entries=page) for page in pages(entries)),
        *(partial(claims.write_names, names=dict(page)) for page in pages(names.items())),
        partial(catalog.change, vocabulary=fingerprint(entries), revised_with=0),
    ]
    # Neo4j would need gigabytes to take a long list in one transaction.
    at_once = len(entries) <= LONG_LIST or recipe.settings.method == "paper"

    def fill(tx: Transaction) -> None:
        given.write(tx, recipe.terms, recipe.given, recipe.given_terms, recipe.published)
        decisions.append(tx, 0, log)
        for step in steps if at_once else ():
            step(tx)
        if recipe.settings.method == "paper":
            paper.start_with(tx, state, [pair for pair in names if GIVEN in names[pair]])

    stored = resumable(catalog.create(database, state, fill), digested)
    if stored.key != state.key:
        return stored
    for step in () if at_once else steps:
        catalog.locked(database, state, partial(_before_any_revision, step))
    return replace(stored, vocabulary=fingerprint(entries), revised_with=0)


def _before_any_revision(step: Callable[[Transaction], None], tx: Transaction, now: State) -> None:
    """Another run of the same build may have gone ahead."""
    if not now.revision:
        step(tx)


def note_clashes(listed: Sequence[Term], progress: Progress) -> None:
    notes = list(clashes(listed))
    for note in notes[:_MOST_NOTES]:
        progress.note(note)
    if len(notes) > _MOST_NOTES:
        progress.note(f"{len(notes) - _MOST_NOTES} more spellings are ambiguous.")
