"""The methods that find a taxonomy's terms in new texts."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from graphkb.model import Document, Refusal
from graphkb.results import Moment, TaggedDocument
from graphkb.service.taxonomy.handle import Handle

if TYPE_CHECKING:
    from graphkb.service.tagging import Input
    from graphkb.vocabulary.tagger import Tagger


class TaggingMethods(Handle):
    def tagger(self, *, as_of: Moment = None) -> "Tagger":
        """The terms and the tree of a date, as an object that needs no server."""
        from graphkb.language.lexicon import load_lexicon
        from graphkb.service.tagging import tagger_of

        load_lexicon(self._progress)
        return self._read(lambda reader: tagger_of(reader, as_of))

    def tag(
        self,
        inputs: "Iterable[Input] | Input",
        *,
        as_of: Moment = None,
        columns: Mapping[str, str] | None = None,
        input_format: str = "",
    ) -> Iterator[TaggedDocument | Refusal]:
        """The terms of each document in order, or why it was not read. Nothing is stored.

        An input is a file, a folder, a `Document`, or a binary stream, whose suffix `input_format`
        gives where its content does not show it. For a string of text, call a `tagger`.
        """
        from graphkb.corpus import ReadOptions
        from graphkb.service.tagging import tag_inputs

        options = ReadOptions(columns=columns or {}, dated=False)
        single = isinstance(inputs, str | os.PathLike | Document) or hasattr(inputs, "read")
        listed: list[Input] = [inputs] if single else list(inputs)  # type: ignore[list-item, arg-type]
        return tag_inputs(self.tagger(as_of=as_of), listed, options, input_format, self._progress)
