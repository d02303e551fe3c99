"""What each document adds to the counts from which terms are discovered. Counts are of documents.

| Record      | Fields                                                                          |
|-------------|---------------------------------------------------------------------------------|
| `p PHRASE`  | What is stated of a phrase, and of its children, and its other names            |
| `w LETTERS` | Each word, as written, that begins with these letters                           |
| `u HEAD`    | How the phrases that end in a head are used. Kept only for the heads in `t heads` |
| `t …`       | Totals, and the phrases that most often have children                           |
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count
from string import ascii_uppercase

from graphkb.language.lexicon import load_lexicon
from graphkb.language.words import FUNCTION_WORDS, Word
from graphkb.model import Text
from graphkb.reading.annotation import Annotation, Lead, decode, phrase_in
from graphkb.reading.stance import with_modifiers
from graphkb.vocabulary.counts import Delta, new_delta
from graphkb.vocabulary.discovery.wording import Stems, Wording, is_name_word, stems

TOTALS, HEADS = "t totals", "t heads"
CLASSES, CLASSES_OF_NAMES, ALL_CLASSES = "t classes", "t classes of names", "t all classes"

_WORD = re.compile(r"\w+(?:[-.]\w+)*(?:'s\b|(?<=s)'(?= ))?|[^\w\s\"“”]|\n")
_COUNTED = re.compile(r"(?!.*\d{4})[^\W\d_][^\s_.]{0,29}")
_LABELS = frozenset(ascii_uppercase)  # as in "hepatitis A"
_DEFINING = ("is a", "appositive", "called")


def phrase_record(key: Stems) -> str:
    return f"p {' '.join(key)}"


def word_record(word: str) -> str:
    return f"w {word[:3].lower()}"


@dataclass(frozen=True)
class Tallier:
    """A picklable recipe. With `only_usage`, it makes up for heads that were not watched so far."""

    root: str
    heads: frozenset[str]
    only_usage: bool = False

    def __call__(self, documents: Sequence[Text]) -> Delta:
        delta, wording, written = new_delta(), _wording(self.root), Counter[str]()
        for document, stored in (each for each in documents if not each.document.outside):
            text, annotation = document.full_text, decode(stored or "")
            words = _WORD.findall(text.replace("’", "'"))
            established = {stems(n.name) for n in annotation.names if n.is_acronym}
            _count_usage(delta, words, _head_test(self.heads), wording, established)
            if not self.only_usage:
                written.update(distinct := set(words))
                delta[TOTALS].update(
                    words=len(words), function=sum(map(FUNCTION_WORDS.__contains__, words))
                )
                on_topic = any(map(_head_test(frozenset(stems(self.root)[-1:])), distinct))
                _count_leads(delta, text, annotation.leads, wording, established, on_topic)
                _count_names(delta, annotation)
        for word in filter(_COUNTED.fullmatch, written):
            delta[word_record(word)][word] = written[word]
        return delta


@lru_cache(2)
def _wording(root: str) -> Wording:
    return Wording(load_lexicon(), root)


@lru_cache(4)
def _head_test(heads: frozenset[str]) -> Callable[[str], bool]:
    return lru_cache(300_000)(lambda word: not heads.isdisjoint(stems(word)[-1:]))


def _count_leads(
    delta: Delta, text: str, leads: Iterable[Lead], wording: Wording, established: Set[Stems],
    on_topic: bool,
) -> None:  # fmt: skip
    fields: set[tuple[str, str]] = set()
    parents_of: dict[Stems, set[str]] = defaultdict(set)
    for lead in (lead for lead in leads if lead.whole and not lead.bridges):
        below, above = phrase_in(text, lead.child), phrase_in(text, lead.parent)
        # "This worm is a wiper" speaks of one worm.
        one = lead.article and all(word.text.islower() for word in below.words)
        if one or with_modifiers(lead.stance, above) != "asserted":
            continue
        if not (endings := wording.phrases(below.words, established)):
            continue
        if (first := above.words[0]).start == lead.span[0] and first.text.istitle():
            first.text = first.text.lower()  # a class that opens its sentence
        child = stems(spelling := _whole_name(below.words, endings))
        own, parents, named = phrase_record(child), parents_of[child], " ".join(child)
        fields.add((own, f"s {spelling}"))
        for kind in wording.phrases(above.words, established):
            if (key := stems(kind)) == child:
                continue
            record, parent = phrase_record(key), " ".join(key)
            parents.add(parent)
            fields |= {(record, f"s {kind}"), (record, f"c {named}")}
            defining = lead.pattern in _DEFINING
            fields.add((record, f"d {named}") if defining else (own, f"l {parent}"))
            if len(key) == 1:
                fields.add((ALL_CLASSES, parent))
            if on_topic and len(key) < 3:
                fields |= {(CLASSES, parent), (record, f"o {named}")}
                if defining and len(key) == 1 and not spelling.islower():
                    fields.add((CLASSES_OF_NAMES, parent))
    # By the set of its parents, so that a document which names two of them still counts once.
    fields |= {(phrase_record(c), f"u {'|'.join(sorted(p))}") for c, p in parents_of.items()}
    for record, field in fields:
        delta[record][field] += 1


def _whole_name(words: Sequence[Word], endings: Sequence[str]) -> str:
    """A name keeps all its capitalised words, though "Bad" would modify no common noun."""
    texts, last = [word.text for word in words], endings[0].split()[-1]
    end = len(texts) - texts[::-1].index(last)
    start = end - len(endings[0].split())
    if is_name_word(last) and texts[start].islower():  # "the trojan Grelt"
        while start < end - 1 and texts[start].islower():
            start += 1
        return " ".join(texts[start:end]) if len(last) > 2 else endings[0]
    while start and is_name_word(texts[start]) and _is_part_of_a_name(words[start - 1]):
        start -= 1
    return " ".join(texts[start:end])


def _is_part_of_a_name(word: Word) -> bool:
    return word.tag == "NNP" and word.text.isalnum()


def _count_names(delta: Delta, annotation: Annotation) -> None:
    for name, other, is_acronym in annotation.names:
        key = stems(name)
        delta[phrase_record(key)].update([f"n {name}", f"a {other}", *["A "] * is_acronym])
        delta[phrase_record(stems(other))][f"O {other}|{' '.join(key)}"] += 1


def _count_usage(
    delta: Delta, words: Sequence[str], is_head: Callable[[str], bool], wording: Wording,
    established: Set[Stems],
) -> None:  # fmt: skip
    places = {
        (_run_before(words, at), words[at + 1] if at + 1 < len(words) else ".")
        for at in compress(count(), map(is_head, words))
    }
    uses: dict[tuple[str, str], set[str]] = defaultdict(set)
    for run, following in places:
        if not (found := wording.endings(run, established)):
            continue
        if following in _LABELS:
            found = [f"{found[-1]} {following}", *found]
        head = stems(run[-1])[-1]
        for phrase in found:
            uses[head, phrase].add("a")
        whole = not wording.continues(following.lower())
        plural = run[-1].endswith("s") and head != run[-1].lower()
        uses[head, found[0]].update("l", "w" * whole, "p" * plural)
    for (head, phrase), ways in uses.items():
        delta[f"u {head}"][f"{' '.join(stems(phrase))}|{phrase}|{''.join(sorted(ways))}"] += 1


def _run_before(words: Sequence[str], at: int) -> tuple[str, ...]:
    start = at
    while start and at - start < 4 and words[start - 1][0].isalpha():
        if words[start - 1].lower() in FUNCTION_WORDS:
            break
        start -= 1
    return tuple(words[start : at + 1])
