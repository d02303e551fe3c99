"""The words by which a document is found, and those that a change of the terms concerns."""

from collections.abc import Iterator, Sequence
from string import punctuation
from zlib import crc32

from graphkb.language.lexicon import load_lexicon
from graphkb.language.memo import memo
from graphkb.language.spelling import Key, key_of
from graphkb.language.words import FUNCTION_WORDS
from graphkb.model import Entry
from graphkb.model.prose import as_read
from graphkb.vocabulary.links import cue_forms
from graphkb.vocabulary.matching import Matcher

_LONGEST = 40  # characters of a word
# Marks that part words as a space does. Without them far fewer words are distinct.
_MARKS = bytes(set(punctuation.encode()) - set(b"&'_"))
_AS_SPACES = bytes.maketrans(_MARKS, b" " * len(_MARKS))


def index_words(text: str) -> str:
    """The telling words as the matcher compares them, and any with capitals under a mark too."""
    words = dict.fromkeys(text.encode(errors="replace").translate(_AS_SPACES).split())
    return "".join(map(_indexed_in, words))[1:]


@memo(300_000)
def _indexed_in(encoded: bytes) -> str:
    key = key_of(word := encoded.decode())
    indexed = _indexed(key) if word.islower() else (*_indexed(key), *_capitalised(key))
    return " ".join(["", *dict.fromkeys(indexed)])


def _capitalised(key: Key) -> Key:
    return tuple(word if word.isdecimal() else f"_{word}" for word in _words(key))


def _indexed(key: Key) -> Key:
    """Function words would be a seventh of the index, and rule out few documents."""
    return tuple(word for word in _words(key) if word not in FUNCTION_WORDS)


def _words(key: Key) -> list[str]:
    """In ASCII, of which the server makes half the work."""
    words = {token[:_LONGEST] for token in key if token.isalnum()}
    return sorted(word if word.isascii() else f"u{crc32(word.encode()):x}" for word in words)


def concerned(before: Sequence[Entry], after: Sequence[Entry]) -> set[Key]:
    """Sets of words. A document that holds none whole has the same findings under both."""
    old, new = ({entry.id: entry for entry in side} for side in (before, after))
    keys: set[Key] = set()
    for term in old.keys() | new.keys():
        sides = [entry for entry in (old.get(term), new.get(term)) if entry]
        changed = _changed(old.get(term), new.get(term))
        for spelling in (read for typed in changed for read in as_read(typed)):
            key = key_of(spelling)
            forms = [key, *load_lexicon().inflections(key)] if key else []
            cased = spelling in changed and all(
                spelling in e.cased for e in sides if spelling in e.spellings
            )
            keys.update(map(_capitalised if cased and len(key) == 1 else _indexed, forms))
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
