"""Tags passages, and mends what the tagger makes of a field's own words."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest
from pathlib import Path

from graphkb.language.lexicon import Lexicon
from graphkb.language.pipeline import tag
from graphkb.language.words import FUNCTION_WORDS, UNLISTED_WORDS, Word
from graphkb.reading.phrases import is_noun

_ADJECTIVE = ("al", "ic", "ive", "ous", "ly", "ble", "ed", "nt", "ful", "ate", "ar", "y")
_AFTER_A_NOUN = frozenset(", . ; ( ) and or is are".split())
_BEFORE_AN_ITEM = frozenset("as including like , and or (".split())
_SYMBOLS = frozenset("+#<>=")
_OPENS_A_LIST = frozenset("including include includes namely e.g. e.g".split())
_ENDS_AN_ITEM = frozenset(", and or . ( )".split())
_BE = frozenset("is are was were remains".split())


def tag_passages(passages: Sequence[list[Word]], parser: Path, lexicon: Lexicon) -> None:
    """A plain name stands in for each unknown one, which would mislead the tagger."""
    for words in passages:
        words[:] = _with_symbols(words)
    shown = [
        [Word("Microsoft", w.start) if _is_coined(w.text, lexicon) else w for w in words]
        for words in passages
    ]
    tag(shown, parser)
    for words, stand_ins in zip(passages, shown, strict=True):
        for word, stand_in in zip(words, stand_ins, strict=True):
            if word is not stand_in:
                word.tag = "NNPS" if word.text[-1] == "s" and word.text[-2].isupper() else "NNP"
        _mend(words, lexicon)
        _mend_lists(words, lexicon)
        words[:] = _with_possessives(words)


def _with_symbols(words: list[Word]) -> list[Word]:
    """C++ is one word."""
    joined: list[Word] = []
    for word in words:
        touches = joined and joined[-1].end == word.start and word.text not in ",.;:()"
        if touches and not _SYMBOLS.isdisjoint(joined[-1].text + word.text):
            joined[-1].text += word.text
        else:
            joined.append(word)
    return joined


def _with_possessives(words: list[Word]) -> list[Word]:
    """In "Crohn's disease", the first word is a modifier."""
    joined: list[Word] = []
    for word, following in zip_longest(words, words[1:]):
        owned = word.tag == "POS" and following and following.tag[:2] in ("NN", "JJ")
        if owned and joined and is_noun(joined[-1]) and joined[-1].end == word.start:
            joined[-1].text, joined[-1].tag = joined[-1].text + word.text, "AFX"
        else:
            joined.append(word)
    return joined


def _is_coined(word: str, lexicon: Lexicon) -> bool:
    if len(word) > 1 and not _SYMBOLS.isdisjoint(word):
        return True
    if not word[0].isupper() or (lower := word.lower()) in FUNCTION_WORDS:
        return False
    modifier = "-" in word and word.rpartition("-")[2].islower()
    plural = word.istitle() and word.endswith("s") and len(word) > 3
    return not (modifier or plural or lexicon.knows(lower) or lower in UNLISTED_WORDS)


def _mend(words: list[Word], lexicon: Lexicon) -> None:
    """The tagger takes the ends of "question answering" and "vitamin A" for other things."""
    for word in words:
        if word.tag.startswith("NNP") and word.text.islower():
            word.tag = word.tag.replace("P", "")
        elif word.text == "of":
            word.tag = "IN"  # it takes "kind of" for an adverb
        elif word.tag == "CD" and word.text.count("-") > 1 and not word.text[0].isdigit():
            word.tag = "AFX"
    for before, word in pairwise(words):
        if word.text == "A" and is_noun(before):
            word.tag = "NN"
        elif before.text == "Named" or (before.text == "named" and word.text.islower()):
            before.tag = "AFX" if word.text not in FUNCTION_WORDS else before.tag
    for word, such, then in zip(words, words[1:], words[2:], strict=False):
        listing = word.tag == "VBZ" and (such.text, then.text) == ("such", "as")
        if listing and "noun" in lexicon.parts_of_speech(word.text.lower()):
            word.tag = "NNS"  # "stops worms such as"
    edge = Word(".", 0, None, ".")
    for before, word, following in zip([edge, *words], words, [*words[1:], edge], strict=False):
        if (
            word.tag.startswith(("JJ", "RB", "VB", "UH"))
            and word.text.lower() not in FUNCTION_WORDS
        ):
            word.tag = _mended(before, word, following, lexicon)


def _mend_lists(words: list[Word], lexicon: Lexicon) -> None:
    """What stands between the commas of a list of examples is a noun phrase, whatever it seems."""
    item: list[Word] | None = None
    for before, word in pairwise(words):
        if word.text in _ENDS_AN_ITEM:
            if item and not _is_a_clause(item, word, lexicon):
                for inner in (inner for inner in item if not is_noun(inner) and inner.tag != "CD"):
                    inner.tag = "NN" if inner is item[-1] else "AFX"
            item = None if item is None or word.text == "." else []
        elif word.text in _OPENS_A_LIST or (before.text, word.text) == ("such", "as"):
            item = []
        elif item is not None:
            fits = word.text[0].isalnum() and word.text not in FUNCTION_WORDS and len(item) < 5
            item = [*item, word] if fits else item if word.tag == "DT" and not item else None


def _is_a_clause(item: list[Word], following: Word, lexicon: Lexicon) -> bool:
    for word in item:
        kinds = lexicon.parts_of_speech(word.text.lower())
        participle = word is item[0] and word.text.endswith("ed") and following.text != "."
        verb = word.tag in ("VB", "VBZ", "VBP", "VBD") and kinds[:1] == ("verb",)
        verb = verb and lexicon.knows(item[-1].text.lower())
        if (verb and not participle) or (word.tag == "RB" and kinds[:1] == ("adverb",)):
            return True
    # Adjectives may share the noun of a later item: "avian and swine flu".
    kinds = lexicon.parts_of_speech(item[-1].text.lower())
    unfinished = item[-1].tag[:2] == "JJ" and following.text != "." and kinds[:1] != ("noun",)
    return unfinished or (bool(kinds) and "noun" not in kinds and item[-1].tag != "VBG")


def _mended(before: Word, word: Word, following: Word, lexicon: Lexicon) -> str:
    text, ends = word.text, following.text in _AFTER_A_NOUN
    noun = "NNS" if text.endswith("s") and not text.endswith("ss") else "NN"
    kinds, opens = lexicon.parts_of_speech(text.lower()), before.text in _BEFORE_AN_ITEM
    if word.tag == "VBG":
        inside = "-" in before.text or ("noun" in kinds and (opens or before.tag[:2] == "JJ"))
        return noun if ends or (inside and is_noun(following)) else word.tag
    if text[0].isupper() and before.tag != "." and not is_noun(following):
        return "NNP"  # capitals within a sentence mark a name
    # Where only a noun can stand, an ending says nothing: "the methanal is", "a kind of methanal."
    bare = (before.tag == "DT" and following.text in _BE) or (before.text, following.text) == (
        "of",
        ".",
    )
    unknown = not kinds and text.isalpha() and (bare or not text.endswith(_ADJECTIVE))
    unknown = unknown and (not text.endswith("s") or (opens and ends))
    if unknown and not is_noun(following) and text.lower() not in UNLISTED_WORDS:
        return noun
    if "noun" in kinds and word.tag[:2] != "RB":
        alone = before.text in ("a", "an", "other") and not _may_go_on(following)
        if alone or following.text in _BE or (opens and ends):
            return noun
    if word.tag in ("VBN", "VBD") and is_noun(following) and following.text.islower():
        return "AFX" if before.text.lower() in (",", "as", "and", "like") else word.tag
    return word.tag


def _may_go_on(word: Word) -> bool:
    return word.tag.startswith(("NN", "JJ", "VBG", "VBN", "CD", "CC", "RB", "HYPH", ","))
