"""Reads PubMed's exports: its own tagged format (MEDLINE), XML, and abstracts as text."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graphkb.corpus.archives import ENTITIES
from graphkb.corpus.content import UnusableFileError, excerpt, open_bytes, text_lines
from graphkb.corpus.exports.tagged import Tags, first_of, tagged_records
from graphkb.corpus.exports.values import find_doi, issue_date
from graphkb.corpus.nesting import XML_TOO_DEEP, is_libxml2s_limit
from graphkb.corpus.records import record
from graphkb.corpus.tables import Row
from graphkb.model import Refusal

_TAG = re.compile(r"(?=.{4}-)([A-Z]{2,4})\s{0,2}-(?:\s|$)")
_LABEL = re.compile(r"(?<=[.?!)]) (?=[A-Z][A-Z ,/&'-]{2,60}: )")
_CITATION = r"\d+[.:] (?:[^\n]|\n(?!\n)){2,400}?[.;]\s+(?P<date>(?:1[5-9]|20)\d\d\b[^;:.]*)[;:.]"
_NUMBERED = re.compile(r"(\d+)[.:] ")
_PMID = re.compile(r"(?m)^PMID: (\d+)(?: +\[.*\])? *$")
_NOT_ABSTRACT = re.compile(
    r"Author information:|Collaborators:|Comment (?:in|on)\b|Erratum (?:in|for)\b|Copyright\b|©|"
    r"(?:Update|Retraction|Expression of concern|Republished|Reprint) (?:in|of|for|from)\b|"
    r"\(c\) \d{4}|Published by |DOI: |PMCID: |PMID: |Publisher: "
)

MEDLINE = re.compile(r"\A\s*(?:PMID|PMC |OWN )- ?\w+ *\n[A-Z]{2,4} {0,2}- ")
XML = re.compile(r"\A\s*(?:<[?!][^>]*>\s*|\]>\s*)*<Pubmed(?:Book)?Article(?:Set)?[\s>]")
ABSTRACTS = re.compile(
    rf"\A\s*+(?=1[.:] )(?=(?s:.*?)\nPMID: \d+(?: +\[.*\])? *$)(?:(?s:.*?)\n\n)??{_CITATION}", re.M
)
SUMMARY = r"\A\s*1: (?:.+\n){0,20}?.*\bPMID:\s+\d+[.;]"


def medline_rows(path: Path) -> Iterator[Row | Refusal]:
    """A record for each citation in a `.nbib` file, or in the same saved as `.txt`.

    Those of PubMed Central and ERIC start with other tags, and may have no PMID.
    """
    for line, tags in tagged_records(path, _TAG):
        if len(tags.get("PMID", ())) > 1:
            yield Refusal(str(path), line, _RUN_TOGETHER)
            continue
        yield _citation(
            path,
            line,
            first_of(tags, "PMID"),
            date=issue_date(first_of(tags, "DP")),
            title=first_of(tags, "TI", "BTI", "TT"),
            text=_LABEL.sub("\n\n", first_of(tags, "AB", "OAB")),
            doi=_medline_doi(tags),
        )


def _medline_doi(tags: Tags) -> str:
    return find_doi(*(v for tag in ("AID", "LID") for v in tags.get(tag, ()) if "[doi]" in v))


def _citation(path: Path, line: int, pmid: str, **cells: str) -> Row | Refusal:
    if not pmid:
        return record(path, line, id=find_doi(cells["doi"]), **cells)
    url = f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"
    return record(path, line, id=f"PMID:{pmid}", url=url, **cells)


def xml_rows(path: Path) -> Iterator[Row | Refusal]:
    """A record for each article or book chapter, holding one at a time."""
    from lxml import etree

    with open_bytes(path) as stream:
        articles: Any = etree.iterparse(
            stream,
            tag=("PubmedArticle", "PubmedBookArticle"),
            resolve_entities=False,
            no_network=True,
            remove_comments=True,
        )
        try:
            for _, article in articles:
                declared = article.getroottree().docinfo.internalDTD
                if declared is not None and declared.entities():
                    raise UnusableFileError(path, ENTITIES)
                yield _article(path, article)
                article.clear()
                while article.getprevious() is not None:
                    del article.getparent()[0]
        except etree.XMLSyntaxError as error:
            cause = f"the XML is damaged or cut short ({excerpt(error.msg)}); fetch it again"
            cause = XML_TOO_DEEP if is_libxml2s_limit(error) else cause
            raise UnusableFileError(path, cause, error.lineno or None) from None


def _article(path: Path, article: Any) -> Row | Refusal:
    def first(*paths: str) -> str:
        return next((text for each in paths if (text := _text(article.find(each)))), "")

    parts = article.findall(".//Abstract/AbstractText") or article.findall(
        ".//OtherAbstract[@Language='eng']/AbstractText"
    )
    within = f"{first('.//PubDate/Month')} {first('.//PubDate/Day')}".strip()
    return _citation(
        path,
        article.sourceline,
        first("*/PMID"),
        date=issue_date(first(".//PubDate/Year", ".//PubDate/MedlineDate"), within),
        title=first(".//ArticleTitle", ".//BookTitle", ".//VernacularTitle"),
        text="\n\n".join(filter(None, map(_section, parts))),
        # The works that an article cites have ids too, further down.
        doi=first("*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']"),
    )


def _section(part: Any) -> str:
    text, label = _text(part), part.get("Label", "UNLABELLED")
    return f"{label}: {text}" if text and label not in ("", "UNLABELLED") else text


def _text(element: Any) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def abstract_rows(path: Path) -> Iterator[Row | Refusal]:
    """A record for each citation in "Abstract (text)", which has paragraphs and no tags."""
    start, ended = 0, True
    held: list[str] = []
    for line, paragraph in _paragraphs(path):
        # After the PMID, a statement of interests may still follow.
        if ended and _NUMBERED.match(paragraph) and _cited_date(paragraph):
            start, ended, held = line, False, []
        elif ended and _PMID.search(paragraph):
            yield Refusal(str(path), line, _UNREADABLE)
        if not ended:
            held.append(paragraph)
            if pmid := _PMID.search(paragraph):
                ended = True
                yield _abstract(path, start, pmid[1], held)
    if not ended:
        yield Refusal(str(path), start, "the record has no PMID, so it may be cut short")


def _paragraphs(path: Path) -> Iterator[tuple[int, str]]:
    start = 0
    lines: list[str] = []
    for number, line in text_lines(path):
        if line.strip():
            start = start if lines else number
            lines.append(line.strip())
        elif lines:
            yield start, "\n".join(lines)
            lines = []
    if lines:
        yield start, "\n".join(lines)


def _cited_date(paragraph: str) -> str:
    found = re.match(_CITATION, paragraph.replace("\n", " "))
    return issue_date(found["date"]) if found else ""


def _abstract(path: Path, line: int, pmid: str, paragraphs: list[str]) -> Row | Refusal:
    citation, *rest = (p for p in paragraphs if not p.startswith(("[Article in ", "RETRACTED ART")))
    title, *body = [paragraph.replace("\n", " ") for paragraph in rest] or [""]
    # The authors come first, or "[No authors listed]".
    text = (_LABEL.sub("\n\n", part) for part in body[1:] if not _NOT_ABSTRACT.match(part))
    doi = re.search(r"(?m)^DOI: (\S+)", paragraphs[-1])
    return _citation(
        path,
        line,
        pmid,
        date=_cited_date(citation),
        title=title,
        text="\n\n".join(text),
        doi=doi[1] if doi else "",
    )


_RUN_TOGETHER = "exports of two databases run together here; keep each in a file of its own"
_UNREADABLE = "the record that ends here has no journal and date; export it in PubMed format"
