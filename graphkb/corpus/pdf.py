"""Reads the text layer of a PDF."""

import io
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from graphkb.corpus.content import (
    MAX_RECORD_CHARACTERS,
    RECORD_TOO_LONG,
    UnusableFileError,
    read_bytes,
)
from graphkb.corpus.libraries import extra, parsing
from graphkb.corpus.pages import Page

if TYPE_CHECKING:
    from pypdf import PdfReader

MAX_PDF_MEGABYTES = 250
MAX_PAGES = 10_000
MAX_PAGE_CONTENT_MEGABYTES = 20
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})

# Without a handler, pypdf's remarks on each flaw that it works around reach the terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def pdf_page(path: Path) -> Page:
    """The text of all pages. The stored title is left out, as it is often a file's name."""
    with extra(path, "pdf", "pypdf[crypto]"):
        from pypdf import PdfReader

    with parsing(path, "a PDF"):
        reader = PdfReader(io.BytesIO(read_bytes(path, MAX_PDF_MEGABYTES)))
        if reader.is_encrypted and not reader.decrypt(""):
            raise UnusableFileError(path, "the PDF needs a password; save a copy without one")
        text = "\n".join(_texts(reader, path)).translate(_LIGATURES).strip()
    if not text:
        cause = "the PDF has no text, so it may be a scan; run it through OCR first"
        raise UnusableFileError(path, cause)
    return Page(text)


def _texts(reader: "PdfReader", path: Path) -> Iterator[str]:
    if len(reader.pages) > MAX_PAGES:
        raise UnusableFileError(path, f"it has more than {MAX_PAGES:,} pages; split it")
    characters = 0
    for number, page in enumerate(reader.pages, 1):
        content = page.get_contents()
        if content is not None and len(content.get_data()) > MAX_PAGE_CONTENT_MEGABYTES * 1_000_000:
            cause = f"page {number} unpacks to more than {MAX_PAGE_CONTENT_MEGABYTES} MB; remove it"
            raise UnusableFileError(path, cause)
        text = page.extract_text().rstrip("\n")
        characters += len(text)
        if characters > MAX_RECORD_CHARACTERS:
            raise UnusableFileError(path, RECORD_TOO_LONG)
        yield text
