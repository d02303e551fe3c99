"""Reads documents for their mentions and statements.

What is found in a document depends on that document and the vocabulary alone. That is what lets
documents arrive in any order, be read in parallel, and be taken back.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from graphkb.language.words import Word, split_words, tag
from graphkb.model import UNDATED, DateRule, Document, Entry, Findings, Statement
from graphkb.model.settings import Settings
from graphkb.reading.contexts import Clause, parse_contexts, subject_clauses
from graphkb.reading.definitions import defined, definitions_in
from graphkb.reading.patterns import CUE
from graphkb.reading.phrases import is_name
from graphkb.runtime.parser import parser_path
from graphkb.temporal.dating import SentenceDate, Timeline
from graphkb.temporal.tense import tense_of
from graphkb.vocabulary.links import cue_forms, links_of
from graphkb.vocabulary.matching import Matcher, Mention
from graphkb.vocabulary.statements import Relation, relations

# Raise this with every change that reads the same text differently.
EXTRACTOR_VERSION = 2

_WIDEST_GAP = 160  # characters between a child and its parent
_ARTICLES = frozenset({"a", "an", "another"})  # as in "Is cholera a virus?"


@dataclass(frozen=True)
class Extractor:
    """A small, picklable recipe. Each process, on any machine, prepares its matcher once."""

    entries: tuple[Entry, ...]
    settings: Settings

    def __call__(self, documents: Sequence[Document]) -> list[Findings]:
        return _reader(self).read(documents)


@lru_cache(maxsize=1)
def _reader(extractor: Extractor) -> "_Reader":
    return _Reader(extractor)


class _Text:
    """One document on its way through the reader."""

    def __init__(self, document: Document, matcher: Matcher, settings: Settings) -> None:
        self.document = document
        self.text = document.full_text
        self.mentions = matcher.find(self.text)
        dating: DateRule = "document" if document.precision == "undated" else settings.date_rule
        self.timeline = Timeline(self.text if self.mentions else "", document, dating)
        starts = [sentence.start for sentence in self.timeline.sentences]
        holding = sorted({bisect_right(starts, mention.start) - 1 for mention in self.mentions})
        self.sentences = {n: self.sentence(n) for n in holding}  # those with a mention
        self.words: dict[int, list[Word]] = {}  # of the sentences that are tagged
        self.relations: dict[int, list[Relation]] = {}
        headwords = self.mentions if document.outside and settings.uses("patterns") else ()
        self.definitions = list(definitions_in(self.text, document.title, headwords, matcher))

    def sentence(self, index: int) -> tuple[str, list[Mention]]:
        start, end, _ = self.timeline.sentences[index]
        first, stop = (bisect_left(self.mentions, (offset,)) for offset in (start, end))
        inside = (m for m in self.mentions[first:stop] if m.end <= end)
        return self.text[start:end], [Mention(a - start, b - start, term) for a, b, term in inside]

    def holds_now(self, index: int) -> bool:
        """Spares the search for dates where the default rule would not use them."""
        return self.timeline.rule == "default" and tense_of(self.words[index]) == "present"

    def date_of(self, index: int) -> SentenceDate:
        if self.holds_now(index):
            return self.timeline.own
        needed = self.timeline.needs_tenses_of(index)
        return self.timeline.date_of(index, {n: tense_of(self.words[n]) for n in needed})

    def split(self, indexes: Iterable[int]) -> list[list[Word]]:
        """The words of those of these sentences that still have to be tagged."""
        fresh = {n: split_words(*self.sentence(n)) for n in indexes if n not in self.words}
        self.words.update(fresh)
        return list(fresh.values())


class _Reader:
    def __init__(self, extractor: Extractor) -> None:
        self.matcher = Matcher(extractor.entries)
        self.cues = cue_forms(extractor.entries)
        self.parser, self.settings = parser_path(), extractor.settings

    def read(self, documents: Sequence[Document]) -> list[Findings]:
        """Tagging is the slow part, so it is done for few sentences, and for many texts at once."""
        texts = [_Text(document, self.matcher, self.settings) for document in documents]
        if self.settings.uses("patterns"):
            stating = [words for text in texts for words in text.split(self._may_state(text))]
            tag(stating + [d.words for text in texts for d in text.definitions], self.parser)
        for text in texts:
            for n, words in text.words.items():
                if found := relations(text.sentences[n][0], words, self.matcher):
                    text.relations[n] = found
        tag([words for text in texts for words in text.split(_dating(text))], self.parser)
        clauses = [self._clauses(text) for text in texts]
        contexts = parse_contexts(clauses, self.parser)
        return [self._findings(text, found) for text, found in zip(texts, contexts, strict=True)]

    def _clauses(self, text: _Text) -> list[Clause]:
        return (
            [] if "context" in self.settings.without else subject_clauses(text.sentences.values())
        )

    def _may_state(self, text: _Text) -> Iterator[int]:
        for n, (sentence, mentions) in text.sentences.items():
            if any(self._may_relate(sentence, *pair) for pair in pairwise(mentions)) or (
                self.matcher.has_split_term(sentence) and CUE.search(sentence)
            ):
                yield n

    def _may_relate(self, sentence: str, one: Mention, other: Mention) -> bool:
        """Whether two neighbours have a pattern's words between, or are a name and its type."""
        gap = sentence[one.end : other.start]
        if one.term == other.term or len(gap) > _WIDEST_GAP:
            return False
        if len(words := gap.split()) <= 2 and "," not in gap:
            names = (is_name(Word(sentence[a:b], a, t), self.matcher) for a, b, t in (one, other))
            if sum(names) == 1 or not _ARTICLES.isdisjoint(words):
                return True
        return bool(CUE.search(gap))

    def _findings(self, text: _Text, contexts: Iterable[tuple[str, str, str]]) -> Findings:
        statements = tuple(dict.fromkeys(self._statements(text)))
        if text.document.outside:
            return Findings({}, statements, {}, sorted(contexts), outside=True)
        counts = Counter(mention.term for mention in text.mentions)
        # A class that is named with a gap, as in "a viral lung disease", is mentioned too.
        unmatched = {statement.parent: 1 for statement in statements}
        links = links_of(text.sentences.values(), self.cues)
        return Findings(unmatched | counts, statements, links, sorted(contexts))

    def _statements(self, text: _Text) -> Iterator[Statement]:
        by_default = self.settings.date_rule == "default"
        glossed = [(r, d.quote) for d in text.definitions for r in defined(d, self.matcher)]
        yield from (Statement(*r[:4], quote, *_known(text.timeline.own)) for r, quote in glossed)
        # "Grelt: a worm" also looks like an appositive.
        twice = {(r.child, r.parent, "appositive") for r, _ in glossed}
        for n, found in text.relations.items():
            dated, quote = text.date_of(n), " ".join(text.sentences[n][0].split())
            for child, parent, pattern, stance, present in (r for r in found if r[:3] not in twice):
                when = text.timeline.own if present and by_default else dated
                if when.date > text.document.published and stance == "asserted":
                    stance = "forecast"
                yield Statement(child, parent, pattern, stance, quote, *_known(when))


def _known(when: SentenceDate) -> SentenceDate:
    """The day on which a snippet was fetched says nothing of its age."""
    return when._replace(date=UNDATED) if when.precision == "undated" else when


def _dating(text: _Text) -> Iterator[int]:
    return (
        k for n in text.relations if not text.holds_now(n) for k in text.timeline.needs_tenses_of(n)
    )
