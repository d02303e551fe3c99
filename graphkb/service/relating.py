"""Finds what a person can read about edges that no sentence asserts.

Nothing is stored for it, so an update pays nothing and a retracted document leaves no trace.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from graphkb.language.prose import are_alike, awkwardness, readable_spans
from graphkb.language.sentences import excerpt
from graphkb.model import Document, Entry
from graphkb.model.file_names import file_name
from graphkb.results import MOST_RELATED, Passage
from graphkb.store import documents, mentioning
from graphkb.store.history import Reader
from graphkb.store.mentioning import Counted, Wanted
from graphkb.vocabulary.bearing import Family
from graphkb.vocabulary.matching import Matcher, Mention

_MEMBERS = 30  # of a class, the nearest first
_SIFTED = 10  # documents whose findings are looked at, for each whose text is read
_LONGEST = 400  # characters of a sentence that is shown whole
_SENTENCES = 25  # of one document, for one edge
_UNREADABLE = 20  # what a heading or a table loses, which is more than any sentence can win
_SAME_BEARING = 0.7  # what a sentence loses for each chosen one that bears in the same way


class Question(NamedTuple):
    """`favour` adds to a sentence's score."""

    family: Family
    revision: int
    favour: Callable[[str], float] | None = None


class Found(NamedTuple):
    score: float
    from_revision: int
    passage: Passage


class Families:
    """Of the tree at one revision, which is given by ids."""

    def __init__(self, entries: Mapping[str, Entry], parents: Mapping[str, str]) -> None:
        self._entries, self._parents = entries, parents
        self._children: dict[str, dict[str, Entry]] = defaultdict(dict)
        for child in sorted(parents, key=lambda id: entries[id].name):
            self._children[parents[child]][child] = entries[child]

    def of(self, child: str) -> Family:
        line = [child]
        while line[-1] in self._parents:
            line.append(self._parents[line[-1]])
        own, parent, *above = (self._entries[id] for id in line)
        below = list(self._children[child])
        for member in below:
            below += self._children[member] if len(below) < _MEMBERS else ()
        members = {id: self._entries[id] for id in below[:_MEMBERS]}
        siblings = {id: entry for id, entry in self._children[parent.id].items() if id != child}
        return Family(own, parent, above, siblings, members)


def related(reader: Reader, questions: Sequence[Question], read: int) -> list[list[Found]]:
    """For each, the best sentences of `read` documents, or else of as many about its members."""
    shelf = _Shelf(reader, read)
    found = shelf.answer({n: [q.family.child.id] for n, q in enumerate(questions)}, questions)
    silent = {n: list(q.family.below) for n, q in enumerate(questions) if not found[n]}
    found |= shelf.answer({n: members for n, members in silent.items() if members}, questions)
    return [found[n] for n in range(len(questions))]


class _Shelf:
    """Fetches and matches each document once, however many edges it is read for."""

    def __init__(self, reader: Reader, read: int) -> None:
        self._reader, self._read = reader, read
        self._counted: dict[str, Counted] = {}
        self._texts: dict[str, _Text] = {}

    def answer(
        self, subjects: Mapping[int, Sequence[str]], questions: Sequence[Question]
    ) -> dict[int, list[Found]]:
        if not subjects:
            return {}
        tx, asked = self._reader.tx, [questions[n] for n in subjects]
        wanted = [
            Wanted(terms, question.family.parent.id, question.revision)
            for terms, question in zip(subjects.values(), asked, strict=True)
        ]
        pools = mentioning.versions(tx, wanted, self._read * _SIFTED)
        self._counted |= mentioning.counted(tx, set().union(*pools) - self._counted.keys())
        chosen = [self._promising(q.family, pool) for q, pool in zip(asked, pools, strict=True)]
        self._fetch(sorted(set().union(*chosen) - self._texts.keys()))
        return {
            n: _best([each for v in versions for each in self._texts[v].found(questions[n], terms)])
            for (n, terms), versions in zip(subjects.items(), chosen, strict=True)
        }

    def _promising(self, family: Family, pool: Sequence[str]) -> list[str]:
        known = (version for version in pool if version in self._counted)
        return sorted(known, key=lambda v: -family.promise(self._counted[v].findings))[: self._read]

    def _fetch(self, versions: Sequence[str]) -> None:
        mentioned = {term for v in versions for term in self._counted[v].findings.mentions}
        matcher = Matcher(entry for entry in self._reader.known.current if entry.id in mentioned)
        for version, (document, _) in documents.texts(self._reader.tx, versions).items():
            self._texts[version] = _Text(document, self._counted[version], matcher)


class _Text:
    def __init__(self, document: Document, counted: Counted, matcher: Matcher) -> None:
        self._document, self._counted, self._text = document, counted, document.full_text
        mentions = matcher.find(self._text)
        self._sentences: list[tuple[str, list[Mention]]] = []
        for start, end in readable_spans(self._text):
            inside = mentions[bisect_left(mentions, (start,)) : bisect_left(mentions, (end,))]
            if own := [Mention(a - start, b - start, term) for a, b, term in inside if b <= end]:
                self._sentences.append((self._text[start:end].replace("\n", " "), own))

    def found(self, question: Question, subjects: Sequence[str]) -> Iterator[Found]:
        family, d = question.family, self._document
        about = [each for each in self._sentences if any(m.term in subjects for m in each[1])]
        contrary = self._contrary(family, subjects)
        for sentence, mentions in about[:_SENTENCES]:
            bearing = family.bearing(sentence, mentions)
            if not bearing or any(" ".join(sentence.split()) in said for said in contrary):
                continue
            if len(sentence) > _LONGEST:
                sentence = excerpt(sentence, (0, len(sentence)), bearing.places)
            text = " ".join(sentence.split())
            awkward = awkwardness(text)
            score = bearing.score - 1.5 * awkward - _UNREADABLE * (awkward >= 1)
            score += question.favour(text) if question.favour else 0
            cited = d.source, d.id, d.title, d.url, file_name(d.file)
            passage = Passage(d.published, d.precision, text, bearing.kind, bearing.names, *cited)
            yield Found(score, self._counted.from_revision, passage)

    def _contrary(self, family: Family, subjects: Sequence[str]) -> list[str]:
        """What denies or doubts the term's place, or puts it elsewhere."""
        line = {entry.id for entry in (family.child, family.parent, *family.above)}
        line |= family.below.keys()
        return [
            said.text
            for said in self._counted.findings.statements
            if said.child in subjects and (said.stance == "asserted") != (said.parent in line)
        ]


def _best(found: Sequence[Found]) -> list[Found]:
    """Unlike one another. A bare mention, or what is hard to read, only for want of better."""
    left = [each for each in found if each.score > -_UNREADABLE / 2] or list(found)
    left = [each for each in left if each.passage.bearing != "mention"] or left
    left.sort(key=lambda each: each.passage.published, reverse=True)
    chosen: list[Found] = []
    while left and len(chosen) < MOST_RELATED:
        ways = [each.passage.bearing for each in chosen]
        best = max(left, key=lambda f: f.score - _SAME_BEARING * ways.count(f.passage.bearing))
        chosen.append(best)
        left = [each for each in left if not are_alike(each.passage.text, best.passage.text)]
    return chosen
