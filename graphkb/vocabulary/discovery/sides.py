"""The member and the classes that a lead names, spelled as the chunker would find them."""

import re
from collections.abc import Iterator

from graphkb.language.lexicon import load_lexicon
from graphkb.reading.annotation import Lead, phrase_in
from graphkb.reading.chunking import EVERYDAY, load_chunker, tokens_of
from graphkb.reading.stance import with_modifiers
from graphkb.vocabulary.discovery.phrases import endings

_REACH = 80  # characters, in which a long name ends
_COMMON = 3 * EVERYDAY  # uses of a verb, from which the tagger's noun is likely a slip
_LONGEST = 8  # words of a class
# Names that are no words to the chunker: C++, R, Node.js; Unit 731, Mistral 7B; type 2 diabetes.
_SIGNED = re.compile(r"[A-Z]\w*(?:\+\+?|#|\.js|\d\.\d)|[A-Z][a-z]?")
_NUMBERED = re.compile(r"(?:[A-Z]\w+ ){1,2}\d{1,3}[A-Z]?|(?<=[Tt]he )\d{1,3}(?: [A-Z]\w+){2,3}")
_GRADED = re.compile(r"(?:[Tt]ype|[Cc]lass) \d(?: [a-z]+){1,2}")
_COMPLEMENT = re.compile(r" (?:of|for|in|on)(?: [\w-]+){1,4}")


def member_of(lead: Lead, text: str) -> str | None:
    """None if the lead does not assert that a whole kind, or a named thing, is in the class."""
    below, above = phrase_in(text, lead.child), phrase_in(text, lead.parent)
    # "This worm is a wiper" speaks of one worm.
    one = lead.article not in ("", "the") and all(word.text.islower() for word in below.words)
    if one or with_modifiers(lead.stance, above) != "asserted":
        return None
    start, end = below.core[0].start, below.core[-1].end
    if lead.bridges:
        return _name_ending_at(text, lead, end)
    if not lead.whole or (text[start].isupper() and text.startswith(" for the ", end)):
        name = _name_starting_at(text[start : min(lead.span[1], end + _REACH)])
        if name or not lead.whole:
            return name
    return _as_written(text, lead) or _chunked(text[start:end], opens=start == lead.span[0])


def long_classes(words: list[str], lead: Lead, text: str) -> Iterator[str]:
    """Those of many words, or with a preposition. Most are no classes, but a root may be one."""
    words = words[-_LONGEST:]
    phrases = [" ".join(words[n:]) for n in range(len(words))]
    yield from set(phrases).difference(endings(words))
    if found := _COMPLEMENT.match(text, lead.parent[-1][1], lead.span[1]):
        after = found[0].split()
        letters = list(map(load_chunker().letter, after))
        tails = [" ".join(after[: n + 1]) for n, letter in enumerate(letters) if letter in "NPBGC"]
        yield from (f"{phrase} {tail}" for phrase in phrases[-2:] for tail in tails)


def class_words(lead: Lead, text: str) -> list[str]:
    above = phrase_in(text, lead.parent)
    words = [word.text for word in above.core]
    if above.words[0].start == lead.span[0] and words[0].istitle():
        words[0] = words[0].lower()  # a class that opens its sentence
    return words


def _name_starting_at(passage: str) -> str | None:
    chunker, tokens = load_chunker(), tokens_of(passage)
    names = chunker.long_names(tokens, "".join(map(chunker.letter, tokens)))
    return max((name.spelling for name in names if not name.start), default=None, key=len)


def _name_ending_at(text: str, lead: Lead, end: int) -> str | None:
    """The tagger has only the last word of "Tren de Orla", or of "Orl Front of Kelso"."""
    chunker, tokens = load_chunker(), tokens_of(text[max(lead.span[0], end - _REACH) : end])
    found = re.search("C+(?:(?:p+|ot?)C+)+$", "".join(map(chunker.letter, tokens)))
    name = " ".join(tokens[found.start() :]) if found else ""
    covered = all(end - len(name) <= at < end for at in lead.bridges)
    return name if covered else None


def _as_written(text: str, lead: Lead) -> str | None:
    """A name with signs or numbers. After a coined name, a number is only its version."""
    start, end = lead.child[0][0], lead.child[-1][1]
    phrase = text[start:end]
    if _GRADED.fullmatch(phrase):
        return phrase.lower() if start == lead.span[0] else phrase
    if _SIGNED.fullmatch(phrase):
        before = "".join(map(load_chunker().letter, tokens_of(text[lead.span[0] : start])))
        return None if re.search("[NPC]L", before) else phrase  # "hepatitis A, B and C"
    front, _, last = phrase.rpartition(" ")
    is_version = last.isdigit() and not load_lexicon().is_word(front.lower())
    is_caption = lead.pattern == "appositive"  # "Figure 3, a worm"
    return (
        phrase if _NUMBERED.fullmatch(text, start, end) and not (is_version or is_caption) else None
    )


def _chunked(phrase: str, *, opens: bool) -> str | None:
    """The tagger has found that it ends in a noun."""
    chunker, tokens = load_chunker(), ["." if opens else ",", *tokens_of(phrase)]
    is_common = load_lexicon().uses(tokens[-1].lower()) >= _COMMON
    letters = re.sub("[VAQ]$" if is_common else "[VAQB]$", "N", chunker.letters(tokens))
    for at, words, kinds in chunker.runs(tokens, letters):
        if at + len(words) == len(tokens) and (chunks := chunker.in_run(words, kinds)):
            return chunks[-1].spelling
    return None
