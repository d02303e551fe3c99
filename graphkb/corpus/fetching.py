"""Fetches from an address that the user gave, within limits of size and time."""

import time
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import requests
from urllib3.exceptions import HTTPError

from graphkb.corpus.feeds import MAX_FEED_MEGABYTES
from graphkb.errors import InputError

_FEED_SECONDS = 60
_REDIRECTS = 5
_HEADERS = {
    "User-Agent": "graphkb (feed reader)",
    "Accept": "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.5",
}


class FetchError(Exception):
    """Says what went wrong, without the address."""


def fetch_feed(address: str, stem: Path) -> Path:
    """Saves a feed under `stem`, with the suffix of its format."""
    for _ in range(_REDIRECTS):
        reply, body = get(address, MAX_FEED_MEGABYTES * 1_000_000, _FEED_SECONDS, _HEADERS)
        if not reply.is_redirect:
            break
        address = _on_the_same_host(address, reply.headers["location"])
    if reply.status_code != 200:
        raise FetchError(f"it answered with the status {reply.status_code}; check the address")
    if "html" in reply.headers.get("content-type", "") and b"<html" in body[:1000].lower():
        raise FetchError("this is a web page; give the address of its RSS or Atom feed")
    is_json = body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    (path := stem.with_suffix(".json" if is_json else ".xml")).write_bytes(body)
    return path


def check_address(address: str) -> None:
    try:
        parts = urlsplit(address)
    except ValueError:
        parts = None
    if not parts or not parts.hostname:
        raise InputError(f"{address!r} is not an address. Write it like https://example.org/feed.")
    if parts.username or parts.password:
        raise InputError(
            f"The address of the feed at {parts.hostname} holds a login, which would be stored "
            "with the taxonomy. Put the login in ~/.netrc, and leave it out of the address."
        )


def get(
    address: str,
    most_bytes: int,
    seconds: float,
    headers: dict[str, str] | None = None,
    parameters: dict[str, str] | None = None,
) -> tuple[requests.Response, bytes]:
    """One request, with the body if it succeeded.

    It follows no redirect, which could lead to a host that the user did not name.
    """
    try:
        with requests.get(
            address,
            parameters,
            headers=headers,
            timeout=seconds,
            allow_redirects=False,
            stream=True,
        ) as reply:
            return reply, _body(reply, most_bytes, seconds) if reply.status_code == 200 else b""
    except (requests.RequestException, HTTPError, OSError, ValueError) as error:
        slow = isinstance(error, requests.Timeout | TimeoutError) or "timed out" in str(error)
        raise FetchError("it took too long" if slow else "the connection failed") from error


def _body(reply: requests.Response, most_bytes: int, seconds: float) -> bytes:
    """The time-out of `requests` is for each read, which a slow drip would never reach."""
    deadline, body = time.monotonic() + seconds, bytearray()
    while chunk := reply.raw.read1(65536, decode_content=True):
        body += chunk
        if len(body) > most_bytes:
            raise FetchError("its reply is too large")
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(body)


def _on_the_same_host(address: str, location: str) -> str:
    """A redirect may change the path, add or drop "www.", and go from http to https."""
    try:
        target = urljoin(address, location)
        old, new = urlsplit(address), urlsplit(target)
    except ValueError:
        raise FetchError("it redirects to something that is no address") from None
    hosts = {parts.netloc.lower().removeprefix("www.") for parts in (old, new)}
    if len(hosts) > 1 or new.scheme not in (old.scheme, "https"):
        raise FetchError(f"it redirects to {target}; give that address if you trust it")
    return target
