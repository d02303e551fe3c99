"""Erases retracted documents, and the names that no other document holds."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from graphkb.language.spelling import key_of, key_of_passage, number_variants
from graphkb.model import Entry
from graphkb.model.prose import plain_text
from graphkb.store import catalog, decisions, searches, terms
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction
from graphkb.store.paging import next_page, paged

_FILLER = 4_000_000  # bytes


def purge(database: Database, state: State, slots: list[str]) -> None:
    """The names go first, since only the texts say which they are."""
    catalog.locked(database, state, partial(_erase_names, set(slots)))
    after: str | None = ""
    while after is not None:
        after = catalog.locked(database, state, partial(_erase_texts, slots, after))


def fill_the_log(database: Database) -> None:
    database.write(lambda tx: tx.run("care/set_filler", bytes=os.urandom(_FILLER)))
    database.write(lambda tx: tx.run("care/drop_filler"))


def _erase_texts(slots: list[str], after: str, tx: Transaction, _: State) -> str | None:
    page = next_page(tx, after, "document:")
    tx.write("update/purge_documents", page, slots=slots)
    return page[-1] if page else None


def _erase_names(slots: set[str], tx: Transaction, state: State) -> None:
    """A term of the vocabulary has its spellings from what still counts, so only retired ones."""
    retired = terms.read(tx, vectors=True).retired
    decided = {term for ruled in decisions.log(tx) for term in ruled[1:]}
    own = {entry.name for entry in retired if entry.origin == "listed" or entry.id in decided}
    spellings = {spelling for entry in retired for spelling in entry.spellings} - own
    if not (gone := _only_in(tx, slots, spellings)):
        return
    changed = [_without(entry, gone) for entry in retired if not gone.isdisjoint(entry.spellings)]
    terms.write(tx, changed, retired=True)
    catalog.change(tx, intakes=state.intakes + 1)  # so that no reader keeps the old names
    forms = [form for spelling in gone for form in _forms(spelling)]
    asked = {row["id"]: _running(row["query"]) for row in searches.answered(tx)}
    naming = [search for search, query in asked.items() if any(form in query for form in forms)]
    tx.write("update/purge_searches", naming)


def _only_in(tx: Transaction, slots: set[str], spellings: set[str]) -> set[str]:
    """Those that these documents gave, and that no other document spells out."""
    words, is_blank = set[str](), False
    for text in _texts(tx, slots, within=True) if spellings else ():
        words.update(text.split())
        is_blank |= text.isspace()
    forms = {spelling: _forms(spelling) for spelling in spellings}

    def made_of(words: set[str], spellings: set[str]) -> set[str]:
        """The words may stand apart, as in "mobile and desktop worms"."""
        return {s for s in spellings if any(words.issuperset(form.split()) for form in forms[s])}

    left = made_of(words, spellings)
    # Format 1 purged a text and left its names: they are those whose words no document has.
    unsourced = {s for s in spellings - left if forms[s]} if is_blank else set()
    for text in _texts(tx, slots, within=False) if left or unsourced else ():
        left = {s for s in left if not any(form in text for form in forms[s])}
        unsourced -= made_of(set(text.split()), unsourced) if unsourced else set()
        if not (left or unsourced):
            break
    return left | unsourced


def _texts(tx: Transaction, slots: set[str], *, within: bool) -> Iterator[str]:
    rows = paged(tx, "care/texts", "document:", slots=sorted(slots), within=within)
    return map(_in_both_forms, rows)


def _in_both_forms(text: str) -> str:
    """Names are found in the plain text. Format 1 found them in the text as it is stored."""
    return "".join(map(_running, dict.fromkeys((text, plain_text(text)))))


def _running(text: str) -> str:
    return f" {' '.join(key_of_passage(text))} "


def _forms(spelling: str) -> list[str]:
    key = key_of(spelling)
    return [f" {' '.join(form)} " for form in (key, *number_variants(key))] if key else []


def _without(entry: Entry, gone: set[str]) -> Entry:
    """The node stays, since history and users' links refer to it."""
    name, *aliases = [s for s in entry.spellings if s not in gone] or [f"(purged {entry.id})"]
    cased = tuple(spelling for spelling in entry.cased if spelling not in gone)
    return replace(entry, name=name, aliases=tuple(aliases), cased=cased, cues=(), vector=b"")
