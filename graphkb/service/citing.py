"""Finds the sentence in which a document mentions some terms, and the words that name them."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from dataclasses import replace

from graphkb.errors import SetupError
from graphkb.language.lexicon import load_lexicon
from graphkb.language.prose import awkwardness, readable_spans
from graphkb.model import Document
from graphkb.model.file_names import file_name
from graphkb.model.progress import Progress
from graphkb.results import Hit, Mark
from graphkb.store import documents, finding, mentioning
from graphkb.store.finding import Sample
from graphkb.store.history import Reader
from graphkb.vocabulary.matching import Matcher, Mention

_LONGEST = 400  # characters of a sentence that is shown whole
_BEFORE = 150  # characters before the first mention, in one that is cut
_SENTENCES = 25  # of one document
_SAMPLED = 3  # documents for one quote
_SPACE = re.compile(r"\s+")


class Citer:
    """Of some documents that count. `also` are terms to know beside those that they mention."""

    def __init__(
        self, reader: Reader, versions: Sequence[str], progress: Progress, also: Iterable[str] = ()
    ) -> None:
        self._texts = documents.texts(reader.tx, versions)
        self._findings = {v: c.findings for v, c in mentioning.counted(reader.tx, versions).items()}
        terms = {*also, *(term for found in self._findings.values() for term in found.mentions)}
        entries = [entry for entry in reader.known.all if entry.id in terms]
        self._names = {entry.id: entry.name for entry in entries}
        try:
            load_lexicon(progress)
        except SetupError as error:  # a machine that only reads may never have fetched it
            progress.note(f"Sentences are left out, since they need WordNet. {error}")
            entries = []
        self._matcher = Matcher(entries)

    def hit(self, version: str, groups: Sequence[Set[str]]) -> Hit:
        """The first sentence that reads well, of those with terms of the most groups."""
        document, found = self._texts[version].document, self._findings[version]
        wanted = [term for term in found.mentions if any(term in group for group in groups)]
        best = min(
            self._sentences(document, wanted),
            key=lambda each: (
                -sum(any(m.term in group for m in each[1]) for group in groups),
                awkwardness(each[0]) >= 1,
            ),
            default=None,
        )
        # A class that is named with a gap, as in "a viral lung disease", has only its statement.
        stated = (said.text for said in found.statements if said.parent in wanted)
        d, terms = document, tuple(self._names[term] for term in wanted)
        shown = self._shown(*best) if best else (next(stated, ""), ())
        cited = d.id, d.source, d.published, d.precision, d.title, d.url
        return Hit(*cited, terms, *shown, file_name(d.file))

    def marked(self, hit: Hit, terms: Collection[str]) -> Hit:
        """With the spans of some terms in the sentence that it has."""
        mentions = (m for m in self._matcher.find(hit.sentence) if m.term in terms)
        return replace(hit, spans=tuple(Mark(a, b, self._names[term]) for a, b, term in mentions))

    def _sentences(
        self, document: Document, terms: Collection[str]
    ) -> Iterator[tuple[str, list[Mention]]]:
        text = document.full_text
        mentions = [mention for mention in self._matcher.find(text) if mention.term in terms]
        left = _SENTENCES
        for start, end in readable_spans(text):
            first, after = bisect_left(mentions, (start,)), bisect_left(mentions, (end,))
            if own := mentions[first:after]:
                sentence = text[start : max(end, own[-1].end)]
                yield sentence, [Mention(a - start, b - start, term) for a, b, term in own]
                left -= 1
            if not left or after == len(mentions):
                return

    def _shown(self, sentence: str, mentions: list[Mention]) -> tuple[str, tuple[Mark, ...]]:
        """On one line, and if it is long, only the part around its first mention."""
        start, end = 0, len(sentence)
        if end > _LONGEST:
            start = max(0, mentions[0].start - _BEFORE)
            start = max(start, sentence.find(" ", start, mentions[0].start)) if start else 0
            end = min(end, max(start + _LONGEST, mentions[0].end))
            if end < len(sentence) and (space := sentence.rfind(" ", mentions[0].end, end)) > 0:
                end = space

        def up_to(offset: int) -> str:
            return "… " * (start > 0) + _SPACE.sub(" ", sentence[start:offset]).lstrip()

        marks = tuple(
            Mark(len(up_to(a)), len(up_to(b)), self._names[term])
            for a, b, term in mentions
            if b <= end
        )
        return up_to(end).rstrip() + " …" * (end < len(sentence)), marks


def quotes(reader: Reader, wanted: Sequence[Sample], progress: Progress) -> list[Hit | None]:
    """For each, a sentence from the first of a few documents that has one which reads well."""
    pools = finding.samples(reader.tx, wanted, _SAMPLED)
    citer = Citer(reader, sorted(set().union(*pools)), progress)

    def best(sample: Sample, pool: Sequence[str]) -> Hit | None:
        hits = [citer.hit(version, [set(sample.terms)]) for version in pool]
        recent = [hit for hit in hits if hit.published and hit.published >= sample.since]
        return min(recent or hits[:1], key=lambda h: awkwardness(h.sentence) >= 1, default=None)

    return [best(sample, pool) for sample, pool in zip(wanted, pools, strict=True)]
