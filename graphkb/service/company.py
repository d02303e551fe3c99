"""Whether two terms are named together, where no sentence says that one is a kind of the other."""

from collections.abc import Iterator, Sequence

from graphkb.language.prose import are_alike, awkwardness
from graphkb.language.sentences import excerpt, split_sentences
from graphkb.model import Document, Entry
from graphkb.model.file_names import file_name
from graphkb.model.progress import Progress
from graphkb.results import MOST_RELATED, Company, Passage
from graphkb.service.explaining import has_wordnet
from graphkb.store import candidacy, documents
from graphkb.store.history import Reader
from graphkb.vocabulary.matching import Matcher

_EXAMINED = 200  # documents whose findings are looked at
_READ = 12  # and whose text is read
_LONGEST = 400  # characters of a sentence that is shown whole


def company_of(
    reader: Reader, term: Entry, other: Entry, revision: int, progress: Progress
) -> Company:
    total, findings = candidacy.together(reader.tx, term.id, other.id, revision, _EXAMINED)
    sharing = [v for v, found in findings.items() if f"&{other.id}" in found.links.get(term.id, ())]
    passages: list[Passage] = []
    if (read := sharing[:_READ]) and has_wordnet(progress):
        mentioned = {id for version in read for id in findings[version].mentions}
        matcher = Matcher(entry for entry in reader.known.current if entry.id in mentioned)
        texts = documents.texts(reader.tx, read)
        passages = [p for v in read for p in _with_both(texts[v].document, matcher, term, other)]
    return Company(total, len(findings), len(sharing), _most_readable(passages))


def _with_both(d: Document, matcher: Matcher, term: Entry, other: Entry) -> Iterator[Passage]:
    text = d.full_text
    mentions = [mention for mention in matcher.find(text) if mention.term in (term.id, other.id)]
    for start, end, _ in split_sentences(text):
        places = {m.term: m[:2] for m in reversed(mentions) if start <= m.start < end}
        if len(places) == 2:
            said = text[start:end]
            if len(said) > _LONGEST:
                said = excerpt(text, (start, end), list(places.values()))
            cited = d.source, d.id, d.title, d.url, file_name(d.file)
            yield Passage(
                d.published, d.precision, " ".join(said.split()), "parent", (other.name,), *cited
            )


def _most_readable(passages: Sequence[Passage]) -> tuple[Passage, ...]:
    chosen: list[Passage] = []
    for passage in sorted(passages, key=lambda each: awkwardness(each.text) >= 1):
        if len(chosen) < MOST_RELATED and not any(are_alike(passage.text, c.text) for c in chosen):
            chosen.append(passage)
    return tuple(chosen)
