"""Subject–verb–object contexts, for syntactic contextual subsumption (SCS, section 4.2.1)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from graphkb.language.spelling import fold, stem
from graphkb.language.words import load_parser, split_words, stand_ins
from graphkb.vocabulary.matching import Mention

if TYPE_CHECKING:
    from spacy.tokens import Token

# Parsing is slow, so it gets only the start of a few clauses in which a term seems the subject.
# The cap is per document, so that what a document yields never depends on the others.
_PER_DOCUMENT = 2
_WORDS = 10
_OPENING = re.compile(r"(?:^|, |\b(?:that|because|while|but) )(?:(?:[Tt]he|[Aa]n?) )?$")
_VERB_FOLLOWS = re.compile(r" (?:also |\w+ly )?(?:\w+[^su\W]s|\w+ed|is|has|was|are|have|can|may) ")
_SAYS_NOTHING = frozenset("is are was were be been 's".split())


class Clause(NamedTuple):
    term: str
    words: list[str]


def subject_clauses(sentences: Iterable[tuple[str, Sequence[Mention]]]) -> list[Clause]:
    clauses: dict[str, Clause] = {}
    for sentence, mentions in sentences:
        for start, end, term in mentions:
            if term in clauses or not _VERB_FOLLOWS.match(sentence, end):
                continue
            if _OPENING.search(sentence, max(0, start - 12), start):
                words = split_words(sentence[start:], [(0, end - start, term)])[:_WORDS]
                clauses[term] = Clause(term, list(stand_ins(words)))
            if len(clauses) == _PER_DOCUMENT:
                return list(clauses.values())
    return list(clauses.values())


def parse_contexts(
    documents: Sequence[Sequence[Clause]], parser: Path
) -> list[list[tuple[str, str, str]]]:
    """For each document, its (term, verb, object) triples. The object may be empty."""
    if not any(documents):
        return [[] for _ in documents]
    from spacy.tokens import Doc

    nlp = load_parser(parser)
    parsed = iter(nlp.pipe(Doc(nlp.vocab, words=c.words) for found in documents for c in found))
    return [
        [(clause.term, *context) for clause in clauses for context in _context(next(parsed)[0])]
        for clauses in documents
    ]


def _context(subject: "Token") -> Iterator[tuple[str, str]]:
    verb = subject.head
    if subject.dep_ in ("nsubj", "nsubjpass") and verb.lower_ not in _SAYS_NOTHING:
        objects = [child for child in verb.children if child.dep_ == "dobj"]
        objects += [o for child in verb.children for o in child.children if o.dep_ == "pobj"]
        root = stem(re.sub(r"(?<=\w{3})(?:ed|ing)$", "", fold(verb.text)))
        yield root, stem(fold(objects[0].text)) if objects else ""
