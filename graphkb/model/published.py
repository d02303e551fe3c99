"""What a published thesaurus or ontology holds beyond its terms and edges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

# A URI, "_:" and the name of a blank node, or a literal's text, language and datatype.
Value = str | tuple[str, str, str]
Triple = tuple[str, str, Value]


@dataclass(frozen=True)
class Published:
    """`nodes` are the concepts or classes that each term stands for, by its name.

    `triples` are the whole file, if it is RDF, and `formats` the exports that give it back.
    """

    nodes: Mapping[str, tuple[str, ...]]
    triples: Sequence[Triple] = ()
    prefixes: Mapping[str, str] = field(default_factory=dict)
    formats: tuple[str, ...] = ()
    is_ontology: bool = False
