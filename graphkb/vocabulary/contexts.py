"""Subject–verb–object contexts, for syntactic contextual subsumption (SCS, section 4.2.1)."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graphkb.language.pipeline import predicates
from graphkb.language.spelling import fold, stem
from graphkb.language.words import split_words
from graphkb.runtime.parser import parser_path
from graphkb.vocabulary.matching import Mention

# Parsing is slow, so it gets only the start of a few clauses in which a term seems the subject.
# The cap is per document, so that what a document yields never depends on the others.
_PER_DOCUMENT = 2
_WORDS = 9
_OPENING = re.compile(r"(?:^|, |\b(?:that|because|while|but) )(?:(?:[Tt]he|[Aa]n?) )?$")
_VERB_FOLLOWS = re.compile(r" (?:also |\w+ly )?(?:\w+[^su\W]s|\w+ed|is|has|was|are|have|can|may) ")
_SAYS_NOTHING = frozenset("is are was were be been 's".split())

Context = tuple[str, str, str]  # a term, a verb, and an object that may be empty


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
                rest = (word.text for word in split_words(sentence, end)[:_WORDS])
                clauses[term] = Clause(term, [_stand_in(sentence[start:end]), *rest])
            if len(clauses) == _PER_DOCUMENT:
                return list(clauses.values())
    return list(clauses.values())


def _stand_in(mention: str) -> str:
    """A plain noun, since an odd name would mislead the parser."""
    last = mention.split()[-1]
    if re.search(r"[^sui]s$|children$", last) and (last.islower() or " " in mention):
        return "products"
    return "Microsoft" if last[0].isupper() else "product"


def parse_contexts(documents: Sequence[Sequence[Clause]]) -> list[list[Context]]:
    found: list[list[Context]] = [[] for _ in documents]
    if clauses := [(n, clause) for n, each in enumerate(documents) for clause in each]:
        parsed = predicates([clause.words for _, clause in clauses], parser_path())
        for (n, clause), said in zip(clauses, parsed, strict=True):
            if said and said[0].lower() not in _SAYS_NOTHING:
                verb = stem(re.sub(r"(?<=\w{3})(?:ed|ing)$", "", fold(said[0])))
                found[n].append((clause.term, verb, said[1] and stem(fold(said[1]))))
    return found
