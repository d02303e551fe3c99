"""Cuts a sentence into words, and has spaCy tag or parse them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.pipeline import Tok2Vec

_WORD = re.compile(
    r"(?i)\b(?:e\.g|i\.e|a\.k\.a|etc|vs)\b\.?|\w+?(?=n['’]t\b)|n['’]t\b|['’](?:s|re|ve|ll)\b"
    r"|\b[a-z]\(\w+\)\w*|\b[odl]['’]\w{2,}|\w+(?:[-./]\w+)*-?|-\w+|--|[^\w\s\"“”‘’'`*]"
)

_UNUSED = "ner", "senter", "lemmatizer", "attribute_ruler"
FUNCTION_WORDS = frozenset(
    """a an the this that these those it its they their them we our you your he she his her i my
    of in on at to for from by with without as into about over under between among against via per
    through during after before since until within across than like and or but nor not no so if
    is are was were be been being has have had do does did can could may might will would should
    which who whose what when where why how while because there here then also only both each every
    any all some many much more most few several such other another same own one two three four five
    six seven eight nine ten first second third last next etc e.g i.e""".split()
)
# WordNet leaves out these, as it does all function words.
UNLISTED_WORDS = frozenset(
    "although though whether unless whereas upon despite amongst towards something anything "
    "everything everyone anyone someone others whenever e.g. i.e. ca wo".split()
)


@dataclass(slots=True)
class Word:
    """Once it is matched, a whole mention is one word, with its `term`."""

    text: str
    start: int
    term: str | None = None
    tag: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split_words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """Of a text, or of a part of it. Quotation marks are dropped."""
    found = _WORD.finditer(text, start, len(text) if end is None else end)
    return [Word(word[0].replace("’", "'"), word.start()) for word in found]


@cache
def load_parser(path: Path, *, tags_only: bool = True) -> "Language":
    import spacy
    from thinc.api import NumpyOps

    nlp = spacy.load(path, exclude=[*_UNUSED, *["parser"] * tags_only])
    # Most of the time goes into matrix products, at which numpy's BLAS beats spaCy's own.
    ops = NumpyOps(use_blis=False)
    for layer in cast("Tok2Vec", nlp.get_pipe("tok2vec")).model.walk():
        layer.ops = ops
    nlp.batch_size = 64
    return nlp


def tag(sentences: Sequence[list[Word]], parser: Path) -> None:
    """Set each word's Penn Treebank tag."""
    if not sentences:
        return
    from spacy.tokens import Doc

    nlp = load_parser(parser)
    docs = (Doc(nlp.vocab, words=[word.text for word in words]) for words in sentences)
    for words, doc in zip(sentences, nlp.pipe(docs), strict=True):
        for word, token in zip(words, doc, strict=True):
            word.tag = token.tag_


def predicates(clauses: Sequence[list[str]], parser: Path) -> Iterator[tuple[str, str] | None]:
    """For each clause whose first word is a subject, its verb and its object, if it has one."""
    from spacy.tokens import Doc

    nlp = load_parser(parser, tags_only=False)
    for doc in nlp.pipe(Doc(nlp.vocab, words=words) for words in clauses):
        verb = doc[0].head
        objects = [child for child in verb.children if child.dep_ == "dobj"]
        objects += [o for child in verb.children for o in child.children if o.dep_ == "pobj"]
        is_subject = doc[0].dep_ in ("nsubj", "nsubjpass")
        yield (verb.text, objects[0].text if objects else "") if is_subject else None
