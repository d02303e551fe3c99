"""Chooses the reader for a file by its suffix, and by its start where suffixes are shared."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from graphkb.corpus import delimited, ris
from graphkb.corpus.content import UnusableFileError, format_suffix, read_head
from graphkb.corpus.exports import bibtex, pubmed, web_of_science
from graphkb.corpus.feeds import read_feed
from graphkb.corpus.json_files import json_keys, read_json
from graphkb.corpus.mail import mail_page, read_mailbox
from graphkb.corpus.markdown import markdown_page
from graphkb.corpus.options import ReadOptions
from graphkb.corpus.pages import Page, page_document
from graphkb.corpus.pdf import pdf_page
from graphkb.corpus.records import documents
from graphkb.corpus.tables import Row
from graphkb.corpus.text_files import text_page
from graphkb.corpus.web_pages import web_page
from graphkb.corpus.word import word_page
from graphkb.corpus.workbooks import WORKBOOK_SUFFIXES
from graphkb.model import Document, Refusal

Reader = Callable[[Path, ReadOptions], Iterator[Document | Refusal]]


@dataclass(frozen=True)
class FileInfo:
    """The name of a file's format, and the header or key that each field is taken from."""

    format: str
    columns: Mapping[str, str]


@dataclass(frozen=True)
class _Format:
    name: str
    suffixes: tuple[str, ...]
    read: Reader
    columns: Callable[[Path, ReadOptions], dict[str, str]] | None = None
    start: re.Pattern[str] | None = None  # by which it is known under another suffix


def _whole(read_page: Callable[[Path], Page]) -> Reader:
    return lambda path, options: iter([page_document(read_page(path), path, options)])


def _export(
    name: str,
    suffixes: tuple[str, ...],
    rows: Callable[[Path], Iterator[Row | Refusal]],
    start: re.Pattern[str],
) -> _Format:
    def read(path: Path, options: ReadOptions) -> Iterator[Document | Refusal]:
        empty = True
        for result in documents(lambda: rows(path), path, options):
            empty = False
            yield result
        if empty:
            raise UnusableFileError(path, f"it holds no record; export it as {name}")

    return _Format(name, suffixes, read, start=start)


def _unread(name: str, start: str, instead: str) -> _Format:
    """An export that would pass for one long text."""

    def read(path: Path, _: ReadOptions) -> Iterator[Document | Refusal]:
        raise UnusableFileError(path, f"this is {name}, which is not read; export {instead}")

    return _Format(name, (), read, start=re.compile(start))


_HEAD_BYTES = 100_000  # one citation with a consortium for its authors
_SHARED_SUFFIXES = (".txt", ".xml", ".ris", ".nbib", ".ciw")
_FORMATS = [
    _Format("JSON Lines", (".jsonl", ".ndjson"), read_json, json_keys),
    _Format("JSON", (".json",), read_json, json_keys),
    _Format("CSV", (".csv",), delimited.read_delimited, delimited.delimited_headers),
    _Format("TSV", (".tsv",), delimited.read_delimited, delimited.delimited_headers),
    _Format("Excel", WORKBOOK_SUFFIXES, delimited.read_workbook, delimited.workbook_headers),
    _Format("text", (".txt",), _whole(text_page)),
    _Format("Markdown", (".md", ".markdown"), _whole(markdown_page)),
    _Format("HTML", (".html", ".htm", ".xhtml"), _whole(web_page)),
    _Format("PDF", (".pdf",), _whole(pdf_page)),
    _Format("DOCX", (".docx",), _whole(word_page)),
    _Format("mail", (".eml",), _whole(mail_page)),
    _Format("mbox", (".mbox",), read_mailbox),
    _Format("feed", (".rss", ".atom", ".xml"), read_feed),
    _export("RIS", (".ris",), ris.ris_rows, ris.RECORDS),
    _export("BibTeX", (".bib", ".bibtex"), bibtex.bibtex_rows, bibtex.ENTRIES),
    _export("PubMed", (".nbib",), pubmed.medline_rows, pubmed.MEDLINE),
    _export("PubMed XML", (), pubmed.xml_rows, pubmed.XML),
    _export("PubMed abstracts", (), pubmed.abstract_rows, pubmed.ABSTRACTS),
    _export("Web of Science", (".ciw",), web_of_science.plain_rows, web_of_science.PLAIN),
    _export("Web of Science table", (), web_of_science.table_rows, web_of_science.TABLE),
    _unread("PubMed's summary", pubmed.SUMMARY, "in PubMed format, which has the abstracts"),
    _unread("Scopus's plain text", r"\AScopus *\nEXPORT DATE:", "as CSV or RIS"),
]
READERS = {suffix: each for each in _FORMATS for suffix in each.suffixes}


def _format(path: Path, options: ReadOptions) -> _Format | None:
    suffix = format_suffix(path)
    if suffix in _SHARED_SUFFIXES or (suffix in (".csv", ".tsv") and not options.columns):
        with suppress(UnusableFileError):  # the reader says why
            head = read_head(path, _HEAD_BYTES)
            for each in _FORMATS:
                if each.start and each.start.match(head):
                    return each
    return READERS.get(suffix)


def read_file(path: Path, options: ReadOptions) -> Iterator[Document | Refusal]:
    """The documents of a file in order, with a `Refusal` for whatever cannot be taken."""
    reader = _format(path, options)
    if reader is None:
        cause = f"graphkb does not read this type of file; save it as one of {', '.join(READERS)}"
        yield Refusal(str(path), None, cause)
        return
    try:
        yield from reader.read(path, options)
    except UnusableFileError as error:
        yield error.refusal


def describe_file(path: Path, options: ReadOptions) -> FileInfo:
    """How a file is understood. One that `read_file` refuses whole has no columns."""
    reader = _format(path, options)
    if reader is None:
        return FileInfo("unknown", {})
    try:
        return FileInfo(reader.name, reader.columns(path, options) if reader.columns else {})
    except UnusableFileError:
        return FileInfo(reader.name, {})
