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

Wanted = tuple[tuple[str, ...], ...]  # a document must have one word of each

_LONGEST = 40  # characters of a word
# Marks that part words as a space does. Without them far fewer words are distinct.
_MARKS = bytes(set(punctuation.encode()) - set(b"&'_"))
_AS_SPACES = bytes.maketrans(_MARKS, b" " * len(_MARKS))


def index_words(text: str) -> str:
    """The telling words, as the matcher compares them. Those with capitals are under a mark."""
    words = dict.fromkeys(text.encode(errors="replace").translate(_AS_SPACES).split())
    return "".join(map(_indexed_in, words))[1:]


@memo(300_000)
def _indexed_in(encoded: bytes) -> str:
    key = key_of(word := encoded.decode())
    words = _telling(key) if word.islower() else map(_marked, _words(key))
    return " ".join(["", *words])


def _marked(word: str) -> str:
    return word if word.isdecimal() else f"_{word}"


def _telling(key: Key) -> list[str]:
    """Function words would be a seventh of the index, and rule out few documents."""
    return [word for word in _words(key) if word not in FUNCTION_WORDS]


def _words(key: Key) -> list[str]:
    """In ASCII, of which the server makes less work."""
    return [
        token[:_LONGEST] if token.isascii() else f"u{crc32(token.encode()):x}"
        for token in dict.fromkeys(key)
        if token.isalnum()
    ]


def _capitalised(key: Key) -> Wanted:
    return tuple((_marked(word),) for word in _words(key))


def _in_any_case(key: Key) -> Wanted:
    return tuple(tuple(sorted({word, _marked(word)})) for word in _telling(key))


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
