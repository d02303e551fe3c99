"""Reads a Word document."""

from pathlib import Path
from typing import Any

from graphkb.corpus.archives import checked_archive
from graphkb.corpus.libraries import extra, parsing
from graphkb.corpus.pages import Page

_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"


def word_page(path: Path) -> Page:
    """The body with its tables and with tracked changes accepted; no headers or footers."""
    with extra(path, "docx", "python-docx"):
        import docx

    with parsing(path, "a Word document"):
        document = docx.Document(checked_archive(path))
        # Text boxes are stored twice, and `document.paragraphs` would leave out tables.
        paragraphs = document.element.xpath("./w:body//w:p[not(ancestor::w:txbxContent)]")
        text = "\n\n".join(filter(str.strip, map(_text, paragraphs)))
    return Page(text)


def _text(paragraph: Any) -> str:
    """A paragraph's own `text` leaves out tracked insertions and content controls."""
    return "".join(run.text for run in paragraph.xpath(_RUNS))
