"""Tags files and documents in order, on all cores when there is much to read."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import IO

from graphkb.corpus import ReadOptions, find_files, read_file
from graphkb.corpus.records import within_limit
from graphkb.corpus.streams import suffix_of
from graphkb.model import Document, Refusal, Text
from graphkb.model.progress import Progress
from graphkb.results import Moment, TaggedDocument
from graphkb.service.parsing import parsed_ahead
from graphkb.service.workers import Workers
from graphkb.store.history import Reader
from graphkb.store.lineage import Lineage, stage
from graphkb.vocabulary.tagger import PlacedTerm, Tagger

Input = str | os.PathLike[str] | Document | IO[bytes]
Record = Document | Refusal

_STREAM = "stdin"  # stands for the file in ids and refusals
_WORTH_A_POOL = 20  # batches; matching is quick, and a process takes a moment to start


def tagger_of(reader: Reader, moment: Moment) -> Tagger:
    tree, entries = stage(reader, reader.tree(moment))
    lineage = Lineage(tree)
    terms = (
        PlacedTerm(e.name, e.aliases, e.cased, lineage.status(e.name), lineage.ancestors(e.name))
        for e in entries
    )
    return Tagger.of(reader.state.name, tree.as_of, tree.revision, terms)


def tag_inputs(
    tagger: Tagger, inputs: Sequence[Input], options: ReadOptions, suffix: str, progress: Progress
) -> Iterator[TaggedDocument | Refusal]:
    """A path that does not exist is refused now, before anything is tagged."""
    sources = [
        find_files([Path(each)], options, progress) if isinstance(each, str | os.PathLike) else each
        for each in inputs
    ]
    return _tagged(tagger, sources, options, suffix)


Files = list[tuple[Path, ReadOptions]]
Source = Files | Document | IO[bytes]


def _tagged(
    tagger: Tagger, sources: Sequence[Source], options: ReadOptions, suffix: str
) -> Iterator[TaggedDocument | Refusal]:
    refused: list[Refusal] = []

    def texts(workers: Workers) -> Iterator[tuple[list[Refusal], Text]]:
        """Each with the refusals that came before it."""
        for record in _records(sources, options, suffix, workers):
            if isinstance(record, Refusal):
                refused.append(record)
            else:
                yield refused[:], Text(record)
                refused.clear()

    with Workers(with_parser=False, worth_a_pool=_WORTH_A_POOL) as workers:
        for refusals, results in workers.run(partial(_tag, tagger.to_bytes()), texts(workers)):
            for before, result in zip(refusals, results, strict=True):
                yield from before
                yield result
    yield from refused


def _records(
    sources: Sequence[Source], options: ReadOptions, suffix: str, workers: Workers
) -> Iterator[Record]:
    files = [file for source in sources if isinstance(source, list) for file in source]
    batches = parsed_ahead([(file[0], partial(read_file, *file)) for file in files], workers)
    for source in sources:
        if isinstance(source, list):
            yield from (record for _ in source for record in next(batches)())
        elif isinstance(source, Document):
            yield within_limit(source)
        else:
            yield from _from_stream(source, options, suffix)


def _from_stream(stream: IO[bytes], options: ReadOptions, suffix: str) -> Iterator[Record]:
    """By way of a file, since most readers look at theirs more than once."""
    with tempfile.TemporaryDirectory(prefix="graphkb-") as folder:
        path = Path(folder, "input")
        with path.open("wb") as file:
            shutil.copyfileobj(stream, file)
        if path.stat().st_size:
            path = path.rename(path.with_suffix(suffix_of(path, suffix)))
            yield from (replace(record, file=_STREAM) for record in read_file(path, options))


def _tag(tagger: bytes, texts: Sequence[Text]) -> list[TaggedDocument]:
    tag = _loaded(tagger).tag
    return [tag(text.document) for text in texts]


_loaded = lru_cache(maxsize=1)(Tagger.from_bytes)
