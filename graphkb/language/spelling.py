"""What counts as the same spelling: case, accents, Greek letters, hyphens, number and dialect."""

import re
import unicodedata
from itertools import chain

from graphkb.language.memo import memo

Key = tuple[str, ...]

_GREEK = dict(
    zip(
        "αβγδεζηθικλμνξοπρστυφχψω",
        """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
        sigma tau upsilon phi chi psi omega""".split(),
        strict=True,
    )
) | {"∆": "delta", "ɑ": "alpha", "ɣ": "gamma"}
_GREEK_LETTERS = r"\u0386\u0388-\u03f5\u1f00-\u1fbcµ"
_SUFFIXES = ("alpha", "beta", "gamma", "delta", "epsilon")
_UNMARKED = {"æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "ı": "i"}
_MARKED = re.compile(r"LATIN SMALL LETTER (?:BARRED )?([A-Z])(?: WITH .*| BAR)?")

# A Greek letter is a token, even with no hyphen: "TNFα" and "TNFalpha" are "tnf alpha".
# Hyphens, possessives and quotation marks make no token, so "Crohn's-disease" is "crohn disease".
TOKEN = re.compile(
    rf"(?i:[a-z]{{2,5}}(?=(?:{'|'.join(_SUFFIXES)})(?![^\W_]))|kappa(?=b(?![^\W_])))"
    rf"|(?<!\w['’](?=[sS]\b))(?:[^\W\d_{_GREEK_LETTERS}][\u0300-\u036f]*)+|\d+"
    rf"|(?:[{_GREEK_LETTERS}][\u0300-\u036f]*){{3,}}|[{_GREEK_LETTERS}][\u0300-\u036f]*"
    r"|[^\w\s\-\u00ad\u2010-\u2013'’‘\"“”]"
)
PREPOSITIONS = frozenset({"of", "in", "by", "for", "with", "on", "from", "at", "under"})

_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"(?<=\w{3})([iy])s(e[ds]?|ers?|ing|ations?)$", r"\1z\2"),
        (r"(?<=\w{3})our(s|al|ed)?$", r"or\1"),
        (r"(?<=\w{2})([tb])re(s?)$", r"\1er\2"),
        (r"(?<=\w{3})ll(ing|ed|ers?)$", r"l\1"),
        (r"(?<=\w{2})logue(s?)$", r"log\1"),
        (r"(?<=\w{2})fence", "fense"),
        (r"ae(?=m|d|sth)|(?<=rh)oe|^oe(?=[ds])", "e"),
    ]
]
_MAY_BE_BRITISH = re.compile("[iy]s[aei]|our|[tb]re|ll[ie]|logue|fence|[ao]e")
# Singular and plural endings. Forms that are no words do no harm, since no text holds them, and
# `Lexicon.inflections` leaves out those that are other words.
_ENDINGS = [
    ("y", "ies"), ("is", "es"), ("us", "i"), ("pus", "pora"), ("nus", "nera"), ("um", "a"),
    ("a", "ae"), ("ma", "mata"), ("ex", "ices"), ("ix", "ices"), ("f", "ves"), ("fe", "ves"),
    ("man", "men"), ("child", "children"), ("person", "people"), ("mouse", "mice"),
    ("louse", "lice"), ("foot", "feet"), ("tooth", "teeth"), ("goose", "geese"), ("eau", "eaux"),
    *((f"{greek}on", f"{greek}a") for greek in "men teri dri zo hedr gangli tax automat".split()),
]  # fmt: skip
_SAFE_TO_UNDO = {"ies", "ae", "ices", "ves", "men", "children", "mata"}


@memo(200_000)
def fold(token: str) -> str:
    """The form in which a token is compared."""
    if token == "&":
        return "and"
    word = "β" if token == "ß" else token.casefold()  # as in "ß-lactam"
    if not word.isascii():
        word = "".join(map(_unmarked, unicodedata.normalize("NFKD", word).casefold())) or word
        word = _GREEK.get(word, word)
    for pattern, american in _BRITISH if _MAY_BE_BRITISH.search(word) else ():
        word = pattern.sub(american, word)
    return word


