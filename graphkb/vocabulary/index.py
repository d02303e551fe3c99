"""The words by which a document is found, and those that a change of the terms concerns."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from graphkb.language.lexicon import load_lexicon
from graphkb.language.memo import memo
from graphkb.language.numbered import NUMBER, SEVERAL, TELLING, Numbered, is_telling, number_of
from graphkb.language.spelling import Key, key_of
from graphkb.model import Entry
from graphkb.model.prose import as_read
from graphkb.vocabulary.links import cue_forms
from graphkb.vocabulary.matching import Matcher
from graphkb.vocabulary.pairs import distinct

Wanted = tuple[tuple[str, ...], ...]  # a document must have one word of each


def index_words(text: Numbered) -> str:
    """The numbers of its telling tokens. One with capitals has another number than without."""
    plain = text.values[text.values & TELLING > 0] & NUMBER
    several = set(text.words((text.values & SEVERAL).nonzero()[0]))
    rest = np.fromiter(chain.from_iterable(map(_numbers_in, several)), int)
    numbers = distinct(np.concatenate([plain, rest]).astype(np.uint32)).astype(">u4")
    return numbers.view(np.uint8).reshape(-1, 4)[:, 1:].tobytes().hex(" ", 3)


@memo(20_000)
def _numbers_in(word: str) -> list[int]:
    case = not word.islower()
    return [number_of(t, capitalised=case) for t in key_of(word) if is_telling(t, capitalised=case)]


def _capitalised(key: Key) -> Wanted:
    return tuple((_word(token, True),) for token in key if is_telling(token, capitalised=True))


def _in_any_case(key: Key) -> Wanted:
    telling = filter(is_telling, dict.fromkeys(key))
    return tuple(tuple(sorted({_word(token, False), _word(token, True)})) for token in telling)


def _word(token: str, capitalised: bool) -> str:
    return f"{number_of(token, capitalised=capitalised):06x}"


def concerned(before: Sequence[Entry], after: Sequence[Entry]) -> set[Wanted]:
    """A document that answers to none of these has the same findings under both."""
    old, new = ({entry.id: entry for entry in side} for side in (before, after))
    keys: set[Wanted] = set()
    for term in old.keys() | new.keys():
        sides = [entry for entry in (old.get(term), new.get(term)) if entry]
        changed = _changed(old.get(term), new.get(term))
        for spelling in (read for typed in changed for read in as_read(typed)):
            key = key_of(spelling)
            forms = [key, *load_lexicon().inflections(key)] if key else []
            cased = spelling in changed and all(
                spelling in e.cased for e in sides if spelling in e.spellings
            )
            keys.update(map(_capitalised if cased and len(key) == 1 else _in_any_case, forms))
    words = Matcher(_listed(before)).heads ^ Matcher(_listed(after)).heads
    words |= {(form,) for form, _ in cue_forms(before).items() ^ cue_forms(after).items()}
    return keys | set(map(_in_any_case, words))


def _listed(entries: Sequence[Entry]) -> Iterator[Entry]:
    return (entry for entry in entries if entry.origin == "listed")


def _changed(old: Entry | None, new: Entry | None) -> set[str]:
    spellings = {spelling for entry in (old, new) if entry for spelling in entry.spellings}
    if not old or not new or old.name != new.name:
        return spellings
    changed = (set(old.aliases) ^ set(new.aliases)) | (set(old.cased) ^ set(new.cased))
    # Whether a text's own acronym is this term's depends on all the term's spellings.
    return changed | {s for s in spellings if changed and sum(map(str.isupper, s)) > 1}
