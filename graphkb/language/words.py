"""Cuts a sentence into words, one for each mention, and has spaCy tag them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.pipeline import Tok2Vec

_WORD = re.compile(
    r"(?i)\b(?:e\.g|i\.e|a\.k\.a|etc|vs)\b\.?|\w+?(?=n['’]t\b)|n['’]t\b|['’](?:s|re|ve|ll)\b"
    r"|\w+(?:[-./]\w+)*-?|-\w+|--|[^\w\s\"“”‘’'`*]"
)


@dataclass(slots=True)
class Word:
    text: str
    start: int
    term: str | None = None
    tag: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split_words(sentence: str, mentions: Iterable[tuple[int, int, str]] = ()) -> list[Word]:
    """Each mention, given by its offsets and term, is one word. Quotation marks are dropped."""
    words, at = [], 0
    for start, end, term in (*mentions, (len(sentence), len(sentence), "")):
        words += [
            Word(w[0].replace("’", "'"), w.start()) for w in _WORD.finditer(sentence, at, start)
        ]
        if term:
            words.append(Word(sentence[start:end], start, term))
        at = end
    return words


@cache
def load_parser(path: Path) -> "Language":
    import spacy
    from thinc.api import NumpyOps

    nlp = spacy.load(path, exclude=["ner", "senter", "lemmatizer", "attribute_ruler"])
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
    docs = (Doc(nlp.vocab, words=list(stand_ins(words))) for words in sentences)
    for words, doc in zip(sentences, nlp.pipe(docs, disable=["parser"]), strict=True):
        for word, token in zip(words, doc, strict=True):
            word.tag = token.tag_ if not word.term else "NNS" if _looks_plural(word) else "NN"


def stand_ins(words: Iterable[Word]) -> Iterator[str]:
    """A plain noun in each term's place, since an odd name would mislead the tagger."""
    for word in words:
        if not word.term:
            yield word.text
        elif _looks_plural(word):
            yield "products"
        else:
            yield "Microsoft" if word.text.split()[-1][0].isupper() else "product"


def _looks_plural(word: Word) -> bool:
    last = word.text.split()[-1]
    return bool(re.search(r"[^sui]s$|children$", last)) and (last.islower() or " " in word.text)
