"""Keeps the stored terms in step with documents and decisions, and the findings with the terms.

Each step leaves on the taxonomy what remains to be done, so an interrupted run is finished by the
next one.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from graphkb.errors import BusyError
from graphkb.language.spelling import key_of_passage
from graphkb.model import Document, Entry, Term
from graphkb.model.progress import Progress
from graphkb.service.staging import extractor_of, lead_finder, with_these_terms
from graphkb.service.workers import Workers
from graphkb.store import catalog, decisions, documents, terms
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction
from graphkb.vocabulary.discovery.survey import Glance, glance
from graphkb.vocabulary.entries import clashes
from graphkb.vocabulary.links import cue_forms
from graphkb.vocabulary.matching import Matcher
from graphkb.vocabulary.preparation import prepare
from graphkb.vocabulary.ruling import Ruling

_MOST_NOTES = 5
_PAGE = 500  # documents


def settle_vocabulary(
    database: Database, state: State, workers: Workers, progress: Progress
) -> None:
    state = database.read(lambda tx: catalog.require(tx, state.name))
    if state.undiscovered:
        state = _discover(database, state, workers, progress)
    ruling = Ruling(database.read(decisions.log, **state.scope))
    wanted = ruling.terms(terms.from_json(state.found or state.listed))
    if terms.fingerprint(wanted) != state.vocabulary:
        state = _adopt(database, state, wanted, progress)
    if state.stale_words or state.unread:
        _read_again(database, state, workers, progress)


def note_clashes(found: Sequence[Term], progress: Progress) -> None:
    notes = list(clashes(found))
    for note in notes[:_MOST_NOTES]:
        progress.note(note)
    if len(notes) > _MOST_NOTES:
        progress.note(f"{len(notes) - _MOST_NOTES} more spellings are ambiguous.")


def _discover(database: Database, state: State, workers: Workers, progress: Progress) -> State:
    from graphkb.language.lexicon import Lexicon
    from graphkb.language.nltk_wordnet import load_wordnet
    from graphkb.vocabulary.discovery.terms import Discovery

    versions = list(database.read(partial(documents.current, outside=False), **state.scope))
    if state.unread and not state.found:
        _find_leads(database, state, versions, workers, progress)
    lexicon, leads = Lexicon(load_wordnet(progress)), []
    for at in range(0, len(versions), _PAGE):
        page = partial(documents.leads, versions=versions[at : at + _PAGE])
        leads += database.read(page, **state.scope)

    def glances(heads: frozenset[str]) -> Iterator[Glance]:
        stored = _stored(database, state, versions, "Discovering terms", progress)
        for batch in workers.read_all(partial(glance, heads), stored):
            yield from (seen for _, _, seen in batch)

    discovery = Discovery(terms.from_json(state.listed), leads, glances, lexicon)
    found = discovery.terms()
    if not state.revision:
        discovery.check(found)

    def keep(tx: Transaction, now: State) -> None:
        if now.intakes != state.intakes:
            raise BusyError("Another run is adding documents to this taxonomy. Run this again.")
        catalog.change(tx, found=terms.as_json(found), undiscovered=False, unread=True)

    catalog.locked(database, state, keep)
    return replace(state, found=terms.as_json(found), unread=True)


def _find_leads(
    database: Database, state: State, versions: list[str], workers: Workers, progress: Progress
) -> None:
    stored = _stored(database, state, versions, "Extracting evidence", progress)
    for batch in workers.read_all(lead_finder(progress), stored):
        found = {version: leads for version, _, leads in batch}
        with_these_terms(database, state, partial(documents.set_leads, found=found))


def _adopt(database: Database, state: State, wanted: Sequence[Term], progress: Progress) -> State:
    """Store a vocabulary, with the words by which to know the documents that it reads anew."""
    fingerprint = terms.fingerprint(wanted)
    note_clashes(wanted, progress)
    entries, names = prepare(wanted, state.settings, progress, json.loads(state.given))
    before = database.read(terms.entries, **state.scope)
    stale = sorted({*state.stale_words, *_telling_words(before, entries)})

    def write(tx: Transaction) -> None:
        terms.replace(tx, entries, names)
        catalog.change(tx, vocabulary=fingerprint, stale_words=stale, root=entries[0].name)

    with_these_terms(database, state, write)
    return replace(state, vocabulary=fingerprint, stale_words=stale)


def _telling_words(before: Sequence[Entry], after: Sequence[Entry]) -> set[str]:
    """A document with none of these words has the same findings under both vocabularies."""
    old, new = ({replace(e, vector=b"") for e in side} for side in (before, after))
    heads = {word for (word,) in Matcher(old).heads ^ Matcher(new).heads}
    return {*Matcher(old ^ new).firsts, *heads, *(cue_forms(old).keys() ^ cue_forms(new).keys())}


def _read_again(database: Database, state: State, workers: Workers, progress: Progress) -> None:
    stale, current = set(state.stale_words), database.read(documents.current, **state.scope)
    versions = [version for version, was_read in current.items() if stale or not was_read]
    due = (
        (version, document)
        for version, document in _stored(database, state, versions, "Matching the terms", progress)
        if not current[version] or not stale.isdisjoint(key_of_passage(document.full_text))
    )
    for batch in workers.read_all(extractor_of(database, state, progress), due):
        findings = {version: found for version, _, found in batch}
        with_these_terms(database, state, partial(documents.set_findings, findings=findings))
    with_these_terms(database, state, partial(catalog.change, stale_words=[], unread=False))


def _stored(
    database: Database, state: State, versions: Sequence[str], task: str, progress: Progress
) -> Iterator[tuple[str, Document]]:
    with progress.task(task, len(versions)) as advance:
        for at in range(0, len(versions), _PAGE):
            page = versions[at : at + _PAGE]
            texts = database.read(partial(documents.texts, versions=page), **state.scope)
            yield from zip(page, texts, strict=True)
            advance(len(page))
