"""The words by which a document is found, and those that a change of the terms concerns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from string import punctuation

from graphkb.language.lexicon import load_lexicon
from graphkb.language.memo import memo
from graphkb.language.spelling import Key, key_of
from graphkb.model import Entry
from graphkb.model.prose import as_read
from graphkb.vocabulary.links import cue_forms
from graphkb.vocabulary.matching import Matcher

_LONGEST = 40  # characters of a word
# Marks that part words as a space does. Without them far fewer words are distinct.
_MARKS = bytes(set(punctuation.encode()) - set(b"&'_"))
_AS_SPACES = bytes.maketrans(_MARKS, b" " * len(_MARKS))


def index_words(text: str) -> str:
    """Each word once, as the matcher compares it, and again with a mark if it has capitals."""
    words = dict.fromkeys(text.encode(errors="replace").translate(_AS_SPACES).split())
    return " ".join(dict.fromkeys(chain.from_iterable(map(_indexed_in, words))))


@memo(200_000)
def _indexed_in(encoded: bytes) -> Key:
    word = encoded.decode()
    tokens = _indexed(key_of(word))
    return tokens if word.islower() else (*tokens, *_capitalised(tokens))


def _capitalised(tokens: Key) -> Key:
    return tuple(f"_{token}" for token in tokens)


def _indexed(tokens: Iterable[str]) -> Key:
    return tuple(sorted({token[:_LONGEST] for token in set(tokens) if token.isalnum()}))


def concerned(before: Sequence[Entry], after: Sequence[Entry]) -> set[Key]:
    """Sets of words. A document that holds none whole has the same findings under both."""
    old, new = ({entry.id: entry for entry in side} for side in (before, after))
    keys: set[Key] = set()
    for term in old.keys() | new.keys():
        sides = [entry for entry in (old.get(term), new.get(term)) if entry]
        changed = _changed(old.get(term), new.get(term))
        for spelling in (read for typed in changed for read in as_read(typed)):
            key = key_of(spelling)
            forms = map(_indexed, [key, *load_lexicon().inflections(key)] if key else [])
            cased = spelling in changed and all(
                spelling in e.cased for e in sides if spelling in e.spellings
            )
            keys.update(map(_capitalised, forms) if cased and len(key) == 1 else forms)
    words = Matcher(_listed(before)).heads ^ Matcher(_listed(after)).heads
    words |= {(form,) for form, _ in cue_forms(before).items() ^ cue_forms(after).items()}
    return keys | set(map(_indexed, words))


def _listed(entries: Sequence[Entry]) -> Iterator[Entry]:
    return (entry for entry in entries if entry.origin == "listed")


def _changed(old: Entry | None, new: Entry | None) -> set[str]:
    spellings = {spelling for entry in (old, new) if entry for spelling in entry.spellings}
    if not old or not new or old.name != new.name:
        return spellings
    changed = (set(old.aliases) ^ set(new.aliases)) | (set(old.cased) ^ set(new.cased))
    # Whether a text's own acronym is this term's depends on all the term's spellings.
    return changed | {s for s in spellings if changed and sum(map(str.isupper, s)) > 1}