def _unmarked(character: str) -> str:
    """Unicode takes no stroke or hook off a letter, but tells of it in the letter's name."""
    if unicodedata.combining(character):
        return ""
    marked = _MARKED.fullmatch(unicodedata.name(character, ""))
    return marked[1].lower() if marked else _UNMARKED.get(character, character)


def key_of(spelling: str) -> Key:
    is_word = spelling.isalpha() and spelling.isascii()
    if is_word and not spelling.lower().endswith((*_SUFFIXES, "kappab")):
        return (fold(spelling),)
    return tuple(map(fold, TOKEN.findall(spelling)))


def key_of_passage(passage: str) -> Key:
    """The same, and faster for running text, whose words repeat."""
    return tuple(chain.from_iterable(map(key_of_word, passage.split())))


key_of_word = memo(300_000)(key_of)


def head_index(key: Key) -> int:
    """The place of the word that takes the plural: the last before any preposition."""
    return next((n - 1 for n in range(1, len(key) - 1) if key[n] in PREPOSITIONS), len(key) - 1)


def with_s(word: str) -> str:
    """The regular plural of a noun, or the present tense of a verb."""
    return word[:-1] + "ies" if re.search("[^aeiou]y$", word) else _plus_s(word)


def _plus_s(word: str) -> str:
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def plurals(word: str) -> set[str]:
    regular = _plus_s(word)
    forms = {word[: -len(one)] + many for one, many in _ENDINGS if word.endswith(one)}
    return {fold(form) for form in {regular, word + "es" if word[-1] == "o" else regular, *forms}}


def singulars(word: str) -> set[str]:
    """What a word that may be a plural would be the plural of."""
    forms = {
        word[: -len(many)] + one
        for one, many in _ENDINGS
        if many in _SAFE_TO_UNDO and word.endswith(many)
    }
    if word.endswith("s") and not word.endswith(("ss", "us", "is", "ics", "news")):
        forms.add(word[:-1])
    if word.endswith(("ses", "xes", "zes", "ches", "shes")):
        forms |= {word[:-2], word[:-2] + "is"}
    return {fold(form) for form in forms if len(form) > 2}


@memo(200_000)
def stem(word: str) -> str:
    """Equal for a folded word and its regular plural. It need not be a word itself."""
    return min(sorted(singulars(word)), key=len, default=word).removesuffix("e") or word


@memo(200_000)
def stems(phrase: str) -> Key:
    """Equal for a phrase's plural, other case, hyphens and dialect. AIDS is no plural of aid."""
    if is_acronym(phrase.removesuffix("s")) and phrase.isalpha():
        return (phrase.removesuffix("s"),)
    key = key_of(phrase)
    return (*key[:-1], stem(key[-1])) if key else ()


def number_variants(key: Key, *, may_be_plural: bool = True) -> set[Key]:
    """The key in the other grammatical number."""
    variants = set()
    for at in {head_index(key), len(key) - 1}:
        word = key[at]
        if word.isalpha() and len(word) > 1:
            forms = plurals(word) | (singulars(word) if may_be_plural else set())
            variants |= {(*key[:at], form, *key[at + 1 :]) for form in forms}
    return variants - {key}


def is_acronym(spelling: str) -> bool:
    return spelling.isupper() and sum(map(str.isalpha, spelling)) <= 5


def tables() -> dict[str, object]:
    """The rules that are data, for the report's search."""
    letters = {letter: _unmarked(letter) for letter in map(chr, range(0xC0, 0x2B0))}
    return {
        "greek": _GREEK,
        "letters": {"ß": "ss", "ς": "σ"}
        | {a: b for a, b in letters.items() if a != b and unicodedata.is_normalized("NFKD", a)},
        "british": [(pattern.pattern, american) for pattern, american in _BRITISH],
        "plural": _ENDINGS,
        "singular": [(many, one) for one, many in _ENDINGS if many in _SAFE_TO_UNDO],
        "prepositions": sorted(PREPOSITIONS),
    }
