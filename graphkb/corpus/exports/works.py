"""Gives the works of OpenAlex, Crossref and arXiv the plain fields of any JSON record."""

from typing import Any

from graphkb.corpus.exports.latex import latex_text
from graphkb.corpus.exports.values import find_doi, uninverted
from graphkb.corpus.options import ReadOptions

Record = dict[str, Any]

_ISSUED = ("issued", "published", "published-online", "published-print", "posted")


def works_in(reply: Record) -> list[object] | None:
    """The works in a reply of Crossref or OpenAlex, or None if this is something else."""
    message = reply.get("message")
    if isinstance(message, dict) and "message-type" in reply:
        items = message.get("items")
        return items if isinstance(items, list) else [message]
    results, meta = reply.get("results"), reply.get("meta")
    if isinstance(results, list) and isinstance(meta, dict) and "db_response_time_ms" in meta:
        return results
    return [reply] if _is_crossref(reply) else None  # the works that it cites are no documents


def plain_work(work: Record, options: ReadOptions) -> Record:
    """A work with its date and abstract as strings. Any other record is returned as it is."""
    if "abstract_inverted_index" in work:
        return work | {"abstract_inverted_index": uninverted(work["abstract_inverted_index"])}
    if _is_crossref(work):
        # Whoever names a nested date, such as created.date-time, means the record as it stands.
        return work if "." in options.columns.get("date", "") else _crossref(work)
    if "versions" in work and "abstract" in work and "update_date" in work:
        return _arxiv(work)
    return work


def _is_crossref(work: Record) -> bool:
    """CSL-JSON, which reference managers write, has the same dates."""
    dates = (work.get(key) for key in (*_ISSUED, "created"))
    return any(isinstance(d, dict) and ("date-parts" in d or "raw" in d) for d in dates)


def _crossref(work: Record) -> Record:
    dates = {key: _date(work[key]) for key in _ISSUED if key in work}
    title = ": ".join(filter(None, (_first(work.get(key)) for key in ("title", "subtitle"))))
    plain = {
        "issued": next(filter(None, dates.values()), ""),
        "created": "",  # the day on which the DOI was registered
        "title": title,
        "subject": "",
        "id": work.get("id") or find_doi(_first(work.get("DOI"))),
    }
    return work | dates | plain


def _date(date: object) -> str:
    if not isinstance(date, dict):
        return _first(date)
    parts = date.get("date-parts")
    start = parts[0] if isinstance(parts, list) and parts and isinstance(parts[0], list) else []
    return "-".join(str(part).zfill(2) for part in start if part) or _first(date.get("raw"))


def _first(value: object) -> str:
    value = value[0] if isinstance(value, list) and value else value
    return value if isinstance(value, str) else ""


def _arxiv(work: Record) -> Record:
    """`update_date` is when arXiv last touched the metadata, often years after the paper."""
    versions = work["versions"]
    first = versions[0] if isinstance(versions, list) and versions else None
    return work | {
        "published": first.get("created") if isinstance(first, dict) else "",
        "title": latex_text(_first(work.get("title"))),
        "abstract": latex_text(_first(work["abstract"])),
        "doi": f"arXiv:{_first(work.get('id'))}",
    }
