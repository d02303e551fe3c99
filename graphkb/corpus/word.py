"""Reads a Word document."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from graphkb.corpus.archives import checked_archive
from graphkb.corpus.libraries import parsing
from graphkb.corpus.markup import Element
from graphkb.corpus.note_marks import is_note_mark
from graphkb.corpus.pages import Page

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# A text box is stored a second time, for older programs, and `rt` is a guide to pronunciation.
_NOT_SHOWN = (
    ".//w:del[not(parent::w:rPr or parent::w:trPr)] | .//w:moveFrom[not(parent::w:rPr)]"
    " | .//w:tr[w:trPr/w:del] | .//w:rt | .//*[local-name()='Fallback'][../*//w:txbxContent]"
)
_OFF = ("0", "false", "off")


def word_page(path: Path) -> Page:
    """The body as it prints with tracked changes accepted, then its notes; no running heads."""
    import docx

    with parsing(path, "a Word document"):
        document = docx.Document(checked_archive(path))
        body, styles = document.element.body, _Styles(document.styles.element)
        paragraphs = list(_paragraphs(body, styles))
        for note in _notes(document):
            paragraphs += _paragraphs(note, styles)
    return Page("\n\n".join(filter(None, map(str.strip, paragraphs))))


class _Styles:
    """Finds a property of a run in the run, its style or its paragraph's style."""

    def __init__(self, styles: Element) -> None:
        self._by_id = {style.get(f"{_W}styleId"): style for style in styles}
        self._inherited = cache(self._look_up)

    def value(self, run: Element, paragraph: Element, name: str) -> str | None:
        return (
            _value(run, "rPr", name)
            or self._inherited(_value(run, "rPr", "rStyle"), name)
            or self._inherited(_value(paragraph, "pPr", "pStyle"), name)
        )

    def _look_up(self, key: str | None, name: str) -> str | None:
        seen = set()
        while key and key in self._by_id and key not in seen:
            seen.add(key)
            if value := _value(self._by_id[key], "rPr", name):
                return value
            key = _value(self._by_id[key], "basedOn")
        return None


def _value(element: Element, *names: str) -> str | None:
    found = element.find("/".join(_W + name for name in names))
    return None if found is None else str(found.get(f"{_W}val", "on"))


def _paragraphs(part: Element, styles: _Styles) -> Iterator[str]:
    """Those of tables and text boxes too. What is not shown is taken out of the tree."""
    from lxml import etree

    unseen: Any = etree.XPath(_NOT_SHOWN, namespaces={"w": _W[1:-1]})(part)
    for element in unseen:
        element.getparent().remove(element)
    text = ""
    for paragraph in list(part.iter(f"{_W}p")):
        if part not in paragraph.iterancestors():  # its text box was hidden
            continue
        for run in list(paragraph.iter(f"{_W}r")):
            if next(run.iterancestors(f"{_W}p"), None) is not paragraph:
                continue
            raised = styles.value(run, paragraph, "vertAlign") == "superscript"
            if (styles.value(run, paragraph, "vanish") or "off") not in _OFF:
                run.getparent().remove(run)
            elif not (raised and is_note_mark(run.text, text)):
                text += run.text
        # Where the end of a paragraph was deleted, it runs on into the next.
        if not _value(paragraph, "pPr", "rPr", "del"):
            yield text
            text = ""
    yield text


def _notes(document: Any) -> Iterator[Element]:
    """The footnotes and endnotes that the body still refers to."""
    from docx.oxml import parse_xml

    for kind in ("footnote", "endnote"):
        cited = {mark.get(f"{_W}id") for mark in document.element.iter(f"{_W}{kind}Reference")}
        for link in document.part.rels.values():
            if link.reltype.endswith(f"/{kind}s") and not link.is_external:
                yield from (
                    n for n in parse_xml(link.target_part.blob) if n.get(f"{_W}id") in cited
                )
