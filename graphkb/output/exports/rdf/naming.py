"""Changes the labels in an owner's graph, in the owner's language and properties."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rdflib import RDF, RDFS, SKOS, XSD, BNode, Literal, URIRef
from rdflib.term import Node

from graphkb.corpus.names import tidy
from graphkb.corpus.rdf_concepts import PREFERRED, SYNONYMS, XL, is_english
from graphkb.model import digest
from graphkb.output.exports.rdf.drafts import Draft, Way
from graphkb.output.exports.rdf.generated import Uris

_NAMES = (*PREFERRED, RDFS.label)
_ALL = (*_NAMES, *SYNONYMS, SKOS.hiddenLabel, XL.hiddenLabel)
_DEMOTED = {SKOS.prefLabel: SKOS.altLabel, XL.prefLabel: XL.altLabel}

_Label = tuple[URIRef, Node, Literal]  # a property, its value, and the text that this stands for


class Naming:
    def __init__(self, draft: Draft, uris: Uris) -> None:
        self._draft, self._graph, self._uris = draft, draft.graph, uris
        usual = [way.link for way in draft.usual([Way(link) for link in _NAMES])]
        self._names = usual or [RDFS.label if draft.is_ontology else SKOS.prefLabel]
        self._aliases = [_DEMOTED[link] for link in self._names if link in _DEMOTED] or [
            way.link
            for way in draft.usual([Way(link) for link in SYNONYMS])[:1] or [Way(SYNONYMS[0])]
        ]
        labels = [label for node in draft.nodes for label in self._labels(node, _NAMES)]
        kinds = Counter((text.language or "", text.datatype == XSD.string) for *_, text in labels)
        self._language, self._is_typed = min(
            kinds, key=lambda k: (not is_english(k[0]), -kinds[k], k), default=("en", False)
        )
        self._is_blank = 2 * sum(isinstance(value, BNode) for _, value, _ in labels) > sum(
            link == XL.prefLabel for link, *_ in labels
        )

    def text(self, words: str) -> Literal:
        return Literal(words, self._language or None, XSD.string if self._is_typed else None)

    def has(self, node: Node, spelling: str) -> bool:
        return any(tidy(text) == spelling for *_, text in self._labels(node, _ALL))

    def name(self, node: Node, name: str) -> None:
        for link in self._names:
            self._add(node, link, self.text(name))

    def add_aliases(self, node: Node, aliases: Iterable[str]) -> None:
        """SKOS lets no label of a concept be another of its labels."""
        known = {tidy(text) for *_, text in self._labels(node, _ALL) if self._is_ours(text)}
        for alias in sorted(set(aliases) - known):
            for link in self._aliases:
                self._add(node, link, self.text(alias))

    def rename(self, node: Node, old: str, new: str) -> None:
        """`old` may have gained a parent's name, to tell it from a namesake. It stays an alias."""
        names = list(self._labels(node, _NAMES))
        fitting = [each for each in names if old.startswith(f"{tidy(each[2])} (")]
        fitting = [each for each in names if tidy(each[2]) == old] or fitting
        fitting = [each for each in fitting if self._is_ours(each[2])] or fitting
        languages = {text.language for *_, text in fitting} or {self.text(new).language}
        for link, value, text in list(self._labels(node, _ALL)):
            if tidy(text) == new and text.language in languages:
                self._draft.remove((node, link, value))
        for link, value, text in fitting:
            self._draft.remove((node, link, value))
            if tidy(text) != new:
                self._draft.annotate(node, _DEMOTED.get(link, self._plain_alias), value)
            self._add(node, link, Literal(new, text.language, text.datatype))
        if not fitting:
            self.name(node, new)

    @property
    def _plain_alias(self) -> URIRef:
        return next((link for link in self._aliases if link not in XL), SKOS.altLabel)

    def _is_ours(self, text: Literal) -> bool:
        language = text.language or ""
        return is_english(language) or language == self._language

    def _add(self, node: Node, link: URIRef, text: Literal) -> None:
        if link not in XL:
            return self._draft.annotate(node, link, text)
        id = digest(str(node), str(text), text.language or "")[:12]
        label = BNode(f"label{id}") if self._is_blank else self._uris.fresh(f"label/{id}")
        self._graph.add((node, link, label))
        self._graph.add((label, RDF.type, XL.Label))
        self._graph.add((label, XL.literalForm, text))
        return None

    def _labels(self, node: Node, links: Sequence[URIRef]) -> Iterator[_Label]:
        for link in links:
            for value in self._graph.objects(node, link):
                forms = (value, *self._graph.objects(value, XL.literalForm))
                yield from ((link, value, form) for form in forms if isinstance(form, Literal))
