"""`why`, for a term that no sentence places and for a phrase that is no term."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from graphkb.errors import NotFoundError
from graphkb.language.sentences import LONGEST, excerpt, split_sentences
from graphkb.language.spelling import key_of
from graphkb.model import Document, Entry
from graphkb.output.terminal import counted
from graphkb.results import Explanation, Quote
from graphkb.service.discovering import discoveries
from graphkb.store import documents, turnover
from graphkb.store.history import Reader
from graphkb.vocabulary import index
from graphkb.vocabulary.discovery.account import Account
from graphkb.vocabulary.matching import Matcher

_READ = 300  # documents; versions are hashes, so the first are a fair sample
_QUOTES = 5


def with_grounds(reader: Reader, why: Explanation, entry: Entry) -> Explanation:
    """Adds what brought a discovered term in."""
    account = _account(reader, entry)
    weighed = {
        sentence: (*account.weigh(sentence), document)
        for document, sentence in _sentences(reader, entry, _holding(reader, entry)[:_READ])
        if document.published <= why.as_of
    }
    best = sorted(weighed, key=lambda sentence: (-weighed[sentence][0], len(sentence)))[:_QUOTES]
    quotes = [_quote(sentence, *weighed[sentence][1:]) for sentence in best]
    grounds = "; ".join(account.grounds())
    return replace(
        why,
        rule=f"{why.rule}. It was found because {grounds}" if why.rule and grounds else why.rule,
        quotes=tuple(sorted(quotes, key=lambda quote: quote.date or date.min, reverse=True)),
    )


def no_term(reader: Reader, phrase: str, error: NotFoundError) -> NotFoundError:
    """Adds how often the phrase occurs, and what it lacked."""
    entry = Entry(" ".join(phrase.split()), id="phrase")
    holding = _holding(reader, entry) if key_of(phrase) else []
    found = len({(d.source, d.id) for d, _ in _sentences(reader, entry, holding[:_READ])})
    if not found:
        return NotFoundError(f"{error} No document mentions it.")
    estimate = round(found * len(holding) / _READ, -1)
    often = f"about {estimate:,.0f} documents" if holding[_READ:] else counted(found, "document")
    lacks = "it is not in the term list"
    if reader.state.settings.discover:
        lacks = "; ".join(_account(reader, entry).lacks())
    return NotFoundError(
        f"{error} It occurs in {often}, but {lacks}. `graphkb add` makes it a term."
    )


def _account(reader: Reader, entry: Entry) -> Account:
    """By the earliest documents that made it a member, or else that know it."""
    accounts = [Account(each, entry.spellings) for each in discoveries(reader.tx, reader.state)]
    return max(accounts, key=lambda account: account.standing)


def _holding(reader: Reader, entry: Entry) -> list[str]:
    return turnover.holding(reader.tx, index.concerned([], [replace(entry, origin="kind")]))


def _sentences(reader: Reader, entry: Entry, versions: list[str]) -> Iterator[tuple[Document, str]]:
    matcher = Matcher([entry])
    for document, _ in documents.texts(reader.tx, versions).values():
        text = document.full_text
        mentions = [] if document.outside else matcher.find(text)
        for start, end, _ in split_sentences(text) if mentions else ():
            if places := [mention[:2] for mention in mentions if start <= mention.start < end]:
                long = end - start > LONGEST
                sentence = excerpt(text, (start, end), places[:1]) if long else text[start:end]
                yield document, " ".join(sentence.split())


def _quote(sentence: str, pattern: str, d: Document) -> Quote:
    return Quote(
        d.published, d.published, d.precision, "document", sentence, pattern, "asserted",
        d.source, d.id, d.title, d.url,
    )  # fmt: skip
