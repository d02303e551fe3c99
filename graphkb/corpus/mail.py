"""Reads a mail, or a mailbox of them."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graphkb.corpus.content import UnusableFileError, open_bytes, read_bytes
from graphkb.corpus.libraries import parsing
from graphkb.corpus.markup import parse_html
from graphkb.corpus.options import ReadOptions
from graphkb.corpus.pages import Page
from graphkb.corpus.records import documents, record
from graphkb.corpus.replies import is_forward, marked_text, own_words
from graphkb.corpus.tables import Row
from graphkb.model import Document, Refusal

MAX_MAIL_MEGABYTES = 100
_MAX_BYTES = MAX_MAIL_MEGABYTES * 1_000_000
_ENVELOPE = re.compile(rb"(?:\xef\xbb\xbf)?From \S* .*\d\d:\d\d")


def mail_page(path: Path) -> Page:
    """The subject and body of a mail. Attachments are not read."""
    return _page(read_bytes(path, MAX_MAIL_MEGABYTES), path)


def read_mailbox(path: Path, options: ReadOptions) -> Iterator[Document | Refusal]:
    """A document for each mail."""
    return documents(lambda: _records(path), path, options)


def _records(path: Path) -> Iterator[Row | Refusal]:
    for line, data in _mails(path):
        try:
            page = _page(data, path)
            yield record(
                path, line, date=page.dates[0], text=page.text, title=page.title, id=page.id
            )
        except UnusableFileError as error:
            yield Refusal(str(path), line, error.refusal.cause)


def _mails(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each mail with its first line. `mailbox` opens files for writing and cannot unzip them."""
    start, data = 0, bytearray()
    with open_bytes(path) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(_MAX_BYTES), b""), 1):
            if _ENVELOPE.match(line):
                if start:
                    yield start, bytes(data)
                start, data = number, bytearray()
            elif start:
                data += line[1:] if line.startswith(b">From ") else line
            elif line.strip():
                raise UnusableFileError(path, "this is not a mailbox; save a single mail as .eml")
            if len(data) > _MAX_BYTES:
                cause = f"the mail holds more than {MAX_MAIL_MEGABYTES} MB; remove it"
                raise UnusableFileError(path, cause, start)
    if start:
        yield start, bytes(data)


def _page(data: bytes, path: Path) -> Page:
    from email import message_from_bytes, policy

    with parsing(path, "a mail"):
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=policy.default)
        sent, subject, key = (str(message.get(h, "")) for h in ("date", "subject", "message-id"))
        forward = is_forward(subject)
        # Some senders leave the plain part empty.
        bodies = (message.get_body((kind,)) for kind in ("plain", "html"))
        texts = (_text(body, forward, path) for body in bodies if body is not None)
        text = own_words(next(filter(str.strip, texts), ""), forward)
    return Page(text, subject, (sent,), id=key.strip().strip("<>"))


def _text(body: Any, forward: bool, path: Path) -> str:
    # A body that names no encoding is ASCII by the standard, and UTF-8 in practice.
    body.set_param("charset", body.get_content_charset("utf-8"))
    text: str = body.get_content()
    if body.get_content_subtype() == "html":
        return marked_text(parse_html(text, path), forward)
    if str(body.get_param("format")).lower() == "flowed":
        # RFC 3676: a line that ends in a space goes on in the next.
        space = "" if str(body.get_param("delsp")).lower() == "yes" else " "
        return re.sub(r"(?m)^(?!>|-- \r?$)(.*) \r?\n(?![>\r\n]|-- \r?$)", rf"\1{space}", text)
    return text
