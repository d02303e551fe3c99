"""One revision in the formats of other programs. Each library is imported when first needed."""

from typing import TYPE_CHECKING, Literal, get_args

from graphkb.errors import InputError
from graphkb.output.exports import graphs, mermaid, plain, synonyms
from graphkb.store.snapshot import Snapshot

if TYPE_CHECKING:
    from graphkb.store.owned import Owned

Format = Literal["csv", "skos", "owl", "graphml", "json", "mermaid", "solr", "elasticsearch"]

RDF_FORMATS = ("skos", "owl")
_WRITERS = {
    "graphml": graphs.graphml,
    "json": plain.as_json,
    "mermaid": mermaid.flowchart,
    "solr": synonyms.solr,
    "elasticsearch": synonyms.elasticsearch,
}


def check_options(format: str, *, dated: bool, history: bool, base_uri: str | None) -> None:
    if format not in get_args(Format):
        raise InputError(f"{format!r} is not a format. Give one of {', '.join(get_args(Format))}.")
    if history and dated:
        raise InputError("--history writes every date. Give either it or --as-of.")
    if history and format != "csv":
        raise InputError(f"{format} holds one date. Give --as-of, or --history with --format csv.")
    if base_uri is not None and format not in RDF_FORMATS:
        raise InputError(f"{format} has no URIs. Give --base-uri only with skos or owl.")


def render(
    snapshot: Snapshot, format: Format, base_uri: str | None = None, owned: "Owned | None" = None
) -> str:
    """Any format but CSV, which is written from trees."""
    if format not in RDF_FORMATS:
        return _WRITERS[format](snapshot)
    from graphkb.output.exports import rdf

    return rdf.write(snapshot, format, base_uri, owned)
