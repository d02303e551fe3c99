"""Reads the text layer of a PDF, as lines with their places."""

import ctypes
import io
import logging
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from graphkb.corpus.content import (
    MAX_RECORD_CHARACTERS,
    RECORD_TOO_LONG,
    UnusableFileError,
    read_bytes,
)
from graphkb.corpus.datelines import dates_in_text
from graphkb.corpus.libraries import parsing
from graphkb.corpus.note_marks import is_note_mark
from graphkb.corpus.pages import Page
from graphkb.corpus.print_layout import Line, running_text

MAX_PDF_MEGABYTES = 250
MAX_PAGES = 10_000
MAX_PAGE_CONTENT_MEGABYTES = 20

# PDFium writes a hyphen at a line's end as a control character, with no line break after it.
_WORD = re.compile(r"[^\s\x02]+\x02?")
_RAISED = re.compile(r"[\d*∗†‡§¶][\d,*∗†‡§¶–−-]*(?<![,-])")
_GUTTER = 1.6  # in sizes of the type: a wider gap parts columns or cells
_PDFIUM = threading.Lock()  # it may not be called from two threads, even for different files

# Without a handler, pypdf's remarks on each flaw that it works around reach the terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def pdf_page(path: Path) -> Page:
    """The text of all pages. The stored title is left out, as it is often a file's name."""
    data = read_bytes(path, MAX_PDF_MEGABYTES)
    with parsing(path, "a PDF"), _PDFIUM:
        pages = [lines for lines in _pages(data, path) if lines]
    if not pages:
        cause = "the PDF has no text, so it may be a scan; run it through OCR first"
        raise UnusableFileError(path, cause)
    # A dateline may be in the running head, or be joined to the lines around it.
    top = "\n".join(line.text for line in pages[0])
    return Page(running_text(pages), dates=tuple(value for _, value in dates_in_text(top)))


def _pages(data: bytes, path: Path) -> Iterator[list[Line]]:
    import pypdfium2 as pdfium

    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code != pdfium.raw.FPDF_ERR_PASSWORD:
            raise
        raise UnusableFileError(path, "the PDF needs a password; save a copy without one") from None
    with closing(document):
        if len(document) > MAX_PAGES:
            raise UnusableFileError(path, f"it has more than {MAX_PAGES:,} pages; split it")
        if number := _oversized_page(data):
            cause = f"page {number} unpacks to more than {MAX_PAGE_CONTENT_MEGABYTES} MB; remove it"
            raise UnusableFileError(path, cause)
        characters = 0
        for page in document:
            with closing(page), closing(page.get_textpage()) as layer:
                characters += layer.count_chars()
                if characters > MAX_RECORD_CHARACTERS:
                    raise UnusableFileError(path, RECORD_TOO_LONG)
                yield list(_Layer(layer).lines())


def _oversized_page(data: bytes) -> int | None:
    """PDFium cannot measure a page before it builds it. It does mend files that pypdf fails on."""
    from pypdf import PdfReader
    from pypdf.errors import LimitReachedError

    with suppress(Exception):
        for number, page in enumerate(PdfReader(io.BytesIO(data)).pages, 1):
            try:
                content = page.get_contents()
                size = 0 if content is None else len(content.get_data())
            except LimitReachedError:
                return number
            if size > MAX_PAGE_CONTENT_MEGABYTES * 1_000_000:
                return number
    return None


class _Layer:
    """The characters of a page."""

    def __init__(self, layer: Any) -> None:
        from pypdfium2 import raw

        self._layer, self._raw = layer, raw
        codes = (raw.FPDFText_GetUnicode(layer.raw, i) for i in range(layer.count_chars()))
        self._text = "".join(
            chr(code) if code == 2 or 32 < code < 0x110000 else " " for code in codes
        )

    def lines(self) -> Iterator[Line]:
        line, last = None, 0
        for match in _WORD.finditer(self._text):
            start, end = match.span()
            text = self._unmarked(start, end, line, last)
            if not text:
                if line:
                    line.right = max(line.right, self._right(end - 1))
                continue
            left, base, size = self._place(start)
            if len(text) > 2:  # its first letter may be a large initial
                _, base, size = self._place(start + 1)
            word = Line(text, left, self._right(end - 1), base, size)
            if line and _continues(line, word):
                line.extend(word, "" if text[0] in ".,;:)" and text[1:2] in ".,;:)" else " ")
            else:
                yield from [line] if line else []
                line = word
            last = start
        yield from [line] if line else []

    def _unmarked(self, start: int, end: int, line: Line | None, last: int) -> str:
        """A word without the marks of notes. `last` is where the word before it begins."""
        word = self._text[start:end]
        for match in reversed(list(_RAISED.finditer(word))):
            first, stop = match.span()
            if not first and not line:
                continue
            _, base, size = self._place(start if first else last)
            # A name may end in digits of its own.
            for at in range(first, stop):
                _, raised, small = self._place(start + at)
                if small < 0.9 * size and 0.15 * size < raised - base < 0.7 * size:
                    before = word[:at] if at or not line else line.text
                    if is_note_mark(word[at:stop], before) and (at or not word[stop:].isalpha()):
                        word = word[:at] + word[stop:]
                    break
        # Characters beyond the first 65,536 come as pairs.
        return (
            word.replace("\x02", "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        )

    def _place(self, index: int) -> tuple[float, float, float]:
        """The left, the baseline and the size of a character."""
        raw, handle = self._raw, self._layer.raw
        x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetMatrix(handle, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        return x.value, y.value, size or 1.0

    def _right(self, index: int) -> float:
        return float(self._layer.get_charbox(index)[2])


def _continues(line: Line, word: Line) -> bool:
    size = max(line.size, word.size)
    level = abs(word.base - line.base) < 0.6 * size
    return level and line.left <= word.left < line.right + _GUTTER * size
