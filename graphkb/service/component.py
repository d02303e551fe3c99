"""The spaCy component `graphkb_tagger`. spaCy imports this module whenever it makes a pipeline."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Self

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from graphkb.errors import InputError

if TYPE_CHECKING:
    from graphkb.vocabulary.tagger import Tagger

_FILE = "tagger.json"
_ANCESTORS = "graphkb_ancestors"  # a key of a span group's attrs, which are saved with a Doc


@Language.factory("graphkb_tagger", assigns=["doc.spans"], default_config={"spans_key": "graphkb"})
def make_component(nlp: Language, name: str, spans_key: str) -> "TaggerComponent":
    return TaggerComponent(spans_key)


class TaggerComponent:
    """Fills `doc.spans[spans_key]`. A span's label is its term, and `span._.ancestors` its classes.

    Where a term begins or ends inside a token, its span has the whole token.
    """

    def __init__(self, spans_key: str) -> None:
        _register_extension()
        self.spans_key = spans_key
        self.tagger: Tagger | None = None

    def initialize(
        self,
        get_examples: object = None,
        *,
        nlp: Language | None = None,
        path: str | None = None,
    ) -> None:
        """For a training config, in whose `[initialize.components]` `path` names a saved tagger."""
        if path:
            self.tagger = _tagger_class().load(path)

    def __call__(self, doc: Doc) -> Doc:
        _register_extension()  # a process that was sent the pipeline has made no component
        tags = self._loaded()(doc.text)
        spans = (doc.char_span(t.start, t.end, t.term, alignment_mode="expand") for t in tags)
        attrs = {_ANCESTORS: {tag.term: list(tag.ancestors) for tag in tags}}
        doc.spans[self.spans_key] = SpanGroup(
            doc, name=self.spans_key, attrs=attrs, spans=[s for s in spans if s is not None]
        )
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self._loaded().to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.tagger = _tagger_class().from_bytes(data)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        self._loaded().save(Path(path, _FILE))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.tagger = _tagger_class().load(Path(path, _FILE))
        return self

    def _loaded(self) -> "Tagger":
        if self.tagger is None:
            raise InputError(
                "The component has no terms yet. Give it some: "
                "nlp.add_pipe('graphkb_tagger').tagger = graphkb.Tagger.load(FILE)."
            )
        return self.tagger


def _tagger_class() -> "type[Tagger]":
    from graphkb.vocabulary.tagger import Tagger

    return Tagger


def _ancestors(span: Span) -> tuple[str, ...]:
    known = (group.attrs.get(_ANCESTORS, {}) for group in span.doc.spans.values())
    return next((tuple(each[span.label_]) for each in known if span.label_ in each), ())


def _register_extension() -> None:
    """Another library's extension of that name is left alone."""
    if not Span.has_extension("ancestors"):
        Span.set_extension("ancestors", getter=_ancestors)
