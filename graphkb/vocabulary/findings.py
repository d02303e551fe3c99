"""What a document contributes under one vocabulary: its mentions, and its leads as statements."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

import msgspec

from graphkb.language.lexicon import load_lexicon
from graphkb.language.pipeline import tag
from graphkb.language.sentences import LONGEST, excerpt
from graphkb.language.words import Word, split_words
from graphkb.model import UNDATED, DateRule, Entry, Findings, Pair, Statement, Text
from graphkb.model.settings import Settings
from graphkb.reading.annotation import Annotation, Span
from graphkb.reading.extractor import annotate, reopened
from graphkb.reading.plain import Plain
from graphkb.runtime.parser import parser_path
from graphkb.temporal.dating import SentenceDate, Timeline
from graphkb.temporal.tense import tense_of
from graphkb.vocabulary.contexts import Context, parse_contexts, subject_clauses
from graphkb.vocabulary.links import cue_forms, links_of
from graphkb.vocabulary.matching import Matcher, Mention
from graphkb.vocabulary.statements import Interpreter, Relation


class Finder:
    """A small, picklable recipe. Each process, on any machine, prepares its matcher once.

    A document that comes without its annotation is read for it, where it mentions enough.
    """

    def __init__(
        self, entries: Iterable[Entry], settings: Settings, with_contexts: bool = False
    ) -> None:
        # They travel with each batch, so they are packed once, and with only what matching uses.
        lean = [replace(entry, vector=b"", near=(), guesses=()) for entry in entries]
        self.entries = msgspec.msgpack.encode(lean)
        self.settings, self.with_contexts = settings, with_contexts

    def __call__(self, documents: Sequence[Text]) -> list[Findings]:
        return self.find(map(reopened, documents))

    def find(self, given: Iterable[tuple[Plain, Annotation | None]]) -> list[Findings]:
        matcher, cues = _prepared(self.entries)
        texts = [_Text(*pair, matcher, self.settings.date_rule) for pair in given]
        if self.settings.uses("patterns"):
            _relate(texts)
        clauses = [subject_clauses(t.sentences()) if self.with_contexts else [] for t in texts]
        contexts = parse_contexts(clauses)
        return [text.findings(found, cues) for text, found in zip(texts, contexts, strict=True)]


@lru_cache(maxsize=1)
def _prepared(packed: bytes) -> tuple[Matcher, dict[str, str]]:
    entries = msgspec.msgpack.decode(packed, type=list[Entry])
    return Matcher(entries), cue_forms(entries)


def _relate(texts: Sequence["_Text"]) -> None:
    if unread := [text for text in texts if text.mentions and not text.annotation]:
        read = annotate([text.plain for text in unread], [text.may_state for text in unread])
        for text, annotation in zip(unread, read, strict=True):
            text.annotation = annotation
    for text in texts:
        text.relate()
    # Few sentences become evidence, so only now is it worth finding the tenses that date them.
    tag([words for text in texts for words in text.dating.values()], parser_path())


class _Text:
    """One document on its way to its findings."""

    def __init__(
        self, plain: Plain, annotation: Annotation | None, matcher: Matcher, rule: DateRule
    ) -> None:
        self.plain, self.document, self._matcher = plain, plain.document, matcher
        self._text, self._rule = plain.text, rule
        self.mentions = matcher.find(self._text, plain.numbered)
        self.annotation = annotation
        self._starts = [mention.start for mention in self.mentions]
        self._relations: list[Relation] = []
        self.dating: dict[int, list[Word]] = {}  # the sentences whose tenses are needed

    @cached_property
    def _timeline(self) -> Timeline:
        rule = "document" if self.document.precision == "undated" else self._rule
        return Timeline(self._text, self.document, rule, self.plain.sentences)

    @cached_property
    def _spans(self) -> list[Span]:
        """Of the sentences with a mention."""
        holding = dict.fromkeys(map(self._sentence_at, self._starts))
        return [self._timeline.sentences[n][:2] for n in holding]

    def _sentence_at(self, offset: int) -> int:
        return bisect_right(self._timeline.sentences, (offset, len(self._text) + 1)) - 1

    def _between(self, start: int, end: int) -> list[Mention]:
        return self.mentions[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def sentences(self) -> Iterator[tuple[str, list[Mention]]]:
        for start, end in self._spans:
            inside = (m for m in self._between(start, end) if m.end <= end)
            yield self._text[start:end], [Mention(a - start, b - start, t) for a, b, t in inside]

    def may_state(self, start: int, end: int) -> bool:
        """The sieve: a statement needs a mention of its child, and a parent."""
        terms = {mention.term for mention in self._between(start, end)}
        whole = end - start == len(self._text)
        return len(terms) > 1 or (
            bool(terms) and (whole or self._matcher.has_split_term(self._text[start:end]))
        )

    def relate(self) -> None:
        """One relation for each sentence and pair of terms: the first that fits speaks for it."""
        if not (self.mentions and self.annotation):
            return
        read = Interpreter(self._text, self.mentions, self._matcher, load_lexicon())
        stated = [r for lead in self.annotation.leads for r in read.of_lead(lead)]
        found: dict[tuple[str, str, int], Relation] = {}
        for r in (*stated, *(r for span in self._spans for r in read.side_by_side(span))):
            if r.child != r.parent:
                found.setdefault((r.child, r.parent, r.span[1]), r)
        self._relations = list(found.values())
        needed = (n for r in self._relations for n in self._dated_by(r))
        self.dating = {n: split_words(self._text, *self._timeline.sentences[n][:2]) for n in needed}

    def _holds_now(self, relation: Relation) -> bool:
        return bool(relation.headword) or (relation.present and self._rule == "default")

    def _dated_by(self, relation: Relation) -> list[int]:
        if self._holds_now(relation):
            return []
        return self._timeline.needs_tenses_of(self._sentence_at(relation.span[0]))

    def findings(self, contexts: list[Context], cues: dict[str, str]) -> Findings:
        statements = tuple(dict.fromkeys(map(self._statement, self._relations)))
        if self.document.outside:
            return Findings({}, statements, {}, tuple(contexts), outside=True)
        counts = dict(Counter(mention.term for mention in self.mentions))
        return Findings(counts, statements, links_of(self.sentences(), cues), tuple(contexts))

    def _statement(self, relation: Relation) -> Statement:
        child, parent, pattern, stance, (start, end), _, headword = relation
        when = self._timeline.own
        if not self._holds_now(relation):
            tenses = {n: tense_of(self.dating[n]) for n in self._dated_by(relation)}
            when = self._timeline.date_of(self._sentence_at(start), tenses)
        if when.date > self.document.published and stance == "asserted":
            stance = "forecast"
        quote = f"{headword}: " * bool(headword) + self._quote(start, end, (child, parent))
        return Statement(child, parent, pattern, stance, " ".join(quote.split()), *_known(when))

    def _quote(self, start: int, end: int, terms: Pair) -> str:
        """Of a long list, only the parts around the two terms."""
        if end - start <= LONGEST:
            return self._text[start:end]
        places = {m.term: m for m in reversed(self._between(start, end)) if m.term in terms}
        return excerpt(self._text, (start, end), [m[:2] for m in places.values()])


def _known(when: SentenceDate) -> SentenceDate:
    """The day on which a snippet was fetched says nothing of its age."""
    return when._replace(date=UNDATED) if when.precision == "undated" else when
