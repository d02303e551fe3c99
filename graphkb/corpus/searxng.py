"""Asks a SearXNG instance through its JSON API, and makes documents of the snippets."""

import json
import time
from contextlib import suppress
from datetime import date
from typing import Any
from urllib.parse import urlsplit

import requests

from graphkb.corpus.content import storable
from graphkb.corpus.dates import Dated, DateError, parse_date
from graphkb.corpus.fetching import FetchError, get
from graphkb.corpus.records import host
from graphkb.model import Document, digest
from graphkb.model.settings import Search

_TIMEOUT_SECONDS = 20
_LARGEST_REPLY = 5_000_000  # bytes
_LONGEST_FIELD = 2000  # characters
_PAGES, _FULL_PAGE = 3, 5  # a page with fewer new results is taken for the last
_FAILURES_IN_A_ROW = 3
_BACK_OFF_SECONDS, _LONGEST_WAIT_SECONDS = 5, 60
_CONTROL = "dictionary"  # a query for which any engine that works finds something


class SearchStopped(Exception):
    """The budget is spent, or no further request is worth making."""


class _Failure(Exception):
    """One request has failed. If that is `final`, so would all others."""

    def __init__(self, fault: str, *, final: bool = False) -> None:
        super().__init__(fault)
        self.final = final


class _Silence(_Failure):
    """Nothing was found while some engines were down. The reply does not say if others are up."""


class SearXNG:
    """Every request counts against the budget, a further page and a second try too."""

    def __init__(self, search: Search, today: date) -> None:
        self._search, self._today = search, today
        address = urlsplit(search.address)
        path = address.path.rstrip("/").removesuffix("/search") + "/search"
        self._url = address._replace(path=path, fragment="").geturl()
        self.requests, self._failures, self._not_before = 0, 0, 0.0
        self.fault: str | None = None  # why the last page that was given up has failed
        self._dispensable: set[str] = set()  # engines that were down when others last had results

    def ask(self, query: str) -> list[Document] | None:
        """The snippets for a query, or None if it got no answer."""
        found: dict[str, Document] = {}
        for page in range(1, _PAGES + 1):
            try:
                results = self._patiently(query, page)
            except SearchStopped:
                if page == 1:
                    raise
                break  # keep what came; the next query will stop in the same way
            if results is None and page == 1:
                return None
            before, snippets = len(found), map(self._snippet, results or ())
            found |= {snippet.id: snippet for snippet in snippets if snippet}
            if len(found) - before < _FULL_PAGE:
                break
        return list(found.values())

    def _patiently(self, query: str, page: int) -> list[Any] | None:
        """Two tries. One query that an engine chokes on must not stop the others."""
        earlier = self.fault
        for last in (False, True):
            try:
                results = self._counted(query, page)
            except _Failure as failure:
                if isinstance(failure, _Silence) and not last:
                    with suppress(_Failure):
                        self._counted(_CONTROL, 1)  # shows whether the other engines work
            else:
                self.fault = earlier
                return results
        return None

    def _counted(self, query: str, page: int) -> list[Any]:
        """One request, within the budget and the rate."""
        if self._failures >= _FAILURES_IN_A_ROW or self.requests >= self._search.budget:
            raise SearchStopped
        time.sleep(max(0.0, self._not_before - time.monotonic()))
        self.requests += 1
        self._not_before = time.monotonic() + 60 / self._search.rate
        try:
            results = self._request(query, page)
        except _Failure as failure:
            self._failures += _FAILURES_IN_A_ROW if failure.final else 1
            self.fault = str(failure)
            raise
        self._failures = 0
        return results

    def _request(self, query: str, page: int) -> list[Any]:
        parameters = {"q": query, "format": "json", "pageno": str(page), "language": "en"}
        try:
            reply, body = get(self._url, _LARGEST_REPLY, _TIMEOUT_SECONDS, parameters=parameters)
            self._require_success(reply)
            answer = json.loads(body)
        except FetchError as error:
            raise _Failure(str(error)) from error
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, dict) or not isinstance(answer.get("results"), list):
            raise _Failure("its reply is not SearXNG's JSON; check the address")
        down = _engines_down(answer)
        if page == 1 and answer["results"]:
            self._dispensable = down
        elif page == 1 and not down <= self._dispensable:
            raise _Silence("its engines did not answer")
        return list(answer["results"])

    def _require_success(self, reply: requests.Response) -> None:
        status = reply.status_code
        if status == 403:
            remedy = "add json to search.formats in its settings.yml"
            raise _Failure(f"it has JSON switched off (403); {remedy}", final=True)
        if 300 <= status < 400:
            raise _Failure(f"it redirects ({status}); give the address that it means", final=True)
        if status == 429:
            asked = reply.headers.get("Retry-After", "").strip()
            wait = float(asked) if asked.isdecimal() else _BACK_OFF_SECONDS * 2**self._failures
            self._not_before = max(self._not_before, time.monotonic() + wait)
            fault = "it limits the rate (429); try later, or lower --search-rate"
            raise _Failure(fault, final=wait > _LONGEST_WAIT_SECONDS)
        if status != 200:
            raise _Failure(f"it answered with the status {status}")

    def _snippet(self, result: object) -> Document | None:
        if not isinstance(result, dict):
            return None
        url, title, text = (_text(result.get(field)) for field in ("url", "title", "content"))
        if not (url and text):
            return None
        day, precision = _date(result) or (self._today, "undated")
        return Document(
            day, text, digest(url, text), title, url, host(url), precision, outside="search"
        )


def _engines_down(answer: dict[str, object]) -> set[str]:
    """Each is listed as its name and the cause."""
    listed = answer.get("unresponsive_engines")
    entries = listed if isinstance(listed, list) else ()
    return {str(entry[0] if isinstance(entry, list) and entry else entry) for entry in entries}


def _text(value: object) -> str:
    return " ".join(storable(value[:_LONGEST_FIELD]).split()) if isinstance(value, str) else ""


def _date(result: dict[str, object]) -> Dated | None:
    """searx writes `publishedDate` for people, as in "3 hours ago", and the date in `pubdate`."""
    for field in ("pubdate", "publishedDate"):
        with suppress(DateError):
            return parse_date(_text(result.get(field)))
    return None
