"""Why a phrase became a term, or did not."""

from dataclasses import replace

from graphkb.errors import NotFoundError
from graphkb.language.spelling import key_of
from graphkb.model import Entry
from graphkb.output.terminal import counted
from graphkb.service.discovering import discoveries
from graphkb.store import documents, turnover
from graphkb.store.history import Reader
from graphkb.vocabulary import index
from graphkb.vocabulary.discovery.account import Account
from graphkb.vocabulary.matching import Matcher

_READ = 300  # documents; versions are hashes, so the first are a fair sample


def no_term(reader: Reader, phrase: str, error: NotFoundError) -> NotFoundError:
    """Adds how often the phrase occurs, and what it lacked."""
    entry = Entry(" ".join(phrase.split()), id="phrase")
    holding = _holding(reader, entry) if key_of(phrase) else []
    matcher, sample = Matcher([entry]), documents.texts(reader.tx, holding[:_READ]).values()
    found = sum(not d.outside and bool(matcher.find(d.full_text)) for d, _ in sample)
    if not found:
        return NotFoundError(f"{error} No document mentions it.")
    estimate = round(found * len(holding) / _READ, -1)
    often = f"about {estimate:,.0f} documents" if holding[_READ:] else counted(found, "document")
    lacks = "it is not in the term list"
    if reader.state.settings.discover:
        lacks = "; ".join(account_of(reader, entry).lacks())
    return NotFoundError(
        f"{error} It occurs in {often}, but {lacks}. `graphkb add` makes it a term."
    )


def account_of(reader: Reader, entry: Entry) -> Account:
    """By the earliest documents that made it a member, or else that know it."""
    accounts = [Account(each, entry.spellings) for each in discoveries(reader.tx, reader.state)]
    return max(accounts, key=lambda account: account.standing)


def _holding(reader: Reader, entry: Entry) -> list[str]:
    return turnover.holding(reader.tx, index.concerned([], [replace(entry, origin="kind")]))
