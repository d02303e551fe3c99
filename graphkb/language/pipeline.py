"""Tags and parses words with a spaCy pipeline."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast
from zipfile import BadZipFile

from graphkb.language.words import Word, split_words
from graphkb.model import digest
from graphkb.runtime import paths

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.pipeline import Tok2Vec

Tagger = Callable[[Sequence[Sequence[str]]], list[list[str]]]

_UNUSED = "ner", "senter", "lemmatizer", "attribute_ruler"
_PROBES = (
    "Grelt, a Trojan that spreads by e-mail, wasn't seen in 2,931 of the X-rays (see fig. 3).",
    "Time flies like an arrow, but fruit flies like the colour of ripe bananas.",
    "Lead pipes lead to long-lasting harm; record labels record what β-blockers can't mend!",
)


def tag(sentences: Sequence[list[Word]], parser: Path) -> None:
    """Set each word's Penn Treebank tag."""
    texts = [[word.text for word in words] for words in sentences]
    for words, tags in zip(sentences, load_tagger(parser)(texts) if texts else (), strict=True):
        for word, found in zip(words, tags, strict=True):
            word.tag = found


@cache
def load_tagger(parser: Path) -> Tagger:
    """spaCy is imported only for a pipeline that is new, or whose tags no `Network` repeats."""
    import numpy as np

    from graphkb.language.tag_network import Network, arrays_of

    stamps = (f"{f} {f.stat().st_mtime_ns}" for f in sorted(parser.absolute().glob("*/model")))
    file = paths.cache() / f"tagger-1-{digest(*stamps)}.npz"
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(file) as stored:
        return Network(stored)
    by_spacy = partial(spacy_tags, parser=parser)
    probes = [[word.text for word in split_words(probe)] for probe in _PROBES]
    try:
        network = Network(arrays := arrays_of(load_parser(parser)))
        if network(probes) != by_spacy(probes):
            return by_spacy
    except (KeyError, ValueError):
        return by_spacy
    with suppress(OSError), tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        np.savez(whole := Path(scratch, file.name), **arrays)
        whole.replace(file)
    return network


def spacy_tags(sentences: Sequence[Sequence[str]], parser: Path) -> list[list[str]]:
    from spacy.tokens import Doc

    nlp = load_parser(parser)
    docs = nlp.pipe(Doc(nlp.vocab, words=list(words)) for words in sentences)
    return [[token.tag_ for token in doc] for doc in docs]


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
